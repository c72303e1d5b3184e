/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is plugged into each physical switch. */
#ifndef LML_ANALYSE_LINKS_SWITCH_CABLES_H
#define LML_ANALYSE_LINKS_SWITCH_CABLES_H

#include "model/snapshot.h"

/* The lists are of indices into the snapshot's cables, in rising order. */
struct switch_cables {
    struct ints to_adapters; /* of any host, be it a node or not */
    struct ints to_leaves, to_spines;
    bool is_leaf;  /* it has adapters, and not just the few strays that a spine may have */
    int tree_leaf; /* the leaf of the network that has most of its nodes; -1 if it has none */
};

/* One for each physical switch. The second call accepts NULL. */
struct switch_cables *switch_cables_find(const struct snapshot *snap);
void switch_cables_destroy(struct switch_cables *switches, const struct snapshot *snap);

/* Of a cable with an end on the physical switch sw: that end, and the other. */
const struct cable_end *switch_cables_near_end(const struct cable *cable, int sw);
const struct cable_end *switch_cables_far_end(const struct cable *cable, int sw);

/* A leaf's way to other hosts: its cables to spines, or without those, to other leaves. */
const struct ints *switch_cables_uplinks(const struct switch_cables *sw);

/* What these cables carry together; NONE if the rate of one is unknown. */
int64_t switch_cables_mbps(const struct snapshot *snap, const struct ints *cables);

/* What a leaf's adapters carry, divided by what its uplinks do; 0 if a rate is unknown, or it has
 * no uplink. */
double switch_cables_oversubscription(const struct snapshot *snap,
                                      const struct switch_cables *leaf);

#endif
