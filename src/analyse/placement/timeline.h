/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The use of each node over time: running jobs until their limits, and reservations. "Now", "when",
 * "on the idle cluster" and "without these victims" are all questions to the timeline.
 *
 * Times are seconds from the snapshot's time. */
#ifndef LML_ANALYSE_PLACEMENT_TIMELINE_H
#define LML_ANALYSE_PLACEMENT_TIMELINE_H

#include "model/snapshot.h"

/* The time at which every span has ended, and every node is in service. */
#define WHEN_IDLE INT64_MAX

enum {
    SOON_S = 1 /* when a job ends that is completing, or is past its limit */
};

/* From start_s up to end_s. A span with no known end has WHEN_IDLE there. */
struct span {
    int64_t start_s, end_s;
};

/* What a job that is on the nodes now has given up. Each value includes the one before. */
enum freed {
    FREED_NOTHING,
    FREED_CPUS, /* the job is suspended, and keeps its memory and GRES */
    FREED_ALL
};

/* The span of a job that is on the nodes now. */
struct job_span {
    int64_t end_s;
    enum freed freed_early; /* from now on, as by preemption */
};

struct reservation_span {
    struct span span;
    bool has_known_times; /* if not, the span is all time for an active one, and else empty */
};

struct node_reservation {
    int reservation; /* an index in the snapshot */
    bool is_partial; /* the reservation has only some of the node's cores */
};

/* The reservations of one node, in rising order. */
struct node_reservations VEC_OF(struct node_reservation);

/* The jobs of a node are those of its allocations. */
struct timeline {
    const struct snapshot *snap;
    struct job_span *jobs;                     /* for each job of the snapshot */
    struct reservation_span *reservations;     /* for each reservation */
    struct node_reservations *reservations_of; /* for each node */
};

/* The timeline borrows snap. */
struct timeline *timeline_create(const struct snapshot *snap);
void timeline_destroy(struct timeline *timeline); /* accepts NULL */

/* Take a job's span off its nodes, or only off their CPUs. FREED_NOTHING puts the span back. */
static inline void timeline_free_early(struct timeline *timeline, int job, enum freed freed)
{
    timeline->jobs[job].freed_early = freed;
}

/* What a job has given up at some time, and so during any interval that starts then. */
static inline enum freed timeline_freed(const struct timeline *timeline, int job, int64_t time_s)
{
    return time_s >= timeline->jobs[job].end_s ? FREED_ALL : timeline->jobs[job].freed_early;
}

/* Whether a reservation overlaps the length_s seconds from start_s on. */
bool timeline_is_reserved(const struct timeline *timeline, int reservation, int64_t start_s,
                          int64_t length_s);

/* For each reservation, whether the reservation has any of these nodes. The caller frees the
 * array. */
bool *timeline_reservations_on(const struct timeline *timeline, const struct ints *nodes);

#endif
