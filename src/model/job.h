/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job, or one task of an array, or one component of a heterogeneous job, and what the job asks
 * for. */
#ifndef LML_MODEL_JOB_H
#define LML_MODEL_JOB_H

#include <stdbool.h>
#include <stdint.h>

#include "model/resource.h"
#include "util/moment.h"
#include "util/strbuf.h"

/* Options that are either given or not. field_tables.c has their names. */
enum request_option {
    REQUEST_EXCLUSIVE = 1 << 0,
    REQUEST_EXCLUSIVE_USER = 1 << 1,
    REQUEST_EXCLUSIVE_MCS = 1 << 2,
    REQUEST_EXCLUSIVE_TOPO = 1 << 3,
    REQUEST_OVERSUBSCRIBE = 1 << 4,
    REQUEST_SHARING = (1 << 5) - 1, /* all of the above; they count for running jobs too */

    REQUEST_CONTIGUOUS = 1 << 5,
    REQUEST_SOCKETS = 1 << 6, /* cores or tasks a socket; format 2 lacks the numbers */
    REQUEST_CORE_SPEC = 1 << 7,
    REQUEST_TMP_DISK = 1 << 8, /* format 2 lacks the size */
    REQUEST_ENFORCE_BINDING = 1 << 9,
    REQUEST_SEGMENT = 1 << 10,     /* format 2 lacks the size */
    REQUEST_NODE_COUNTS = 1 << 11, /* a list of node counts, in place of a range */
    REQUEST_TIME_MIN = 1 << 12,
    REQUEST_OPTIONS_OF_FORMAT_2 = (1 << 13) - 1,

    REQUEST_DISABLE_BINDING = 1 << 13,
    REQUEST_SPREAD_SEGMENTS = 1 << 14,
    REQUEST_CONSOLIDATE_SEGMENTS = 1 << 15,
    REQUEST_SPREAD_JOB = 1 << 16,
    REQUEST_OVERCOMMIT = 1 << 17
};

/* What a waiting job asks for. A number that is not asked for is NONE. struct job has the rest of
 * the request: the partitions, QOS, reservation, time limit, and the least CPUs in all. */
struct request {
    int64_t min_nodes, max_nodes, segment_size;
    int64_t sockets_per_node, cores_per_socket, tasks_per_socket;
    int64_t tasks, tasks_per_node, tasks_per_core, tasks_per_gpu;
    int64_t cpus_per_task, cpus_per_node, cpus_per_gpu, threads_per_core;

    /* At most one of the three is set. A mib_per_node of 0 means all of the node's memory. */
    int64_t mib_per_node, mib_per_cpu, mib_per_gpu;

    const struct resources *per_job, *per_node, *per_socket, *per_task; /* GPUs and other GRES */

    int64_t tmp_disk_mib;
    int64_t switches, switch_wait_s;
    int64_t options;                 /* of enum request_option */
    const char *features, *licenses; /* as sbatch takes them */
    const char *preferred;           /* features that Slurm tries first, in place of "features" */
    const char *required, *excluded; /* host lists */
    const char *mcs_label;
    const char *unmodelled;
};

/* Slurm's many states, by what they mean for the job's nodes. */
enum job_phase {
    JOB_WAITING,
    JOB_ACTIVE,
    JOB_PAUSED, /* the job holds no CPUs, but keeps its GPUs and memory */
    JOB_ENDED
};

struct job_state {
    const char *text; /* as Slurm shows the state; NULL if unknown */
    enum job_phase phase;
    bool is_completing; /* the job has ended, but Slurm is still cleaning up */
};

/* records.h has the conventions. */
struct job {
    const char *id;
    const char *array_id, *array_tasks, *het_id;
    int64_t het_offset;
    const char *name, *owner, *group, *account, *qos, *partition;
    struct job_state state; /* a reader sets only state.text */
    const char *reason;
    const char *dependency; /* as Slurm shows it: "afterok:7(unfulfilled)" */
    int64_t priority, limit_s;
    struct moment submit_time, start_time, end_time;
    struct moment expected_start;   /* of a waiting job, by Slurm's estimate */
    struct moment preemptable_time; /* from when on the job may be preempted */
    struct moment preempted_time;

    /* Set where start_time does not tell how long the job has run, as after a suspension: at the
     * moment run_time, the job had run for run_s. */
    struct moment run_time;
    int64_t run_s;
    int64_t listed_run_s; /* scontrol's RunTime, for the builder alone */

    int64_t node_count;            /* of a waiting job, this is Slurm's guess */
    const struct resources *total; /* on all its nodes together */
    int64_t even_kinds; /* KIND_BIT() of each kind whose total is known to be dealt out evenly */
    const char *nodelist;
    const char *planned_nodes; /* the nodes that backfill keeps for the job from expected_start */
    const char *reservation;
    const char *held_licenses; /* a reader sets request.licenses instead */
    struct request request;    /* of a job that has started, only REQUEST_SHARING is kept */
    bool is_from_snapshot;     /* the nodes' hidden use already leaves this job out */

    /* derived */
    const char *label;              /* as squeue shows it: 7, 7_3, 7_[4-9], 7+1 */
    struct allocations allocations; /* in order of node; only if job_may_hold_resources() */
};

/* The state borrows text, which may be NULL. A state that we do not know counts as waiting, so that
 * the job is never declared finished. */
struct job_state job_state_parse(const char *text);

/* Whether the job has nodes now, because it runs or is suspended. */
bool job_is_on_nodes(const struct job *job);

/* Whether the job has nodes or is completing: Slurm may count a job's resources until the nodes are
 * clean. */
bool job_may_hold_resources(const struct job *job);

/* Whether a user would mean the job by this id. "7_3" and "7+1" are one job; "7" is also all of
 * array or heterogeneous job 7. */
bool job_answers_to(const struct job *job, const char *id);

struct array_tasks {
    int64_t count, highest;
    bool is_well_formed; /* false also for a long list that scontrol has cut short */
};

/* Count the tasks in a list such as "1,4-12:2%5". */
struct array_tasks job_count_array_tasks(const char *list);

/* How many tasks of an array the record stands for; 1 for any other job. Where scontrol has cut a
 * long list of tasks short, only the listed tasks count. */
int64_t job_task_count(const struct job *job);

/* Whether the record stands for several waiting tasks of an array. */
bool job_has_several_tasks(const struct job *job);

/* The job's label; for a component, the id of the whole heterogeneous job. */
const char *job_label_of_whole(const struct job *job);

/* How long the job has run by now, without the time that it was suspended; NONE if unknown. */
int64_t job_run_time_s(const struct job *job, struct moment now);

/* When a running job reaches its time limit. Unknown for other jobs, and without a limit. */
struct moment job_end_at_limit(const struct job *job);

/* Append the indices of the job's nodes, if job_is_on_nodes(). */
void job_add_nodes(const struct job *job, struct ints *nodes);

/* Append the job's request as options of sbatch, for a user to read or to paste into a shell.
 * Parsing the text gives the same request. A job that Slurm has listed also has the values that
 * Slurm derived; pass such a job through job_resubmitted() first. */
void request_format(struct strbuf *out, const struct job *job);

#endif
