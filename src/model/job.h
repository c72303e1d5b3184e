/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job, or one task of an array, or one component of a heterogeneous job. */
#ifndef LML_MODEL_JOB_H
#define LML_MODEL_JOB_H

#include <stdbool.h>
#include <stdint.h>

#include "model/allocation.h"

/* Slurm's many states, by what they mean for the job's nodes. */
enum job_phase {
    JOB_WAITING,
    JOB_ACTIVE, /* the only phase that holds CPUs */
    JOB_PAUSED,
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
    int64_t submit_time, start_time, end_time, preemptable_time;
    int64_t node_count;
    const struct resources *total; /* on all its nodes together */
    const char *nodelist;
    const char *reservation;
    const char *features, *licenses, *required, *excluded; /* kept for waiting jobs only */

    /* derived */
    const char *label;              /* as squeue shows it: 7, 7_3, 7_[4-9], 7+1 */
    struct allocations allocations; /* in order of node; only if it is active or paused */
};

/* The state borrows text, which may be NULL. One that we do not know counts as waiting, so that
 * its job is never declared finished. */
struct job_state job_state_parse(const char *text);

/* Whether the job has nodes now: it runs, or is suspended. */
bool job_is_on_nodes(const struct job *job);

/* Whether a user would mean the job by this id. "7_3" and "7+1" are one job; "7" is also all of
 * array or heterogeneous job 7. */
bool job_answers_to(const struct job *job, const char *id);

/* Append the indices of the nodes that it is on. */
void job_add_nodes(const struct job *job, struct ints *nodes);

#endif
