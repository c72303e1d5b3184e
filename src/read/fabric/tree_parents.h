/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches above the leaves: steps 5 and 6 of the tree rule in doc/fabric.md. */
#ifndef LML_READ_FABRIC_TREE_PARENTS_H
#define LML_READ_FABRIC_TREE_PARENTS_H

#include "read/fabric/fabric_shape.h"
#include "read/fabric/switch_names.h"
#include "read/fabric/switch_tree.h"

/* Add parents to a tree that has only its leaves. */
void tree_parents_add(struct switch_tree *tree, const struct fabric_shape *shape,
                      struct switch_names *names);

#endif
