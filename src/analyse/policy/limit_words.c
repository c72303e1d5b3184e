/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sentences for a limit that a job exceeds. */
#include "analyse/policy/limits.h"

#include <inttypes.h>

#include "util/size.h"
#include "util/text.h"
#include "util/timestamp.h"

static bool is_in_minutes(const struct limit *limit)
{
    return limit->quantity == LIMIT_TRES_MINUTES || limit->quantity == LIMIT_TRES_RUN_MINUTES;
}

/* An amount without its noun: "96", "500G" or "04:00:00". */
static void add_amount(struct strbuf *out, const struct limit *limit, int64_t amount)
{
    if (limit->quantity == LIMIT_WALL)
        duration_format(out, amount * MINUTE_S);
    else if (text_equal(limit->tres, "mem") && !is_in_minutes(limit))
        size_format_mib(out, amount);
    else
        strbuf_printf(out, "%" PRId64, amount);
}

/* "128 CPUs", "500G of memory", "6000 CPU minutes" or "2 jobs". */
static void add_value(struct strbuf *out, const struct limit *limit)
{
    const char *plural = is_in_minutes(limit) ? "" : text_plural(limit->value);
    const char *gpu_type = text_after(limit->tres, "gres/gpu:");

    add_amount(out, limit, limit->value);
    if (limit->quantity == LIMIT_WALL)
        return;
    if (!limit->tres)
        strbuf_printf(out, " job%s", plural);
    else if (text_equal(limit->tres, "cpu"))
        strbuf_printf(out, " CPU%s", plural);
    else if (text_equal(limit->tres, "node"))
        strbuf_printf(out, " node%s", plural);
    else if (text_equal(limit->tres, "gres/gpu"))
        strbuf_printf(out, " GPU%s", plural);
    else if (gpu_type)
        strbuf_printf(out, " %s GPU%s", gpu_type, plural);
    else if (text_equal(limit->tres, "mem"))
        strbuf_puts(out, is_in_minutes(limit) ? " MiB" : " of memory");
    else
        strbuf_printf(out, " %s%s", is_in_minutes(limit) ? "" : "of ", limit->tres);
    if (is_in_minutes(limit))
        strbuf_puts(out, " minutes");
}

/* Who has the limit: "Account chem", "In QOS normal, user ann" or "In account chem, a job". */
static void add_subject(struct strbuf *out, const struct limit *limit,
                        const struct job_accounts *accounts)
{
    const struct association *association = limit->association;
    bool is_partitions = limit->qos && limit->qos != accounts->qos;

    if (association && !association->user) {
        strbuf_printf(out, "Account %s", association->account);
        return;
    }
    if (association)
        strbuf_printf(out, "In account %s, ", association->account);
    if (limit->qos)
        strbuf_printf(out, "In %sQOS %s, ", is_partitions ? "the partition's " : "",
                      limit->qos->name);
    if (limit->scope == LIMIT_OF_JOB)
        strbuf_puts(out, "a job");
    else if (association || limit->scope == LIMIT_OF_USER)
        strbuf_printf(out, "user %s", text_or(accounts->user, "each"));
    else if (limit->scope == LIMIT_OF_ACCOUNT)
        strbuf_printf(out, "account %s", text_or(accounts->account, "each"));
    else
        strbuf_puts(out, "all users together");
}

static void add_rule(struct strbuf *out, const struct limit *limit,
                     const struct job_accounts *accounts)
{
    static const struct {
        const char *before, *after;
    } words[] = {
        [LIMIT_SUBMITTED_JOBS] = { "may have", " running or waiting" },
        [LIMIT_RUNNING_JOBS] = { "may run", "" },
        [LIMIT_WALL] = { "may run for", "" },
        [LIMIT_TRES] = { "may use", "" },
        [LIMIT_TRES_MINUTES] = { "may use", "" },
        [LIMIT_TRES_RUN_MINUTES] = { "may have", " left to run" },
        [LIMIT_TRES_PER_NODE] = { "may use", " on a node" },
        [LIMIT_LEAST_TRES] = { "must use at least", "" },
    };

    add_subject(out, limit, accounts);
    strbuf_printf(out, " %s ", words[limit->quantity].before);
    add_value(out, limit);
    strbuf_printf(out, "%s (%s).", words[limit->quantity].after, limit->name);
}

static void add_use(struct strbuf *out, const struct limit *limit)
{
    bool is_spent = limit->quantity == LIMIT_WALL || limit->quantity == LIMIT_TRES_MINUTES;

    strbuf_puts(out, is_spent ? " Jobs have spent " : " Running jobs have ");
    add_amount(out, limit, limit->used);
    if (limit->committed > 0)
        strbuf_printf(out, " and may take %" PRId64 " more", limit->committed);
    strbuf_puts(out, ", and this job asks for ");
}

void limit_describe(struct strbuf *out, const struct limit *limit, const struct limits *limits,
                    int64_t asked, bool is_alone)
{
    bool exceeds_value = asked > limit->value || limit->quantity == LIMIT_LEAST_TRES;

    add_rule(out, limit, limits->accounts);
    if (limit->quantity == LIMIT_SUBMITTED_JOBS || limit->quantity == LIMIT_RUNNING_JOBS) {
        strbuf_printf(out, " There %s %" PRId64 ".", limit->used == 1 ? "is" : "are", limit->used);
        if (limit->quantity == LIMIT_SUBMITTED_JOBS)
            strbuf_puts(out, " sbatch refuses another.");
        return;
    }
    if (asked == ENDLESS) {
        strbuf_puts(out, " A job without --time counts as endless.");
        return;
    }
    if (is_alone && exceeds_value)
        strbuf_puts(out, limit->scope == LIMIT_OF_JOB ? " This job asks for "
                                                      : " This job alone asks for ");
    else
        add_use(out, limit);
    add_amount(out, limit, asked);
    strbuf_putc(out, '.');
}
