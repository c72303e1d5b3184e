/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values of sbatch's options, as sbatch spells them. */
#include "cli/request_options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "analyse/placement/constraint.h"
#include "analyse/placement/resolved_request.h"
#include "read/slurm/gres.h"
#include "util/size.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

enum {
    MAX_CLOCK_PARTS = 3
};

static int parse_node_range(void *member, const char *value, struct error *err)
{
    struct node_range *range = member;
    const char *at = value;

    range->min = text_scan_number(&at);
    range->max = *at == '-' ? text_number(at + 1) : range->min;
    if (range->min < 1 || range->max < range->min || (*at && *at != '-'))
        return error_set(err, "\"%s\" is not a number from 1 up, nor a range such as 2-4", value);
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

    if (strcasecmp(text, "unlimited") == 0 || strcasecmp(text, "infinite") == 0)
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
        { NULL, REQUEST_EXCLUSIVE },
        { "user", REQUEST_EXCLUSIVE_USER },
        { "mcs", REQUEST_EXCLUSIVE_MCS },
        { "topo", REQUEST_EXCLUSIVE_TOPO },
    };

    for (int i = 0; i < ARRAY_LEN(kinds); i++) {
        if (text_equal(value, kinds[i].value)) {
            *(int64_t *)member = kinds[i].option;
            return 0;
        }
    }
    return error_set(err, "\"%s\" is not user, mcs or topo", value);
}

static int parse_gres_flags(void *member, const char *value, struct error *err)
{
    if (text_equal(value, "enforce-binding"))
        *(int64_t *)member = REQUEST_ENFORCE_BINDING;
    else if (text_equal(value, "disable-binding"))
        *(int64_t *)member = REQUEST_DISABLE_BINDING;
    else
        return error_set(err, "\"%s\" is not enforce-binding or disable-binding", value);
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

static int parse_gres_as_tres(void *member, const char *value, struct error *err)
{
    for (const char *item = value; item; item = text_after(strchr(item, ','), ",")) {
        if (!text_after(item, "gres/"))
            return error_set(err, "\"%s\" is not like gres/nic:1; give CPUs with -c", value);
    }
    *(const char **)member = value;
    return 0;
}

const struct option_type option_node_range = { .parse = parse_node_range };
const struct option_type option_switch_limit = { .parse = parse_switch_limit };
const struct option_type option_memory = { .parse = parse_memory };
const struct option_type option_time_limit = { .parse = parse_time_limit };
const struct option_type option_exclusive = { .parse = parse_exclusive };
const struct option_type option_gres_flags = { .parse = parse_gres_flags };
const struct option_type option_constraint = { .parse = parse_constraint };
const struct option_type option_gres_as_tres = { .parse = parse_gres_as_tres };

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
