/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The subnets of a fabric: the sets of switches that cables join. A host joins none. */
#ifndef LML_READ_FABRIC_SUBNETS_H
#define LML_READ_FABRIC_SUBNETS_H

#include "read/fabric/rail_units.h"

/* A subnet is known by its rank: 0 for the one whose units have the most hosts, and so on. Of two
 * with as many, the one with the lowest GUID comes first. */
struct subnets {
    int *of_switch;
    int *home_of_unit; /* the first of those that its rails are in */
    bool *is_mixed;    /* for each subnet: its units do not all have the same home */
};

/* Fill the zeroed subnets. */
void subnets_find(struct subnets *subnets, const struct physical_switches *switches,
                  const struct rail_units *units);

void subnets_release(struct subnets *subnets);

/* Whether the cables of a switch may join its unit to others. Those of a mixed subnet count only
 * for the units at home there, or hosts with no subnet in common could come under one root. */
bool subnets_let_join(const struct subnets *subnets, const struct rail_units *units, int sw);

#endif
