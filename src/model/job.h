/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job, or one task of an array, or one component of a heterogeneous job. */
#ifndef LML_MODEL_JOB_H
#define LML_MODEL_JOB_H

#include <stdbool.h>
#include <stdint.h>

#include "model/allocation.h"
#include "model/request.h"
#include "util/moment.h"

/* Slurm's many states, by what they mean for the job's nodes. */
enum job_phase {
    JOB_WAITING,
    JOB_ACTIVE,
    JOB_PAUSED, /* it holds no CPUs, but keeps its GPUs and memory */
    JOB_ENDED
};

struct job_state {
    const char *text; /* as Slurm shows it; NULL if it is unknown */
    enum job_phase phase;
    bool is_completing; /* it has ended, but Slurm still cleans up after it */
};

/* records.h has the conventions. */
struct job {
    const char *id;
    const char *array_id, *array_tasks, *het_id;
    int64_t het_offset;
    const char *name, *owner, *group, *account, *qos, *partition;
    struct job_state state; /* a reader gives only its text */
    const char *reason;
    const char *dependency; /* as Slurm shows it: "afterok:7(unfulfilled)" */
    int64_t priority, limit_s;
    struct moment submit_time, start_time, end_time;
    struct moment expected_start;   /* of a waiting job, by Slurm's estimate */
    struct moment preemptable_time; /* from when on it may be preempted */
    struct moment preempted_time;

    /* Where its start does not tell how long it has run, as after a suspension: by run_time it
     * had run for run_s. */
    struct moment run_time;
    int64_t run_s;
    int64_t listed_run_s; /* what scontrol printed; only the builder uses it */

    int64_t node_count;            /* of a waiting job, this is Slurm's guess */
    const struct resources *total; /* on all its nodes together */
    int64_t even_kinds; /* KIND_BIT() of each kind whose total is known to be dealt out evenly */
    const char *nodelist;
    const char *reservation;
    const char *held_licenses; /* a reader gives them as the request's */
    struct request request;    /* once it has started, only its options of sharing are kept */
    bool is_from_snapshot;     /* what it holds is already taken out of the nodes' hidden use */

    /* derived */
    const char *label;              /* as squeue shows it: 7, 7_3, 7_[4-9], 7+1 */
    struct allocations allocations; /* in order of node; only if job_may_hold_resources() */
};

/* The state borrows text, which may be NULL. One that we do not know counts as waiting, so that
 * its job is never declared finished. */
struct job_state job_state_parse(const char *text);

/* Whether the job has nodes now: it runs, or is suspended. */
bool job_is_on_nodes(const struct job *job);

/* The same, or it is completing: Slurm may count its resources until its nodes are clean. */
bool job_may_hold_resources(const struct job *job);

/* Whether a user would mean the job by this id. "7_3" and "7+1" are one job; "7" is also all of
 * array or heterogeneous job 7. */
bool job_answers_to(const struct job *job, const char *id);

/* How long it has run by now, without the time that it was suspended; NONE if that is unknown. */
int64_t job_run_time_s(const struct job *job, struct moment now);

/* When a running job reaches its time limit; unknown for any other, and without a limit. */
struct moment job_end_at_limit(const struct job *job);

/* Append the indices of the nodes that it is on, by job_is_on_nodes(). */
void job_add_nodes(const struct job *job, struct ints *nodes);

#endif
