/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which group each node is in, by --group-by. */
#include "analyse/layout/display.h"

#include <fnmatch.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_PATTERN_LEN = 200
};

enum grouping {
    BY_NAME,
    BY_PATTERN,
    BY_FEATURE,
    BY_PARTITION
};

struct rule {
    enum grouping grouping;
    const char *glob;
    regex_t regex; /* only BY_PATTERN */
};

/* A snapshot may bring the expression, and regcomp() takes gigabytes for nested counts and hours
 * for back references. Neither is of use on a host name. */
static bool is_cheap(const char *pattern)
{
    for (const char *at = pattern; *at; at++) {
        bool is_back_reference = at[0] == '\\' && text_is_digit(at[1]);
        bool counts_more_than_a_character = at[1] == '{' && strchr(")}*+?", at[0]);
        bool is_large_count = strchr("{,", at[0]) && strspn(at + 1, "0123456789") > 2;

        if (is_back_reference || counts_more_than_a_character || is_large_count)
            return false;
    }
    return strlen(pattern) <= MAX_PATTERN_LEN;
}

static int compile(regex_t *regex, const char *pattern, struct error *err)
{
    char why[128];
    int code;

    if (!is_cheap(pattern))
        return error_set(err,
                         "\"%.80s\" is too costly; it may have no back reference, and {N} only for "
                         "one character and below 100",
                         pattern);
    code = regcomp(regex, pattern, REG_EXTENDED);
    if (code == 0)
        return 0;
    regerror(code, regex, why, sizeof why);
    return error_set(err, "\"%.80s\": %s", pattern, why);
}

static int rule_parse(struct rule *rule, const char *text, struct error *err)
{
    const char *pattern = text_after(text, "name:");

    rule->glob = text_after(text, "feature:");
    if (pattern && *pattern) {
        rule->grouping = BY_PATTERN;
        return compile(&rule->regex, pattern, err);
    }
    if (rule->glob && *rule->glob)
        rule->grouping = BY_FEATURE;
    else if (text_equal(text, "name"))
        rule->grouping = BY_NAME;
    else if (text_equal(text, "partition"))
        rule->grouping = BY_PARTITION;
    else
        return error_set(
            err,
            "\"%.80s\" is none of name, name:REGEX, feature:GLOB, partition and " GROUP_BY_SWITCH,
            text);
    return 0;
}

static void rule_release(struct rule *rule)
{
    if (rule->grouping == BY_PATTERN)
        regfree(&rule->regex);
}

int groups_check(const char *group_by, struct error *err)
{
    struct rule rule;

    if (text_equal(group_by, GROUP_BY_SWITCH))
        return 0;
    if (rule_parse(&rule, group_by, err) < 0)
        return -1;
    rule_release(&rule);
    return 0;
}

static void add_name_less_last_number(struct strbuf *group, const char *name)
{
    size_t end = strlen(name), start;

    while (end > 0 && !text_is_digit(name[end - 1]))
        end--;
    for (start = end; start > 0 && text_is_digit(name[start - 1]);)
        start--;
    strbuf_add(group, name, start);
    strbuf_puts(group, name + end);
}

/* Append the first capture, or the whole match if the expression has no capture. */
static void add_capture(struct strbuf *group, const regex_t *regex, const char *name)
{
    regmatch_t matches[2];
    const regmatch_t *match = &matches[regex->re_nsub > 0 ? 1 : 0];

    if (regexec(regex, name, ARRAY_LEN(matches), matches, 0) == 0 && match->rm_so >= 0)
        strbuf_add(group, name + match->rm_so, (size_t)(match->rm_eo - match->rm_so));
}

static void add_first_feature(struct strbuf *group, const char *glob, const char *features)
{
    char *copy = xstrdup(text_or(features, ""));
    char *rest = copy;

    while (rest && group->len == 0) {
        const char *feature = strsep(&rest, ",");

        if (fnmatch(glob, feature, 0) == 0)
            strbuf_puts(group, feature);
    }
    free(copy);
}

/* Appends nothing for a node that is in no group. */
static void add_group_name(struct strbuf *group, const struct rule *rule, const struct node *node)
{
    switch (rule->grouping) {
    case BY_NAME:
        add_name_less_last_number(group, node->name);
        break;
    case BY_PATTERN:
        add_capture(group, &rule->regex, node->name);
        break;
    case BY_FEATURE:
        add_first_feature(group, rule->glob, node->features);
        break;
    case BY_PARTITION:
        strbuf_puts(group, text_or(node->partitions, ""));
        break;
    }
}

bool groups_find(struct groups *groups, const struct snapshot *snap)
{
    struct strbuf name = { 0 }, clean_name = { 0 };
    struct rule rule;
    struct error ignored;

    if (!snap->cluster.group_by || rule_parse(&rule, snap->cluster.group_by, &ignored) < 0)
        return false;
    groups->of_node = ints_filled(snap->nodes.n, -1);
    for (int i = 0; i < snap->nodes.n; i++) {
        strbuf_truncate(&name, 0);
        strbuf_truncate(&clean_name, 0);
        add_group_name(&name, &rule, &snap->nodes.v[i]);
        text_clean(&clean_name, strbuf_str(&name)); /* a capture may end within a character */
        if (clean_name.len > 0)
            groups->of_node[i] = strtab_add(&groups->names, clean_name.data);
    }
    strbuf_release(&name);
    strbuf_release(&clean_name);
    rule_release(&rule);
    return true;
}

void groups_release(struct groups *groups)
{
    strtab_release(&groups->names);
    free(groups->of_node);
}
