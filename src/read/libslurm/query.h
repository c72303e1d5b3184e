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

/* The parts of the state, from the most to the least. The list of all jobs is by far the dearest
 * reply, and holds the controller's lock on jobs. */
enum state_part {
    WHOLE_STATE,
    NODES_AND_JOBS, /* with partitions and switches; without QOS, reservations and licences */
    NODES_AND_USE,  /* as above, with all jobs only where the nodes do not tell their own use */
    NODES,          /* as above, and never with all jobs */
    NODE_NAMES,     /* as above, and of a node only its names, state and place */
    JOBS_ALONE,     /* the named jobs without allocations, and their nodes' names */
    OWN_JOBS_ALONE  /* the caller's jobs without allocations, and nothing else */
};

/* What a command needs of the controller. A zeroed struct asks for everything. */
struct query_needs {
    enum state_part part;
    const char *job_ids; /* the jobs that are needed even without all jobs, as for -j; or NULL */
};

struct query {
    struct query_needs needs;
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
