/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/selected_hosts.h"

void selected_hosts_find(const struct netswitch *sw, const struct selection *selection,
                         struct ints *hosts)
{
    hosts->n = 0;
    for (int i = 0; i < sw->hosts.n; i++) {
        if (selection->has_node[sw->hosts.v[i]])
            vec_push(hosts, sw->hosts.v[i]);
    }
}

bool selected_hosts_exist(const struct netswitch *sw, const struct selection *selection)
{
    for (int i = 0; i < sw->hosts.n; i++) {
        if (selection->has_node[sw->hosts.v[i]])
            return true;
    }
    return false;
}
