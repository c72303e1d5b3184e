/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches above the leaves: steps 4 and 5 of the tree rule in doc/topology.md. */
#ifndef LML_READ_FABRIC_TREE_PARENTS_H
#define LML_READ_FABRIC_TREE_PARENTS_H

#include "read/fabric/physical_switches.h"
#include "read/fabric/switch_levels.h"
#include "read/fabric/switch_names.h"
#include "read/fabric/switch_tree.h"

/* Add parents to a tree that has only its leaves. */
void tree_parents_add(struct switch_tree *tree, const struct physical_switches *switches,
                      const struct switch_levels *levels, struct switch_names *names);

#endif
