/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The placement engine: whether a job fits, and on which nodes, at some time and with some of the
 * running jobs gone. "fit" and "preempt" both ask the placer. */
#ifndef LML_ANALYSE_PLACEMENT_PLACER_H
#define LML_ANALYSE_PLACEMENT_PLACER_H

#include "analyse/placement/job_request.h"
#include "analyse/placement/node_access.h"
#include "analyse/placement/partition_limits.h"
#include "analyse/placement/pick.h"

enum {
    ANY_SCOPE = -1
};

struct job_ending {
    int64_t end_s;
    int job;
};

/* The earliest first. */
struct job_endings VEC_OF(struct job_ending);

/* Callers may read the members up to "private". */
struct placer {
    const struct snapshot *snap;
    struct scopes *scopes;
    struct timeline *timeline;
    const struct job_request *request;
    struct assumption assumption;
    struct effort effort; /* callers may set the allowance */
    struct VEC_OF(struct component) components;

    /* The placer's work grows with these two lists, and not with the whole cluster. Both are in
     * rising order. */
    struct ints own_nodes;  /* the nodes of the components' partitions */
    struct ints own_scopes; /* the scopes with any such node */

    int64_t time_s;
    bool is_idle;         /* the placer's time is WHEN_IDLE */
    bool wants_best;      /* as in struct pick_terms; for callers to set */
    bool takes_any_nodes; /* likewise: a quick answer matters more than which nodes it has */

    /* private */
    struct avail_finder finder;
    int *demand; /* as in struct pick_terms; NULL unless the job is heterogeneous */
    struct ints lent;
    struct job_endings endings; /* filled on first use */
    bool has_endings;
};

/* The nodes that a job is given. A zeroed placement is empty. */
struct placement {
    struct VEC_OF(struct ints) of_component; /* each in rising order */
    struct ints nodes;                       /* of all components together */
};

/* A placer starts at the present. It borrows scopes, timeline and request. Other placers may share
 * the timeline, but must not be asked while this one has freed a job early. assumed_best is as
 * in struct assumption. */
struct placer *placer_create(struct scopes *scopes, struct timeline *timeline,
                             const struct job_request *request, const char *partition,
                             unsigned assumed_best);
void placer_destroy(struct placer *placer); /* accepts NULL */

/* The placer's own nodes in a scope, in rising order. They are on loan until the next call of this
 * function, of placer_place() or of placer_can_start(). */
const struct ints *placer_nodes_in(struct placer *placer, int scope);

/* The jobs that keep the placer's job from a node by being in the node's block; or NULL. */
const struct ints *placer_jobs_in_block_of(const struct placer *placer, int node);

/* Replace *jobs by the jobs that are in the way on the placer's own nodes. If one of these is
 * heterogeneous, or the request has licences, jobs elsewhere matter too, and the result is all
 * jobs. */
void placer_find_jobs(const struct placer *placer, struct ints *jobs);

/* The known ends of those jobs. The list is on loan. */
const struct job_endings *placer_endings(struct placer *placer);

/* Go to any time on the timeline, forth or back. */
void placer_set_time(struct placer *placer, int64_t time_s);

/* Until the next change of time, take just the jobs that end by time_s as gone. The reservations
 * and the nodes' states stay as they are. */
void placer_end_jobs_by(struct placer *placer, int64_t time_s);

/* As timeline_free_early(), and quick for a job with far more nodes than these. Until the job's
 * span is put back by this function, the placer may be asked about these nodes only. */
void placer_free_early(struct placer *placer, int job, enum freed freed, const struct ints *nodes);

/* Call this after a change to the request that component_resize() allows. */
void placer_resize(struct placer *placer);

/* How much the job needs in all. Only MEASURE_NODES is above 0 for a heterogeneous job. */
int64_t placer_needed(const struct placer *placer, enum measure measure);

/* These return -1 as partition_limits_check() and licenses_check() do. */
int placer_check_limits(const struct placer *placer, struct breach *breach);
int placer_check_licenses(struct placer *placer, struct error *why);

/* Whether the partition of every component starts jobs. On the idle cluster all do. */
bool placer_partitions_are_up(const struct placer *placer);

/* --- placer_place.c */

/* Whether the job passes the three checks above, and can be placed anywhere. */
enum pick_result placer_can_start(struct placer *placer);

/* The same, and where. */
enum pick_result placer_start(struct placer *placer, struct placement *placement);

/* Place the job in a scope or in ANY_SCOPE, without the three checks. placement may be NULL. */
enum pick_result placer_place(struct placer *placer, int scope, struct placement *placement);

/* The same on some of the scope's nodes. */
enum pick_result placer_place_on(struct placer *placer, int scope, const struct ints *nodes,
                                 struct placement *placement);

void placement_release(struct placement *placement);

#endif
