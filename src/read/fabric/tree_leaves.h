/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One leaf for each host, however many it is cabled to: step 4 of the tree rule in
 * doc/fabric.md. */
#ifndef LML_READ_FABRIC_TREE_LEAVES_H
#define LML_READ_FABRIC_TREE_LEAVES_H

#include "read/fabric/fabric_shape.h"
#include "read/fabric/switch_names.h"
#include "read/fabric/switch_tree.h"
#include "util/notes.h"

/* Add the leaves to the empty tree, and a warning if one swallows the hosts of others. */
void tree_leaves_add(struct switch_tree *tree, const struct fabric_shape *shape,
                     struct switch_names *names, struct notes *warnings);

#endif
