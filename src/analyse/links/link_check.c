/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/links/links.h"

void link_check(struct link_problems *problems, const struct snapshot *snap)
{
    struct switch_cables *switches;

    if (snap->cables.n == 0)
        return;
    switches = switch_cables_find(snap);
    slow_cables_find(problems, snap, switches);
    missing_uplinks_find(problems, snap, switches);
    missing_adapters_find(problems, snap, switches);
    switch_cables_destroy(switches, snap);
}
