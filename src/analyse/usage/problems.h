/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an administrator should see to. Nodes that are powered down or reserved are no problem. */
#ifndef LML_ANALYSE_USAGE_PROBLEMS_H
#define LML_ANALYSE_USAGE_PROBLEMS_H

#include "analyse/links/links.h"
#include "model/filter.h"

/* Nodes of one leaf that are out of service in the same way, for the same reason. */
struct outage {
    int leaf; /* -1 for none */
    enum node_condition condition;
    const char *reason, *user;
    struct moment since; /* the earliest */
    struct ints nodes;
};

/* One with more than half of its nodes down, which points to the switch. */
struct failing_leaf {
    int leaf;
    int down_count, node_count; /* without those that are powered down */
};

/* A zeroed one is empty. It borrows from its snapshot. */
struct problems {
    struct VEC_OF(struct outage) outages; /* by leaf, and then by their first nodes */
    struct VEC_OF(struct failing_leaf) failing_leaves;
    struct ints unconnected; /* nodes on no switch, where there are switches */
    struct link_problems links;
};

/* Those that touch the chosen nodes. */
void problems_find(struct problems *problems, const struct snapshot *snap,
                   const struct selection *selection);
bool problems_exist(const struct problems *problems);
void problems_release(struct problems *problems);

#endif
