/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which physical switches are leaves, and how far the others are from them: steps 1 and 2 of the
 * tree rule in doc/fabric.md. */
#ifndef LML_READ_FABRIC_SWITCH_LEVELS_H
#define LML_READ_FABRIC_SWITCH_LEVELS_H

#include "read/fabric/physical_switches.h"

struct switch_levels {
    int *of_switch; /* 0 for a leaf, else its hops from the nearest; -1 if no cables lead to one */
    struct VEC_OF(struct ints) members; /* the switches of each level; none if there is no leaf */
};

/* Fill the zeroed levels. */
void switch_levels_assign(struct switch_levels *levels, const struct physical_switches *switches);

void switch_levels_release(struct switch_levels *levels);

#endif
