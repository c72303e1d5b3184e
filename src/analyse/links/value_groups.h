/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Numbers in groups, for finding the exception among things that ought to be alike. For example,
 * the cables between the same two switches are a group, and the value of each is its rate. */
#ifndef LML_ANALYSE_LINKS_VALUE_GROUPS_H
#define LML_ANALYSE_LINKS_VALUE_GROUPS_H

#include "util/strbuf.h"
#include "util/strtab.h"

/* Two values are in one group if both numbers of their keys are equal. */
struct group_key {
    int first, second;
};

struct grouped_value {
    struct group_key key;
    int value;
    int item; /* the index of the cable, switch or node that has the value */
};

/* Add all values, sort them, and then find groups. Release with free(groups.v). */
struct value_groups VEC_OF(struct grouped_value);

/* One group or a part of one, in rising order of value. */
struct value_group ARRAY_OF(struct grouped_value);

void value_groups_add(struct value_groups *groups, struct group_key key, int value, int item);
void value_groups_sort(struct value_groups *groups);
struct value_group value_groups_find(const struct value_groups *groups, struct group_key key);

/* The members of the group that are above the value, and the members that equal it. */
struct value_group value_group_above(struct value_group group, int value);
struct value_group value_group_equal(struct value_group group, int value);

/* A member with the highest value that more than half of the group reach: 2 in 1,2,2,4. In a group
 * of only two, the higher member. The group must not be empty. */
const struct grouped_value *value_group_usual(struct value_group group);

/* The patterns that have been given a number. A zeroed table is empty. */
struct name_patterns {
    struct strtab table;
    struct strbuf scratch;
};

/* A number for use in a key. Hosts get the same number if their names differ only in digits, as
 * gpu01 and gpu17 do, and the adapter's name is the same. Either name may be NULL. */
int name_patterns_number(struct name_patterns *patterns, const char *host, const char *adapter);
void name_patterns_release(struct name_patterns *patterns);

#endif
