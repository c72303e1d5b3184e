/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Boxes of nodes by --group-by, to be shown in place of switches. They say nothing of cables. */
#ifndef LML_ANALYSE_LAYOUT_GROUPS_H
#define LML_ANALYSE_LAYOUT_GROUPS_H

#include "model/snapshot.h"

/* Returns -1 and fills err unless it is "name", "name:REGEX", "feature:GLOB", "partition" or
 * GROUP_BY_SWITCH. */
int groups_check(const char *group_by, struct error *err);

struct groups {
    struct strtab names; /* in the order of their first nodes */
    int *of_node;        /* -1 for one that is in none */
};

/* Fill the zeroed groups as the snapshot says. Returns false if it says nothing valid. */
bool groups_find(struct groups *groups, const struct snapshot *snap);
void groups_release(struct groups *groups);

#endif
