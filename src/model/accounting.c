/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/accounting.h"

#include "model/resource.h"
#include "util/text.h"

/* The second and third parts may be NULL. */
static const char *join_name(struct pool *pool, const char *first, const char *second,
                             const char *third)
{
    struct strbuf name = { 0 };

    strbuf_puts(&name, text_or(first, "?"));
    if (second)
        strbuf_printf(&name, "/%s", second);
    if (third)
        strbuf_printf(&name, "/%s", third);
    return pool_take_text(pool, &name);
}

const char *association_name(struct pool *pool, const struct association *association)
{
    return join_name(pool, association->account, association->user, association->partition);
}

const char *qos_use_name(struct pool *pool, const struct qos_use *use)
{
    return join_name(pool, use->qos, use->user ? "user" : "account",
                     text_or(use->user, use->account));
}

void job_sums_keep_limited(struct pool *pool, struct job_sums *used, const struct job_sums *limits)
{
    if (limits->wall_s == NONE)
        used->wall_s = NONE;
    used->tres = tres_also_in(pool, used->tres, limits->tres);

    /* What running jobs will yet use counts against a limit on minutes too. */
    if (!limits->tres_mins)
        used->tres_run_mins = tres_also_in(pool, used->tres_run_mins, limits->tres_run_mins);
    used->tres_mins = tres_also_in(pool, used->tres_mins, limits->tres_mins);
}

static bool uses_count(int64_t used, int64_t limit)
{
    return limit != NONE && used > 0;
}

static bool uses_tres(const struct tres_list *used, const struct tres_list *limits)
{
    for (int i = 0; i < tres_length(limits); i++) {
        if (tres_count(used, limits->v[i].name) > 0)
            return true;
    }
    return false;
}

bool job_sums_count_against(const struct job_sums *used, const struct job_sums *limits)
{
    return uses_count(used->jobs, limits->jobs) ||
           uses_count(used->accruing_jobs, limits->accruing_jobs) ||
           uses_count(used->submitted_jobs, limits->submitted_jobs) ||
           uses_tres(used->tres, limits->tres) ||
           uses_tres(used->tres_run_mins, limits->tres_run_mins);
}
