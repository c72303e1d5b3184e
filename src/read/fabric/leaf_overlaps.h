/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which leaves have hosts in common. */
#ifndef LML_READ_FABRIC_LEAF_OVERLAPS_H
#define LML_READ_FABRIC_LEAF_OVERLAPS_H

#include "read/fabric/physical_switches.h"
#include "read/fabric/switch_levels.h"

struct overlap {
    int leaf;   /* the other one */
    int shared; /* how many hosts are on both */
};

struct overlaps VEC_OF(struct overlap);

/* For each physical switch that is a leaf, its overlaps in rising order of the other leaf. The
 * hosts are numbered below host_count. One on more than MAX_RAILS leaves does not count. */
struct overlaps *leaf_overlaps_find(const struct physical_switches *switches,
                                    const struct switch_levels *levels, int host_count);

void leaf_overlaps_destroy(struct overlaps *overlaps, int switch_count);

bool leaf_overlaps_include(const struct overlaps *overlaps, int leaf);

#endif
