/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The queries to slurmctld. They run in a child process; live.c is the parent's side. */
#ifndef LML_READ_LIBSLURM_QUERY_H
#define LML_READ_LIBSLURM_QUERY_H

#include <stdbool.h>

/* The user that a question is about: by name, or as the owner of a job. Both may be NULL. */
struct query_user {
    const char *name, *job_id;
    bool needs_others;     /* the other users' associations are wanted all the same */
    bool is_whoever_waits; /* the question is about every waiting job; with none, about nobody */
};

struct query {
    bool only_own_jobs;     /* the caller's jobs, without allocations, and nothing else */
    bool for_display;       /* without QOS, reservations and licences */
    bool with_limits;       /* the associations, and the limits of QOS */
    struct query_user user; /* with_limits then gives this user's associations, and the groups */
    bool with_topology;
    bool with_cpus; /* read the jobs' CPU ids from libslurm's private record */
};

/* For subprocess_call(), with a struct query: send the cluster's state as record_pipe.h
 * describes. */
int query_run(const void *arg);

/* The release of Slurm that we were built for, such as "22.05.8". */
const char *query_slurm_version(void);

/* Whether that release can have several topologies. */
bool query_has_named_topologies(void);

#endif
