/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The placement engine: whether a job fits, and on which nodes, at some time and with some of the
 * running jobs gone. "fit" and "preempt" both ask it. */
#ifndef LML_ANALYSE_PLACEMENT_PLACER_H
#define LML_ANALYSE_PLACEMENT_PLACER_H

#include "analyse/placement/component_pick.h"
#include "analyse/placement/job_request.h"
#include "analyse/placement/node_access.h"

enum {
    ANY_SCOPE = -1
};

/* Callers may read the members up to "private". */
struct placer {
    const struct snapshot *snap;
    struct scopes *scopes;
    const struct node_reservations *reservations_of; /* for each node */
    const struct job_request *request;
    struct outlook outlook;
    struct effort effort; /* callers may set its allowance */
    struct VEC_OF(struct component) components;

    /* Its work follows these two, and not the whole cluster. Both are in rising order. */
    struct ints own_nodes;  /* those of the partitions of its components */
    struct ints own_scopes; /* those with any such node */

    enum fate *fates; /* of each job */
    bool is_idle;     /* its time is WHEN_IDLE */
    bool wants_best;  /* as in struct pick_terms; callers may set it */

    /* private */
    struct room_finder finder;
    int *demand; /* as in struct pick_terms; NULL unless the job is heterogeneous */
    struct ints lent;
    bool are_completing_jobs_gone;
};

/* The nodes that a job is given. A zeroed one is empty. */
struct placement {
    struct VEC_OF(struct ints) of_component; /* each in rising order */
    struct ints nodes;                       /* all of those */
};

/* It starts at the present, with all jobs staying. The result borrows scopes, reservations_of and
 * request. */
struct placer *placer_create(struct scopes *scopes, const struct node_reservations *reservations_of,
                             const struct job_request *request, const char *partition,
                             bool is_hopeful);
void placer_destroy(struct placer *placer); /* accepts NULL */

/* Its own nodes in a scope, in rising order. They are on loan until the next call of this, of
 * placer_place() or of placer_can_start(). */
const struct ints *placer_nodes_in(struct placer *placer, int scope);

/* Replace *jobs by those on its own nodes. If one of those is heterogeneous or licences are asked
 * for, jobs elsewhere matter too, and this gives all jobs. */
void placer_find_jobs(const struct placer *placer, struct ints *jobs);

/* Look so many seconds ahead: other nodes are reserved then, and completing jobs are gone. Running
 * jobs keep their fates. At WHEN_IDLE all jobs are gone, and there is no way back from there. */
void placer_set_time(struct placer *placer, int64_t delay_s);

void placer_set_fate(struct placer *placer, int job, enum fate fate);

/* The same, but quick for a job with far more nodes than these. Until the job has been given its
 * old fate in this way, the placer may be asked about these nodes only. */
void placer_set_fate_on(struct placer *placer, int job, enum fate fate, const struct ints *nodes);

/* After a change to the request, as component_resize() allows it. */
void placer_resize(struct placer *placer);

/* How much the job needs in all. Only MEASURE_NODES is above 0 for a heterogeneous job. */
int64_t placer_needed(const struct placer *placer, enum measure measure);

/* These return -1 and fill why as limits_check() and licenses_check() do. */
int placer_check_limits(const struct placer *placer, struct error *why);
int placer_check_licenses(struct placer *placer, struct error *why);

/* Whether the partition of every component starts jobs. On the idle cluster all do. */
bool placer_partitions_are_up(const struct placer *placer);

/* Whether the job passes those three checks, and can be placed anywhere. */
enum answer placer_can_start(struct placer *placer);

/* Place the job in a scope or in ANY_SCOPE, without those checks. placement may be NULL. */
enum answer placer_place(struct placer *placer, int scope, struct placement *placement);

/* The same on some of the scope's nodes. */
enum answer placer_place_on(struct placer *placer, int scope, const struct ints *nodes,
                            struct placement *placement);

void placement_release(struct placement *placement);

#endif
