/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits of QOS and associations that bind a job, and whether the job is within them. This
 * follows slurmctld's acct_policy.c. */
#ifndef LML_ANALYSE_POLICY_LIMITS_H
#define LML_ANALYSE_POLICY_LIMITS_H

#include "analyse/policy/accounts.h"
#include "analyse/policy/tres_use.h"

/* What a job without a time limit asks of a limit on minutes. Exact as a double, for JSON. */
#define ENDLESS (INT64_C(1) << 53)

/* Whose jobs count together. */
enum limit_scope {
    LIMIT_OF_GROUP, /* all jobs of the QOS, or of the association and those below it */
    LIMIT_OF_USER,
    LIMIT_OF_ACCOUNT,
    LIMIT_OF_JOB
};

enum limit_quantity {
    LIMIT_SUBMITTED_JOBS,
    LIMIT_RUNNING_JOBS,
    LIMIT_WALL, /* in minutes */

    /* of one TRES */
    LIMIT_TRES,
    LIMIT_TRES_MINUTES,     /* for a group, a budget that jobs use up */
    LIMIT_TRES_RUN_MINUTES, /* what the running jobs may still take */
    LIMIT_TRES_PER_NODE,
    LIMIT_LEAST_TRES
};

struct limit {
    const char *name; /* as for sacctmgr: "GrpTRES" */
    enum limit_scope scope;
    enum limit_quantity quantity;
    const char *tres; /* NULL for the first three quantities */
    int64_t value, used;
    int64_t committed; /* of a budget: what running jobs may still take, where that counts */

    /* Whose limit it is: one of the two. */
    const struct qos_limits *qos;
    const struct association *association;
};

/* In the order in which Slurm checks them. A zeroed list is empty. */
struct limits {
    struct VEC_OF(struct limit) list;
    const struct job_accounts *accounts;
    bool is_safe;       /* a job must be able to end within a budget */
    bool is_denying;    /* DenyOnLimit: sbatch refuses a job that alone exceeds a limit */
    double time_factor; /* UsageFactor, where that applies to the job's time limit */
};

/* The result borrows accounts. What the input leaves open is added to findings. */
struct limits limits_find(const struct snapshot *snap, const struct job_accounts *accounts,
                          struct findings *findings);
void limits_release(struct limits *limits);

/* The longest that a job may run, and the most nodes that it may have; NONE if nothing is set. */
int64_t limits_max_time_s(const struct limits *limits);
int64_t limits_max_nodes(const struct limits *limits);

/* --- limit_check.c */

/* The placer's job, with what the job would get on some nodes. */
struct demand {
    struct placer *placer;
    int64_t node_count; /* the fewest that would do; use may count more */
    struct tres_use use;
    bool skips_times; /* do not tell when a limit lifts, which takes a pass over all jobs */
};

/* Whether the limits let the job start now. */
bool limits_allow(const struct limits *limits, const struct demand *demand);

/* Add a blocker for each limit that the job alone exceeds. With with_use, add one too for each
 * limit that other jobs have used up. */
void limits_check(const struct limits *limits, const struct demand *demand, bool with_use,
                  struct findings *findings);

/* --- limit_words.c */

/* Append sentences with the figures of a limit that a job exceeds, alone or beside other jobs. */
void limit_describe(struct strbuf *out, const struct limit *limit, const struct limits *limits,
                    int64_t asked, bool is_alone);

#endif
