/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nodes, leaves and cables that need an administrator. Nodes that are powered down or reserved are
 * no problem. */
#ifndef LML_ANALYSE_USAGE_PROBLEMS_H
#define LML_ANALYSE_USAGE_PROBLEMS_H

#include "analyse/links/links.h"
#include "model/filter.h"

/* Nodes of one leaf that are out of service in the same way, for the same reason. */
struct outage {
    int leaf; /* -1 for nodes on no switch */
    enum node_condition condition;
    const char *reason, *user;
    struct moment since; /* the earliest of the nodes' times */
    struct ints nodes;
};

/* A leaf with more than half of its nodes down, which suggests a fault of the switch. */
struct failing_leaf {
    int leaf;
    int down_count, node_count; /* neither counts nodes that are powered down */
};

struct problems {
    struct VEC_OF(struct outage) outages; /* sorted by leaf, and then by first node */
    struct VEC_OF(struct failing_leaf) failing_leaves;
    struct ints unconnected; /* nodes on no switch, where there are switches */
    struct link_problems links;
};

/* Whether the node is down, drained or draining. */
bool problems_has_outage(const struct node *node);

/* Fill the zeroed problems with what affects the selected nodes. The result borrows from snap. */
void problems_find(struct problems *problems, const struct snapshot *snap,
                   const struct selection *selection);
bool problems_exist(const struct problems *problems);
void problems_release(struct problems *problems);

#endif
