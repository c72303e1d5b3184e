/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether and when a job starts in one partition. */
#ifndef LML_ANALYSE_FIT_FORECAST_H
#define LML_ANALYSE_FIT_FORECAST_H

#include "analyse/fit/options.h"
#include "analyse/fit/verdict.h"
#include "analyse/fit/why_not.h"
#include "analyse/policy/policy.h"
#include "analyse/policy/queue.h"

/* What all forecasts on one snapshot share. */
struct forecaster {
    struct scopes *scopes;
    struct timeline *timeline;
    struct queue *queue;
    bool skips_advice; /* for callers to set: start_find() then looks for no smaller requests */
};

/* The forecaster borrows snap. */
struct forecaster forecaster_create(const struct snapshot *snap);
void forecaster_release(struct forecaster *forecaster); /* accepts a zeroed one */

/* A zeroed forecast is empty. */
struct forecast {
    enum verdict verdict;
    int64_t start_s;     /* from now; NONE if that cannot be told */
    bool is_slurms_plan; /* start_s is the time that Slurm expects */
    bool preempts;       /* the job gets its room by preempting others */
    bool has_begun_to_preempt;
    bool needs_barred_nodes;    /* even once all jobs end: nodes out of service, or reserved */
    struct findings findings;   /* with an unknown verdict, the blockers are those at worst */
    struct fit_options options; /* where room and the queue let the job start now */
    bool has_doubtful_options;  /* a job ahead may take just those nodes, and leave others */
    struct why_nots why_nots;   /* if there is no such place */
};

/* The result borrows the forecaster's scopes, and the name of the policy's partition. */
struct forecast forecast_make(const struct forecaster *forecaster, struct policy *policy);
void forecast_release(struct forecast *forecast);

/* A quick forecast of just room and the queue, with no time: never, later, or else unknown. The
 * placer assumes the best, and the policy has no limits. If the job fits at some time, demand is
 * filled. */
struct forecast forecast_room_at_best(const struct forecaster *forecaster, struct policy *policy,
                                      struct placer *placer, struct demand *demand);

/* A forecast in short, for a line of a table. */
struct outlook {
    enum verdict verdict;
    int64_t start_s;
    bool preempts;
    const char *obstacle;  /* the first thing in the way, or what is unknown; may be NULL */
    enum wait_cause cause; /* of the obstacle; WAIT_CAUSE_COUNT if that is no blocker */
    const char *partition; /* for callers to set */
};

/* The result borrows from the forecast. */
struct outlook forecast_outlook(const struct forecast *forecast);

/* Overrule the forecast, which loses its time and its hosts. */
void forecast_set_verdict(struct forecast *forecast, enum verdict verdict);

/* By the verdict, and then by the start. */
bool forecast_is_better(const struct forecast *forecast, const struct forecast *best);

/* Whether the placer's job starts now, without preempting, under the placer's assumption. The job
 * must have passed through policy_fill_in() and policy_cap_nodes(). */
bool forecast_starts_now(const struct forecaster *forecaster, struct policy *policy,
                         struct placer *placer);

/* --- waits.c */

/* When the job first fits from from_s on, with the plans ahead on the timeline; or NONE. Adds a
 * blocker for running jobs, for reservations and for the queue, if each delays the job further. */
int64_t waits_explain(struct placer *placer, int64_t from_s, struct findings *findings);

/* As waits_explain(), but add only the first such blocker, and tell no time. */
void waits_explain_briefly(struct placer *placer, struct findings *findings);

/* Whether the job would fit now without the running jobs. Leaves the placer at the present. */
bool waits_only_for_jobs(struct placer *placer);

/* For a job that does not fit on the idle cluster, with the placer there. */
void waits_explain_never(struct placer *placer, const struct job_accounts *accounts,
                         struct findings *findings);

#endif
