/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tree that Slurm wants, as it is derived from the physical switches: each host is on one
 * leaf, and each switch has at most one parent. Unconnected fabrics have a root each. */
#ifndef LML_READ_FABRIC_SWITCH_TREE_H
#define LML_READ_FABRIC_SWITCH_TREE_H

#include "read/fabric/switch_graph.h"
#include "read/fabric/switch_names.h"
#include "util/notes.h"

struct tree_switch {
    const char *name;
    int named_after;      /* a physical switch, which gives the description and the GUID */
    struct ints hosts;    /* of a leaf; numbered as in struct fabric_hosts */
    struct ints children; /* of a switch that is no leaf; indices into the tree */
};

/* Children come before their parents. A zeroed tree is empty. */
struct switch_tree VEC_OF(struct tree_switch);

/* Give each host one leaf of the empty tree: step 4 of the tree rule in doc/fabric.md. Warns if a
 * leaf takes hosts that other leaves would tell apart. */
void switch_tree_add_leaves(struct switch_tree *tree, const struct switch_graph *graph,
                            struct switch_names *names, struct notes *warnings);

/* Add parents to a tree that has only its leaves: steps 5 and 6. */
void switch_tree_add_parents(struct switch_tree *tree, const struct switch_graph *graph,
                             struct switch_names *names);

#endif
