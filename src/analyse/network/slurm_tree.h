/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches as a topology.conf can have them: each has nodes or children, and not neither. */
#ifndef LML_ANALYSE_NETWORK_SLURM_TREE_H
#define LML_ANALYSE_NETWORK_SLURM_TREE_H

#include "model/snapshot.h"

struct slurm_tree_switch {
    const char *name;
    const struct netswitch *source;
    const char *nodes, *children; /* host lists; one is NULL */
    int level, first_node;
};

/* A zeroed one is empty. */
struct slurm_tree {
    struct VEC_OF(struct slurm_tree_switch) list; /* by level, then by first host */
    struct names left_out;                        /* the switches and chips that are not in it */
    int hosts, roots;
    struct strtab strings;
};

/* chosen says for each node whether to keep it. */
void slurm_tree_fill(struct slurm_tree *outline, const struct snapshot *snap, const bool *chosen);
void slurm_tree_release(struct slurm_tree *outline);

/* The host list of the chosen nodes that are cabled to sw, in out; NULL if there are none. */
const char *slurm_tree_hosts(const struct snapshot *snap, const struct netswitch *sw,
                             const bool *chosen, struct strbuf *out);

#endif
