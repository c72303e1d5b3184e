/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values of sbatch's options, as sbatch spells them. */
#include "cli/job/sbatch_options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "analyse/placement/constraint.h"
#include "analyse/placement/resolved_request.h"
#include "model/job.h"
#include "read/slurm/gres.h"
#include "util/size.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

enum {
    MAX_CLOCK_PARTS = 3,
    DEFAULT_NICE = 100
};

/* "4", "2-4", or for a list of counts "1,2,8" or "2-8:2". */
static int parse_node_range(void *member, const char *value, struct error *err)
{
    struct node_range *range = member;
    const char *at = value;

    range->min = range->max = text_scan_number(&at);
    range->is_list = strpbrk(value, ",:") != NULL;
    while (range->min > 0 && (*at == ',' || *at == '-')) {
        int64_t last = range->max;

        at++;
        range->max = text_scan_number(&at);
        if (range->max < last || (!range->is_list && *at))
            range->min = NONE;
    }
    if (range->min < 1 || (*at && text_number(text_after(at, ":")) < 1))
        return error_set(err, "\"%s\" is not a number from 1 up, nor a range such as 2-4", value);
    return 0;
}

/* Sockets, cores and threads, of which the last may be left out. "*" is any number. */
static int parse_socket_layout(void *member, const char *value, struct error *err)
{
    struct socket_layout *layout = member;
    int64_t *counts[] = { &layout->sockets, &layout->cores, &layout->threads };
    const char *at = value;

    for (int i = 0; i < ARRAY_LEN(counts); i++) {
        const char *after_any = text_after(at, "*");

        *counts[i] = after_any ? 0 : text_scan_number(&at);
        at = text_or(after_any, at);
        if (*counts[i] == NONE || (*at && *at != ':'))
            break;
        if (!*at++)
            return 0;
    }
    return error_set(err, "\"%s\" is not like 2:8:1", value);
}

static int parse_array(void *member, const char *value, struct error *err)
{
    struct array_tasks *tasks = member;

    *tasks = job_count_array_tasks(value);
    if (!tasks->is_well_formed)
        return error_set(err, "\"%s\" is not like 0-15, 1,3,7 or 1-100:2%%10", value);
    return 0;
}

static int parse_nice(void *member, const char *value, struct error *err)
{
    const char *after_minus = text_after(value, "-");
    int64_t amount = value ? text_number(text_or(after_minus, value)) : DEFAULT_NICE;

    if (amount < 0 || amount > INT32_MAX)
        return error_set(err, "\"%s\" is not a whole number", value);
    *(int64_t *)member = after_minus ? -amount : amount;
    return 0;
}

static int parse_hint(void *member, const char *value, struct error *err)
{
    if (!text_in_list_nocase("compute_bound,memory_bound,multithread,nomultithread", value))
        return error_set(
            err, "\"%s\" is not compute_bound, memory_bound, multithread or nomultithread", value);
    *(const char **)member = value;
    return 0;
}

/* Read up to three numbers with colons between them. Returns how many were read, or 0 if text is
 * anything else. */
static int scan_clock(const char *text, int64_t parts[MAX_CLOCK_PARTS])
{
    for (int count = 1; count <= MAX_CLOCK_PARTS; count++) {
        parts[count - 1] = text_scan_number(&text);
        if (parts[count - 1] < 0 || parts[count - 1] > INT32_MAX)
            return 0;
        if (*text != ':')
            return *text ? 0 : count;
        text++;
    }
    return 0;
}

int64_t time_limit_parse(const char *text)
{
    const char *after_days = text;
    int64_t days = text_scan_number(&after_days);
    bool has_days = days >= 0 && days <= INT32_MAX && *after_days == '-';
    int64_t parts[MAX_CLOCK_PARTS] = { 0 };
    int count = scan_clock(has_days ? after_days + 1 : text, parts);

    if (text_in_list_nocase("unlimited,infinite,-1", text))
        return YEAR_S;
    if (count == 0)
        return NONE;
    if (!has_days && count < MAX_CLOCK_PARTS) /* minutes, and perhaps seconds */
        return parts[0] * MINUTE_S + parts[1];
    return (has_days ? days * DAY_S : 0) + parts[0] * HOUR_S + parts[1] * MINUTE_S + parts[2];
}

/* Slurm rounds a limit up to minutes, and takes 0 for no limit. */
static int parse_time_limit(void *member, const char *value, struct error *err)
{
    int64_t seconds = time_limit_parse(value);

    if (seconds == NONE)
        return error_set(err, "\"%s\" is not a time such as 30, 12:00:00 or 2-00:00:00", value);
    *(int64_t *)member = seconds == 0 ? YEAR_S : MIN(roundup(seconds, MINUTE_S), YEAR_S);
    return 0;
}

/* "+2hours"; without a unit, seconds. */
static int64_t parse_delay_s(const char *text)
{
    static const struct {
        const char *names;
        int64_t seconds;
    } units[] = {
        { "second,seconds", 1 }, { "minute,minutes", MINUTE_S },       { "hour,hours", HOUR_S },
        { "day,days", DAY_S },   { "week,weeks", INT64_C(7) * DAY_S },
    };
    const char *at = text_or(text_after(text, "+"), "");
    int64_t count = text_scan_number(&at);

    for (int i = 0; i < ARRAY_LEN(units) && count >= 0 && count <= INT32_MAX; i++) {
        if (!*at || text_in_list_nocase(units[i].names, at))
            return count * units[i].seconds;
    }
    return NONE;
}

/* The seconds since midnight. */
static int64_t parse_time_of_day(const char *text)
{
    int64_t parts[MAX_CLOCK_PARTS] = { 0 };

    if (strcasecmp(text, "midnight") == 0)
        return 0;
    if (strcasecmp(text, "noon") == 0)
        return DAY_S / 2;
    if (scan_clock(text, parts) < 2 || parts[0] > 23 || parts[1] > 59 || parts[2] > 59)
        return NONE;
    return parts[0] * HOUR_S + parts[1] * MINUTE_S + parts[2];
}

/* A date may leave out the seconds, or all of the time. */
static int64_t parse_date(const char *text)
{
    char whole[] = "0000-00-00T00:00:00";
    size_t len = strlen(text);

    if (len != strlen("YYYY-MM-DD") && len != strlen("YYYY-MM-DDTHH:MM") && len != strlen(whole))
        return NONE;
    memcpy(whole, text, len); /* NOLINT(bugprone-not-null-terminated-result) */
    return timestamp_parse(whole);
}

int64_t begin_time_parse(const char *text, int64_t now)
{
    const char *after_now = text_after_nocase(text, "now");
    int64_t today = now - now % DAY_S, time_of_day = parse_time_of_day(text);

    if (after_now && !*after_now)
        return now;
    if (after_now) {
        int64_t delay_s = parse_delay_s(after_now);

        return delay_s == NONE ? NONE : now + delay_s;
    }
    if (strcasecmp(text, "tomorrow") == 0)
        return today + DAY_S;
    if (time_of_day != NONE)
        return today + time_of_day + (today + time_of_day <= now ? DAY_S : 0);
    return parse_date(text);
}

static int parse_switch_limit(void *member, const char *value, struct error *err)
{
    struct switch_limit *limit = member;
    const char *at = value;

    limit->count = text_scan_number(&at);
    if (*at == '@') /* without "@", an earlier wait stays, as for sbatch */
        limit->wait_s = time_limit_parse(at + 1);
    if (limit->count < 1 || (*at && (*at != '@' || limit->wait_s == NONE)))
        return error_set(err, "\"%s\" is not a number of leaves, as in 1 or 1@10:00", value);
    return 0;
}

static int parse_memory(void *member, const char *value, struct error *err)
{
    const char *at = value;
    int64_t mib = size_scan_mib(&at);

    if (mib < 0 || (*at && strcasecmp(at, "B") != 0))
        return error_set(err, "\"%s\" is not a size such as 4000M or 500G", value);
    *(int64_t *)member = MIN(mib, RESOURCE_MAX_COUNT);
    return 0;
}

static int parse_exclusive(void *member, const char *value, struct error *err)
{
    static const struct {
        const char *value;
        enum request_option option;
    } kinds[] = {
        { "exclusive", REQUEST_EXCLUSIVE },         { "allocation", REQUEST_EXCLUSIVE },
        { "oversubscribe", REQUEST_OVERSUBSCRIBE }, { "user", REQUEST_EXCLUSIVE_USER },
        { "mcs", REQUEST_EXCLUSIVE_MCS },           { "topo", REQUEST_EXCLUSIVE_TOPO },
    };

    for (int i = 0; i < ARRAY_LEN(kinds); i++) {
        if (strcasecmp(text_or(value, "exclusive"), kinds[i].value) == 0) {
            *(int64_t *)member = kinds[i].option;
            return 0;
        }
    }
    return error_set(err, "\"%s\" is not user, mcs or topo", value);
}

/* The flags on sharing matter only beside MULTIPLE_SHARING_GRES_PJ, which is not modelled. */
static int parse_gres_flags(void *member, const char *value, struct error *err)
{
    static const char *const names[] = { "enforce-binding",
                                         "disable-binding",
                                         "allow-task-sharing",
                                         "one-task-per-sharing",
                                         "multiple-tasks-per-sharing",
                                         NULL };
    int64_t binding = (text_in_list_nocase(value, names[0]) ? REQUEST_ENFORCE_BINDING : 0) |
                      (text_in_list_nocase(value, names[1]) ? REQUEST_DISABLE_BINDING : 0);

    if (text_bits(value, names) == 0 ||
        binding == (REQUEST_ENFORCE_BINDING | REQUEST_DISABLE_BINDING))
        return error_set(err, "\"%s\" is not enforce-binding or disable-binding", value);
    *(int64_t *)member = binding;
    return 0;
}

static int parse_constraint(void *member, const char *value, struct error *err)
{
    struct constraint constraint = { 0 };
    int rc = constraint_parse(&constraint, *value ? value : NULL, err);

    constraint_release(&constraint);
    *(const char **)member = value;
    return rc;
}

const struct option_type option_node_range = { .parse = parse_node_range };
const struct option_type option_switch_limit = { .parse = parse_switch_limit };
const struct option_type option_memory = { .parse = parse_memory };
const struct option_type option_time_limit = { .parse = parse_time_limit };
const struct option_type option_exclusive = { .parse = parse_exclusive };
const struct option_type option_gres_flags = { .parse = parse_gres_flags };
const struct option_type option_constraint = { .parse = parse_constraint };
const struct option_type option_socket_layout = { .parse = parse_socket_layout };
const struct option_type option_array = { .parse = parse_array };
const struct option_type option_nice = { .parse = parse_nice };
const struct option_type option_hint = { .parse = parse_hint };

/* One to three parts with colons between them, each of letters, digits and "/._+-". */
static bool is_gres_item(const char *item)
{
    int parts = 1;

    if (!text_is_alpha(*item))
        return false;
    for (const char *at = item; *at; at++) {
        if (*at == ':' && !text_is_alnum(at[1]))
            return false;
        if (!text_is_alnum(*at) && !strchr(":/._+-", *at))
            return false;
        parts += *at == ':';
    }
    return parts <= 3;
}

static int add_gres_item(struct pool *pool, const struct resources **list, const char *item)
{
    const char *last_part = strrchr(item, ':');
    bool needs_count = last_part && last_part != strchr(item, ':');
    struct gres_entry entry;

    if (!is_gres_item(item) || !gres_entry_next(&item, &entry, pool))
        return -1;
    if (needs_count && !entry.states_count)
        return -1;
    if (entry.resource.count > 0)
        resources_put(pool, list, entry.resource);
    return 0;
}

int gres_option_parse(struct pool *pool, const struct resources **list, const char *text,
                      bool only_gpus, struct error *err)
{
    char *items, *rest;
    int rc = 0;

    if (!text || strcasecmp(text, "none") == 0)
        return 0;
    rest = items = xstrdup(text);
    while (rest && rc == 0) {
        char *item = xasprintf("%s%s", only_gpus ? "gpu:" : "", strsep(&rest, ","));

        rc = add_gres_item(pool, list, item);
        free(item);
    }
    free(items);
    if (rc < 0)
        return error_set(err, "\"%s\" is not like %s", text,
                         only_gpus ? "4 or a100:4" : "gpu:4 or gpu:a100:4");
    return 0;
}
