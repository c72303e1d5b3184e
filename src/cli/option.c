/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/option.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"

#define MAX_SECONDS 1e9

static int parse_flag(void *member, const char *value, struct error *err)
{
    (void)value, (void)err;
    *(bool *)member = true;
    return 0;
}

static int parse_text(void *member, const char *value, struct error *err)
{
    (void)err;
    *(const char **)member = value;
    return 0;
}

static int parse_repeated(void *member, const char *value, struct error *err)
{
    struct names *values = member;

    (void)err;
    vec_push(values, text_or(value, ""));
    return 0;
}

static void release_repeated(void *member)
{
    struct names *values = member;

    free(values->v);
    *values = (struct names){ 0 };
}

static int parse_list(void *member, const char *value, struct error *err)
{
    if (strspn(value, ",") == strlen(value))
        return error_set(err, "the list is empty");
    strbuf_separate(member, ",");
    strbuf_puts(member, value);
    return 0;
}

static void release_list(void *member)
{
    struct strbuf *list = member;

    strbuf_release(list);
    *list = (struct strbuf){ 0 };
}

static int parse_joined(void *member, const char *value, struct error *err)
{
    char **list = member;
    char *joined =
        *list && !text_equal(*list, value) ? xasprintf("%s,%s", *list, value) : xstrdup(value);

    (void)err;
    free(*list);
    *list = joined;
    return 0;
}

static void release_joined(void *member)
{
    char **list = member;

    free(*list);
    *list = NULL;
}

static int parse_count(void *member, const char *value, struct error *err)
{
    int64_t count = text_number(value);

    if (count < 1)
        return error_set(err, "\"%s\" is not a number from 1 up", value);
    *(int64_t *)member = count;
    return 0;
}

static int read_seconds(double *member, const char *value, bool may_be_zero, struct error *err)
{
    char *end;
    double seconds = strtod(value, &end);
    bool is_number = text_is_digit(*value) && !*end;
    bool is_in_range = (seconds > 0 || may_be_zero) && seconds <= MAX_SECONDS;

    if (!is_number || !is_in_range)
        return error_set(err, "\"%s\" is not a number of seconds", value);
    *member = seconds;
    return 0;
}

static int parse_seconds(void *member, const char *value, struct error *err)
{
    return read_seconds(member, value, true, err);
}

static int parse_timeout(void *member, const char *value, struct error *err)
{
    return read_seconds(member, value, false, err);
}

const struct option_type option_flag = { .parse = parse_flag };
const struct option_type option_text = { .parse = parse_text };
const struct option_type option_repeated = { parse_repeated, release_repeated, .adds_up = true };
const struct option_type option_list = { parse_list, release_list, .adds_up = true };
const struct option_type option_joined = { parse_joined, release_joined, .adds_up = true };
const struct option_type option_count = { .parse = parse_count };
const struct option_type option_seconds = { .parse = parse_seconds };
const struct option_type option_timeout = { .parse = parse_timeout };

bool option_takes_path(const struct option *option)
{
    return text_equal(option->value_name, "FILE") || text_equal(option->value_name, "DIR");
}
