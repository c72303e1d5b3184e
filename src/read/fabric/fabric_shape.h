/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All that the tree of a fabric is derived from. */
#ifndef LML_READ_FABRIC_FABRIC_SHAPE_H
#define LML_READ_FABRIC_FABRIC_SHAPE_H

#include "read/fabric/physical_switches.h"
#include "read/fabric/rail_units.h"
#include "read/fabric/subnets.h"
#include "read/fabric/switch_levels.h"

struct fabric_shape {
    int host_count;
    struct physical_switches switches;
    struct switch_levels levels;
    struct rail_units units;
    struct subnets subnets;
};

/* Fill the zeroed shape. Its text is on loan from fabric and names. */
void fabric_shape_find(struct fabric_shape *shape, const struct fabric *fabric,
                       const struct fabric_hosts *hosts, struct switch_names *names);

void fabric_shape_release(struct fabric_shape *shape);

#endif
