/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "util/xalloc.h"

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

static void add_unseen(struct ints *switches, const struct ints *neighbours, bool *is_seen)
{
    for (int i = 0; i < neighbours->n; i++) {
        if (!is_seen[neighbours->v[i]])
            vec_push(switches, neighbours->v[i]);
        is_seen[neighbours->v[i]] = true;
    }
}

/* A fabric has no up and down. So go outwards from both ends, hop by hop, until there are nodes:
 * the lower end reaches its leaves first. */
void link_problem_nodes_below(const struct link_problem *problem, const struct snapshot *snap,
                              struct ints *nodes)
{
    struct ints switches = { 0 };
    bool *is_seen;

    nodes->n = 0;
    if (problem->leaf >= 0 || !problem->cable || !cable_joins_switches(problem->cable))
        return;
    is_seen = xcalloc((size_t)snap->fabric.switches.n, sizeof *is_seen);
    for (int end = 0; end < 2; end++) {
        vec_push(&switches, problem->ends[end].index);
        is_seen[problem->ends[end].index] = true;
    }
    for (int next = 0; next < switches.n && nodes->n == 0;) {
        for (int hop_end = switches.n; next < hop_end; next++) {
            const struct netswitch *sw = &snap->fabric.switches.v[switches.v[next]];

            ints_append(nodes, &sw->hosts);
            add_unseen(&switches, &sw->children, is_seen);
            add_unseen(&switches, &sw->parents, is_seen);
        }
    }
    ints_sort_unique(nodes);
    free(switches.v);
    free(is_seen);
}
