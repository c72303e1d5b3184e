/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/links/links.h"

#include <stdlib.h>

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

void link_problems_release(struct link_problems *problems)
{
    free(problems->list.v);
    strtab_release(&problems->texts);
}
