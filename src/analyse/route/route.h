/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The trees along which Slurm forwards a message to nodes, and along which nodes report back.
 *
 * A sender cuts its list of hosts into sublists. The first host of each sublist gets the message,
 * and is in turn the sender for the rest of that sublist. How the list is cut depends on Slurm's
 * release and settings. */
#ifndef LML_ANALYSE_ROUTE_ROUTE_H
#define LML_ANALYSE_ROUTE_ROUTE_H

#include "model/snapshot.h"

enum route_cut {
    ROUTE_CUT_GREEDY, /* up to 24.05: each sublist is filled in turn */
    ROUTE_CUT_EVEN,   /* from 24.11: the sizes of sublists differ by at most one host */
    ROUTE_CUT_REVERSE /* the fixed tree along which nodes report that a job step has completed */
};

struct route_rules {
    enum route_cut cut;
    int width;               /* TreeWidth */
    bool by_switch;          /* RouteTree */
    bool by_partition;       /* RoutePart, which only the first sender follows */
    bool first_cut_by_width; /* the first sender does not follow RouteTree */
    bool cuts_partitions;    /* by width, from 24.11; before, a partition is one sublist */

    /* From 26.05.2, a leaf that no switch joins to the other hosts is one sublist. Before, the
     * sender reaches each host of such a leaf directly. */
    bool lone_leaf_forwards;
};

/* What a user asks for in place of the cluster's own settings. Zero changes nothing. */
struct route_overrides {
    int64_t width;       /* 0 for the cluster's TreeWidth */
    const char *version; /* NULL for the cluster's release or, if that is unknown, the newest */
    bool by_switch;
    bool from_client; /* the first sender is srun, and not the controller */
    bool reverse;
};

/* A node's rank is its position in nodes. A parent has a lower rank than its children. */
struct route {
    struct route_rules rules;
    struct ints nodes; /* in Slurm's order */
    int *parents;      /* for each rank, the parent's rank; -1 for the first sender */
    int depth;         /* 1 if the first sender reaches every node directly */
};

/* Fill the zeroed route with the tree over the nodes. Returns -1 and fills err if overrides has a
 * malformed version, or asks for routing by switch in a snapshot without switches. */
int route_plan(struct route *route, const struct snapshot *snap, const struct ints *nodes,
               const struct route_overrides *overrides, struct error *err);
void route_release(struct route *route);

/* The nodes that have children, in natural order. The caller frees the vector. */
struct ints route_inner_nodes(const struct route *route);

/* For each rank, how many nodes are below that rank. The caller frees the array. */
int *route_count_below(const struct route *route);

/* Two steps of route_plan(): */

/* Sort node indices as Slurm sorts hosts. That is natural order unless case or padding is mixed: Z1
 * n1 n2 n9 n10 n01 n09 n001. */
void route_sort_nodes(const struct snapshot *snap, struct ints *nodes);

/* Fill route->parents, given the rules and the sorted nodes. Not for ROUTE_CUT_REVERSE. */
void route_forward(struct route *route, const struct snapshot *snap);

#endif
