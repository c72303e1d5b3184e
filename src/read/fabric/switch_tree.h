/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tree that Slurm wants, as it is derived from the physical switches: each host is on one
 * leaf, and each switch has at most one parent. Unconnected fabrics have a root each. */
#ifndef LML_READ_FABRIC_SWITCH_TREE_H
#define LML_READ_FABRIC_SWITCH_TREE_H

#include "util/vec.h"

struct tree_switch {
    const char *name;
    int named_after;      /* a physical switch, whose description and GUID it shows */
    struct ints hosts;    /* of a leaf; numbered as in struct fabric_hosts */
    struct ints children; /* of any other; indices into the tree */
};

/* Children come before their parents. A zeroed one is empty. */
struct switch_tree VEC_OF(struct tree_switch);

void switch_tree_release(struct switch_tree *tree);

#endif
