/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What changed of a node that both snapshots have. */
#ifndef LML_ANALYSE_DIFF_DIFF_NODES_H
#define LML_ANALYSE_DIFF_DIFF_NODES_H

#include "analyse/diff/differ.h"

void diff_nodes(struct differ *differ, int old_index, int new_index);

#endif
