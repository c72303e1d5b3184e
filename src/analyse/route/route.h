/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The trees along which Slurm passes messages to nodes, and reports back from them. */
#ifndef LML_ANALYSE_ROUTE_ROUTE_H
#define LML_ANALYSE_ROUTE_ROUTE_H

#include "analyse/route/route_rules.h"

/* A node's rank is its position in nodes. A parent has a lower rank than its children. */
struct route {
    struct route_rules rules;
    struct ints nodes; /* in Slurm's order */
    int *parents;      /* for each rank, that of its parent; -1 for the sender, which is no node */
    int depth;         /* 1 if the sender reaches every node directly */
};

/* Fill the zeroed route with the tree over these nodes. Fails as route_rules_choose() does. */
int route_plan(struct route *route, const struct snapshot *snap, const struct ints *nodes,
               const struct route_overrides *overrides, struct error *err);

/* The nodes that have children, in natural order. The caller frees the vector. */
struct ints route_inner_nodes(const struct route *route);

/* For each rank, how many nodes are below it. The caller frees the array. */
int *route_count_below(const struct route *route);

void route_release(struct route *route);

#endif
