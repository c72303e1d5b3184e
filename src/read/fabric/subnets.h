/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The subnets of a fabric: the sets of switches that cables join. A host joins none. */
#ifndef LML_READ_FABRIC_SUBNETS_H
#define LML_READ_FABRIC_SUBNETS_H

#include "read/fabric/physical_switches.h"

/* For each switch, the rank of its subnet: 0 for the one with the most hosts, and so on. Of two
 * with as many, the one with the lowest GUID comes first. The caller frees the array. */
int *subnets_rank(const struct physical_switches *switches);

#endif
