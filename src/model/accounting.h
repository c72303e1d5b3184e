/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What slurmctld knows from slurmdbd: associations and QOS, their limits, and the use of those
 * limits. records.h has the conventions; a limit that is NONE or NULL is not set. */
#ifndef LML_MODEL_ACCOUNTING_H
#define LML_MODEL_ACCOUNTING_H

#include <stdint.h>

#include "model/tres.h"

/* A factor of 1, where factors are in millionths. */
#define FACTOR_ONE INT64_C(1000000)

/* What some jobs come to together: as a limit, or as the use of that limit. */
struct job_sums {
    int64_t jobs;           /* that run */
    int64_t accruing_jobs;  /* that wait, and gain priority by their age */
    int64_t submitted_jobs; /* that run or wait */
    int64_t wall_s;         /* the time that the jobs have run */
    const struct tres_list *tres;
    const struct tres_list *tres_mins;     /* times the minutes that the jobs have run */
    const struct tres_list *tres_run_mins; /* times the minutes that the jobs may still run */
};

/* The limits on each single job. */
struct job_limits {
    int64_t wall_s;
    const struct tres_list *tres, *tres_per_node, *tres_mins;
    const struct tres_list *min_tres; /* only of a QOS */
    int64_t min_priority;             /* below this priority, backfill plans no nodes for a job */
};

/* What "scontrol show assoc_mgr" leaves out of a record. */
enum accounting_gap {
    UNKNOWN_QOS = 1 << 0,             /* an association's QOS, and its default QOS */
    UNKNOWN_EXACT_FAIRSHARE = 1 << 1, /* the factor is rounded to hundredths */
    UNKNOWN_FLAGS = 1 << 2,           /* a QOS's flags and factors */
    UNKNOWN_PER_USER = 1 << 3,        /* limits for each user, until a user has used the QOS */
    UNKNOWN_PER_ACCOUNT = 1 << 4      /* likewise for each account */
};

enum association_flag {
    ASSOCIATION_IS_DEFAULT = 1 << 0 /* of the user's default account */
};

/* An account; or a user in an account, maybe for one partition only. */
struct association {
    const char *name; /* from association_name() */
    const char *account, *user, *partition;
    const char *parent; /* of an account: the account above it; NULL for the root */
    int64_t flags;
    const char *qos, *default_qos; /* of a user; qos has each QOS that the user may ask for */
    int64_t shares, priority;
    int64_t fairshare;         /* of a user: the factor for a job's priority, in millionths */
    struct job_sums group;     /* the limits on this association and its descendants, together */
    struct job_sums own;       /* the limits on the counts of one user's jobs; inherited by users */
    struct job_limits per_job; /* likewise inherited */
    struct job_sums used;
    int64_t unknown; /* of enum accounting_gap */
};

#define DEFAULT_QOS "normal"

/* The bits are Slurm's. */
enum qos_flag {
    QOS_LIFTS_MIN_NODES = 1 << 0, /* of the partition, as do the next two */
    QOS_LIFTS_MAX_NODES = 1 << 1,
    QOS_LIFTS_TIME_LIMIT = 1 << 2,
    QOS_ENFORCES_USAGE_THRESHOLD = 1 << 3,
    QOS_NO_RESERVE = 1 << 4,
    QOS_NEEDS_RESERVATION = 1 << 5,
    QOS_DENY_ON_LIMIT = 1 << 6,
    QOS_OVER_PARTITION_QOS = 1 << 7,
    QOS_NO_DECAY = 1 << 8,
    QOS_USAGE_FACTOR_SAFE = 1 << 9,
    QOS_ALL_FLAGS = (1 << 10) - 1
};

/* struct qos has a QOS's part in preemption, which comes in a listing of its own. */
struct qos_limits {
    const char *name;
    int64_t flags, priority;
    int64_t usage_factor, limit_factor; /* in millionths */
    struct job_sums group, per_user, per_account;
    struct job_limits per_job;
    struct job_sums used; /* by all jobs of the QOS */
    const char *unmodelled;
    int64_t unknown; /* of enum accounting_gap */
};

/* What one user, or one account, uses of a QOS. A user or account without such a record
 * uses nothing that the QOS limits. */
struct qos_use {
    const char *name; /* from qos_use_name() */
    const char *qos;
    const char *user, *account; /* one of the two */
    struct job_sums used;
};

/* "ACCOUNT", "ACCOUNT/USER" or "ACCOUNT/USER/PARTITION", from those members. */
const char *association_name(struct pool *pool, const struct association *association);

/* "QOS/user/USER" or "QOS/account/ACCOUNT", from those members. */
const char *qos_use_name(struct pool *pool, const struct qos_use *use);

/* Slurm counts the use of every TRES. Keep only the use that has a limit. */
void job_sums_keep_limited(struct pool *pool, struct job_sums *used, const struct job_sums *limits);

/* Whether some of a limit is in use. */
bool job_sums_count_against(const struct job_sums *used, const struct job_sums *limits);

#endif
