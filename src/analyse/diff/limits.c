/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An association or a QOS that both snapshots have. What either leaves unknown is no change. */
#include "analyse/diff/comparison.h"

#include "util/xalloc.h"

#define LIMITS_FOR_EACH(whom)                                                                      \
    "max_jobs_" whom " max_jobs_accrue_" whom " max_submit_jobs_" whom " max_tres_" whom           \
    " max_tres_run_mins_" whom

static void report_known_fields(struct comparison *comparison, enum kind kind, const void *old,
                                const void *new, int64_t unknown)
{
    static const struct {
        enum accounting_gap gap;
        const char *keys;
    } gaps[] = {
        { UNKNOWN_QOS, "qos default_qos" },
        { UNKNOWN_FLAGS, "flags usage_factor limit_factor" },
        { UNKNOWN_PER_USER, LIMITS_FOR_EACH("per_user") },
        { UNKNOWN_PER_ACCOUNT, LIMITS_FOR_EACH("per_account") },
    };
    struct strbuf keys = { 0 };

    for (int i = 0; i < ARRAY_LEN(gaps); i++) {
        if (unknown & gaps[i].gap)
            strbuf_printf(&keys, "%s ", gaps[i].keys);
    }
    comparison_report_fields(comparison, kind, old, new, IMPLIED_KEYS(keys.data));
    strbuf_release(&keys);
}

void compare_associations(struct comparison *comparison, const struct association *old,
                          const struct association *new)
{
    report_known_fields(comparison, KIND_ASSOCIATION, old, new, old->unknown | new->unknown);
}

void compare_qos_limits(struct comparison *comparison, const struct qos_limits *old,
                        const struct qos_limits *new)
{
    report_known_fields(comparison, KIND_QOS_LIMITS, old, new, old->unknown | new->unknown);
}
