/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The job to be placed: a pending one, or one that the command line describes. */
#ifndef LML_ANALYSE_PLACEMENT_JOB_REQUEST_H
#define LML_ANALYSE_PLACEMENT_JOB_REQUEST_H

#include "model/snapshot.h"
#include "util/notes.h"

/* A zeroed request is empty. A request borrows the texts and lists of its components. */
struct job_request {
    struct VEC_OF(struct job) components; /* several only for a heterogeneous job */
    const struct job *waiting;            /* NULL if the job has not been submitted */
    const char *named_id; /* the id as the user gave it, which may name one task of an array */
    bool is_changed;      /* the waiting job is given another partition, QOS, account or time */
    bool is_accepted;     /* Slurm has let the job in as it is, if only by sbatch --test-only */

    /* Of a job that has not been submitted: */
    int64_t nice, array_size;    /* 0 if not given */
    bool is_for_each_partition;  /* the job would be submitted to just one of its partitions */
    const struct notes *remarks; /* on how the job was read; may be NULL */
};

/* Fill the zeroed request with the first pending job that id names, and with the other components
 * if that job is heterogeneous. Returns -1 and fills err if there is no such job. */
int job_request_of_job(struct job_request *request, const struct snapshot *snap, const char *id,
                       struct error *err);

/* Give the default partition to components that name none, and spell each QOS as the snapshot does.
 * Returns -1 and fills err if there is no default; if a partition, QOS, reservation or required
 * node is unknown; if a host list is malformed; or if the request is past a limit. */
int job_request_complete(struct job_request *request, const struct snapshot *snap,
                         struct error *err);

/* Both of those at once, for a waiting job of the snapshot as it is. */
int job_request_as_listed(struct job_request *request, const struct snapshot *snap,
                          const struct job *job, struct error *err);

/* Whether the request is a waiting job, with nothing changed. */
static inline bool job_request_is_as_listed(const struct job_request *request)
{
    return request->waiting && !request->is_changed;
}

/* Add to names each partition that the job may run in. For a heterogeneous job, the first component
 * decides. */
void job_request_partitions(const struct job_request *request, struct strtab *names);

/* The partition of a component, when the first component runs in the partition first. The caller
 * frees the name. */
char *job_request_partition_of(const struct job_request *request, int component, const char *first);

/* How long Slurm waits for the job's --switches; NONE if the job has none, or that has no effect.
 */
int64_t job_request_switch_wait_s(const struct job_request *request, const struct snapshot *snap);

/* A waiting job as its user would submit it anew: with no id, and with options that mean to sbatch
 * what Slurm's listing of the job means. A job that has no id is returned unchanged. */
struct job job_resubmitted(const struct job *listed, const struct snapshot *snap);

/* The whole request as options of sbatch, for the caller to free. */
char *job_request_text(const struct job_request *request, const struct snapshot *snap);

/* A request whose components can be changed apart from the original's. */
struct job_request job_request_copy(const struct job_request *request);

void job_request_release(struct job_request *request);

#endif
