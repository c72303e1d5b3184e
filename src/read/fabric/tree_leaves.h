/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One leaf for each host, however many it is cabled to: step 3 of the tree rule in
 * doc/topology.md. */
#ifndef LML_READ_FABRIC_TREE_LEAVES_H
#define LML_READ_FABRIC_TREE_LEAVES_H

#include "read/fabric/physical_switches.h"
#include "read/fabric/switch_levels.h"
#include "read/fabric/switch_names.h"
#include "read/fabric/switch_tree.h"

/* Add the leaves to the empty tree. The hosts are numbered below host_count. */
void tree_leaves_add(struct switch_tree *tree, const struct physical_switches *switches,
                     const struct switch_levels *levels, int host_count,
                     struct switch_names *names);

#endif
