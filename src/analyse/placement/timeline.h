/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The use of each node over time: running jobs until their limits, reservations, and the plans of
 * waiting jobs. "Now", "when", "on the idle cluster" and "without these victims" are all questions
 * to the timeline.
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
    bool has_known_times;  /* if not, the span is all time for an active one, and else empty */
    bool floats;           /* the span moves on with the clock */
    int64_t period_s;      /* after which the span comes again; 0 if it does not */
    unsigned skipped_days; /* of a daily one; bit 0 is the day of the week on which span starts */
};

struct node_reservation {
    int reservation; /* an index in the snapshot */
    bool is_partial; /* the reservation has only some of the node's cores */
};

/* The reservations of one node, in rising order. */
struct node_reservations VEC_OF(struct node_reservation);

/* Whole nodes that the scheduler keeps for a waiting job. */
struct plan {
    struct span span;
    int job; /* an index in the snapshot; -1 if the job is hidden */
    unsigned
        unknown; /* 0 if the plan is certain; else the one of enum unknown that leaves it open */
    bool spares_now; /* the main scheduler, which knows of no plans, would start a job now */
};

/* The jobs in one block of topology/block. */
struct block_use {
    const struct ints *nodes;
    struct ints jobs, exclusive_jobs; /* all; those that have the block to themselves */
    bool has_hidden_jobs, is_taken_by_hidden_job;
};

/* What a question heeds. Each value includes the one before. */
enum heed {
    HEED_JOBS,
    HEED_RESERVATIONS,
    HEED_PLANS
};

/* The jobs of a node are those of its allocations. */
struct timeline {
    const struct snapshot *snap;
    struct job_span *jobs;                     /* for each job of the snapshot */
    struct reservation_span *reservations;     /* for each reservation */
    struct node_reservations *reservations_of; /* for each node */
    struct block_use *blocks;                  /* for each switch; NULL without blocks */
    struct VEC_OF(struct plan) plans;          /* at first there are none */
    struct ints *plans_of;                     /* for each node, indices into plans */
    enum heed heed; /* at first HEED_PLANS; after a change, set each placer's time anew */
    int64_t steps;  /* as effort.h counts them, of all placers that have been destroyed */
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

/* NULL if the node is in no block. */
static inline struct block_use *timeline_block_of(const struct timeline *timeline, int node)
{
    const struct ints *uplinks = &timeline->snap->network.uplinks[node];

    return timeline->blocks && uplinks->n > 0 ? &timeline->blocks[uplinks->v[0]] : NULL;
}

/* The span of a reservation as Slurm would show it at time_s: the present one, or else the next. */
struct span timeline_reservation_at(const struct timeline *timeline, int reservation,
                                    int64_t time_s);

/* Whether a reservation overlaps the length_s seconds from start_s on. At WHEN_IDLE, whether that
 * is so at every time, because the reservation floats, or leaves only shorter gaps. */
bool timeline_is_reserved(const struct timeline *timeline, int reservation, int64_t start_s,
                          int64_t length_s);

/* For each reservation, whether the reservation has any of these nodes. The caller frees the
 * array. */
bool *timeline_reservations_on(const struct timeline *timeline, const struct ints *nodes);

void timeline_add_plan(struct timeline *timeline, struct plan plan, const struct ints *nodes);
void timeline_clear_plans(struct timeline *timeline);

/* Whether the plan is in the way of a job that starts at start_s and runs for length_s. */
static inline bool plan_overlaps(const struct plan *plan, int64_t start_s, int64_t length_s)
{
    if (start_s == 0 && plan->spares_now)
        return false;
    return plan->span.end_s > start_s && plan->span.start_s - length_s < start_s;
}

/* The first time from start_s on at which no plan on the node is in the way for length_s seconds;
 * or WHEN_IDLE. A plan does not count if one of the ignored unknowns leaves it open. */
int64_t timeline_free_of_plans(const struct timeline *timeline, int node, int64_t start_s,
                               int64_t length_s, unsigned ignored);

/* Append the local time that lies so far ahead: "17:52", or on another day "2026-03-11 04:20". The
 * snapshot's time must be known. */
void timeline_format_time(struct strbuf *out, const struct snapshot *snap, int64_t time_s);

#endif
