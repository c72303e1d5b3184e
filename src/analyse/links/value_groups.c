/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/links/value_groups.h"

#include <limits.h>

#include "util/text.h"

void value_groups_add(struct value_groups *groups, struct group_key key, int value, int item)
{
    vec_push(groups, (struct grouped_value){ key, value, item });
}

static int compare_values(const void *a, const void *b)
{
    const struct grouped_value *x = a, *y = b;

    if (x->key.first != y->key.first)
        return ORDER(x->key.first, y->key.first);
    if (x->key.second != y->key.second)
        return ORDER(x->key.second, y->key.second);
    return x->value != y->value ? ORDER(x->value, y->value) : ORDER(x->item, y->item);
}

void value_groups_sort(struct value_groups *groups)
{
    vec_sort(groups, compare_values);
}

static int count_before(struct value_group sorted, struct grouped_value bound)
{
    int low = 0, high = sorted.n;

    while (low < high) {
        int middle = low + (high - low) / 2;

        if (compare_values(&sorted.v[middle], &bound) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The members with this key whose values are from lowest to highest, inclusive. */
static struct value_group part_of(struct value_group sorted, struct group_key key, int lowest,
                                  int highest)
{
    int first = count_before(sorted, (struct grouped_value){ key, lowest, INT_MIN });
    int count = count_before(sorted, (struct grouped_value){ key, highest, INT_MAX }) - first;

    return (struct value_group){ count > 0 ? sorted.v + first : NULL, count };
}

struct value_group value_groups_find(const struct value_groups *groups, struct group_key key)
{
    return part_of((struct value_group){ groups->v, groups->n }, key, INT_MIN, INT_MAX);
}

struct value_group value_group_above(struct value_group group, int value)
{
    return group.n == 0 ? group : part_of(group, group.v[0].key, value + 1, INT_MAX);
}

struct value_group value_group_equal(struct value_group group, int value)
{
    return group.n == 0 ? group : part_of(group, group.v[0].key, value, value);
}

const struct grouped_value *value_group_usual(struct value_group group)
{
    return &group.v[group.n == 2 ? 1 : (group.n - 1) / 2];
}

int name_patterns_number(struct name_patterns *patterns, const char *host, const char *adapter)
{
    struct strbuf *pattern = &patterns->scratch;

    strbuf_truncate(pattern, 0);
    for (const char *at = text_or(host, ""); *at; at++) {
        if (!text_is_digit(*at))
            strbuf_putc(pattern, *at);
    }
    strbuf_putc(pattern, ' ');
    strbuf_puts(pattern, text_or(adapter, ""));
    return strtab_add(&patterns->table, pattern->data);
}

void name_patterns_release(struct name_patterns *patterns)
{
    strtab_release(&patterns->table);
    strbuf_release(&patterns->scratch);
}
