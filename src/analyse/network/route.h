/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The trees along which Slurm passes messages to nodes, and reports back from them. */
#ifndef LML_ANALYSE_NETWORK_ROUTE_H
#define LML_ANALYSE_NETWORK_ROUTE_H

#include "model/snapshot.h"

struct route_rules {
    int width;
    bool even;         /* the cut of 24.11 and later; before, it was greedy */
    bool by_switch;    /* RouteTree */
    bool by_partition; /* RoutePart, for the first cut */
    bool first_cut_by_width;
    bool reverse; /* the tree of step completion, to which the others do not apply */
};

/* What a user has asked for in place of the cluster's own settings. */
struct route_overrides {
    int64_t width;       /* 0 for the cluster's */
    const char *version; /* NULL for the cluster's, and failing that the newest */
    bool by_switch, from_client, reverse;
};

struct route {
    struct route_rules rules;
    struct ints nodes; /* in Slurm's order */
    int *parents;      /* for each place in nodes, the place of its parent; -1 for the sender */
    int depth;
};

/* Fill the zeroed route. Returns -1 and fills err if the wishes make no sense. */
int route_plan(struct route *route, const struct snapshot *snap, const struct ints *nodes,
               const struct route_overrides *overrides, struct error *err);

/* The nodes that have children, in natural order. The caller frees the vector. */
struct ints route_inner_nodes(const struct route *route);

void route_release(struct route *route);

#endif
