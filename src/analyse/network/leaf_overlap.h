/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How few leaves could hold a number of nodes where leaves share hosts, so that their sizes cannot
 * just be added. */
#ifndef LML_ANALYSE_NETWORK_LEAF_OVERLAP_H
#define LML_ANALYSE_NETWORK_LEAF_OVERLAP_H

#include "model/snapshot.h"

/* The fewest of the leaves that have node_count nodes of a partition; for NULL, of any. enough is a
 * number that is known to suffice. Where the search would take long, this is the fewest that it
 * found. */
int leaf_overlap_fewest(const struct snapshot *snap, const struct ints *leaves,
                        const char *partition, int node_count, int enough);

#endif
