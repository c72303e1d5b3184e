/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/cable_records.h"

static struct cable_end end_at(struct fabric_port port, const struct physical_switches *switches,
                               const struct fabric_hosts *hosts)
{
    const struct adapter *adapter = &hosts->adapters[port.device];
    int sw = switches->of_device[port.device];

    if (sw >= 0)
        return (struct cable_end){ .name = switches->v[sw].name, .port = port.number };
    return (struct cable_end){ .name = adapter->host_name,
                               .adapter = adapter->name,
                               .port = port.number };
}

void cable_records_add(struct builder *builder, const struct fabric *fabric,
                       const struct physical_switches *switches, const struct fabric_hosts *hosts)
{
    for (int i = 0; i < fabric->cables.n; i++) {
        const struct fabric_port *ports = fabric->cables.v[i].ends;
        struct cable cable = { .rate = fabric->cables.v[i].rate };

        if (hosts->adapters[ports[0].device].is_ignored ||
            hosts->adapters[ports[1].device].is_ignored)
            continue;
        cable.ends[0] = end_at(ports[0], switches, hosts);
        cable.ends[1] = end_at(ports[1], switches, hosts);
        builder_add_cable(builder, &cable);
    }
}
