/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches as a topology.conf can have them: each has either nodes or child switches. */
#ifndef LML_ANALYSE_TOPOLOGY_SLURM_TREE_H
#define LML_ANALYSE_TOPOLOGY_SLURM_TREE_H

#include "model/filter.h"

/* One line of a topology.conf. */
struct slurm_tree_switch {
    const char *name;
    const struct netswitch *source; /* one that has both hosts and children gives two lines */
    const char *nodes, *children;   /* host lists; one is NULL */
    int level;
    int first_node; /* the lowest index of a node under it */
};

/* A zeroed one is empty. It borrows the snapshot. */
struct slurm_tree {
    struct VEC_OF(struct slurm_tree_switch) switches; /* by level, then by first node */
    struct names left_out; /* the switches, physical ones too, that are not among those */
    int root_count;
    struct strtab strings; /* private */
};

/* Fill the zeroed tree with the switches that have selected nodes under them. */
void slurm_tree_fill(struct slurm_tree *tree, const struct snapshot *snap,
                     const struct selection *selection);
void slurm_tree_release(struct slurm_tree *tree);

/* Append the names of switches as a host list, but without ranges if any has a GUID. A range would
 * cut that in two, and then nobody could search for it. */
void slurm_tree_format_switches(struct strbuf *out, const struct names *names);

#endif
