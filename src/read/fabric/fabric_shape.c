/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/fabric_shape.h"

void fabric_shape_find(struct fabric_shape *shape, const struct fabric *fabric,
                       const struct fabric_hosts *hosts, struct switch_names *names)
{
    shape->host_count = fabric_hosts_count(hosts);
    physical_switches_build(&shape->switches, fabric, hosts, names);
    switch_levels_assign(&shape->levels, &shape->switches);
    rail_units_find(&shape->units, &shape->switches, &shape->levels, shape->host_count);
    subnets_find(&shape->subnets, &shape->switches, &shape->units);
}

void fabric_shape_release(struct fabric_shape *shape)
{
    subnets_release(&shape->subnets);
    rail_units_release(&shape->units);
    switch_levels_release(&shape->levels);
    physical_switches_release(&shape->switches);
}
