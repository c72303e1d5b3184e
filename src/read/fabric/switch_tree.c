/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/switch_tree.h"

#include <stdlib.h>

void switch_tree_release(struct switch_tree *tree)
{
    for (int i = 0; i < tree->n; i++) {
        free(tree->v[i].hosts.v);
        free(tree->v[i].children.v);
    }
    free(tree->v);
}
