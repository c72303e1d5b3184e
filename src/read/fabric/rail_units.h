/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Leaves that serve the same hosts, one on each rail, are one unit: step 3 of the tree rule in
 * doc/fabric.md. Any other physical switch is a unit by itself. */
#ifndef LML_READ_FABRIC_RAIL_UNITS_H
#define LML_READ_FABRIC_RAIL_UNITS_H

#include "read/fabric/physical_switches.h"
#include "read/fabric/switch_levels.h"

struct rail_unit {
    struct ints switches; /* in order of GUID */
    struct ints hosts;    /* of any of them, in rising order */
};

/* A leaf that reaches the hosts of two others with no host in common, as a storage switch does.
 * It is no rail of either. All three are physical switches. */
struct straddle {
    int wide, narrow[2];
};

struct rail_units {
    struct VEC_OF(struct rail_unit) list; /* in order of their first switches */
    int *of_switch;
    struct VEC_OF(struct straddle) straddles;
};

/* Fill the zeroed units. The hosts are numbered below host_count. */
void rail_units_find(struct rail_units *units, const struct physical_switches *switches,
                     const struct switch_levels *levels, int host_count);

void rail_units_release(struct rail_units *units);

#endif
