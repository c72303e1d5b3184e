/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/usage/problems.h"

#include <stdlib.h>

#include "analyse/links/links.h"
#include "analyse/network/spanning_tree.h"
#include "util/text.h"
#include "util/xalloc.h"

bool problems_has_outage(const struct node *node)
{
    return node->condition == NODE_DOWN || node->condition == NODE_DRAINED ||
           node->condition == NODE_DRAINING;
}

/* Add a node to its outage, which may be new. keys numbers the outages by leaf, condition, user and
 * reason. */
static void add_to_outage(struct problems *problems, struct strtab *keys,
                          const struct snapshot *snap, int index)
{
    const struct node *node = &snap->nodes.v[index];
    struct outage alone = {
        .leaf = spanning_tree_primary_leaf(&snap->network, index),
        .condition = node->condition,
        .reason = node->reason,
        .user = node->reason_user,
        .since = node->reason_time,
    };
    char *key = xasprintf("%d %d %s\n%s", alone.leaf, alone.condition, text_or(alone.user, ""),
                          text_or(alone.reason, ""));
    int number = strtab_add(keys, key);
    struct outage *outage;

    if (number == problems->outages.n)
        vec_push(&problems->outages, alone);
    outage = &problems->outages.v[number];
    if (moment_is_known(alone.since) &&
        (!moment_is_known(outage->since) || moment_minus(alone.since, outage->since) < 0))
        outage->since = alone.since;
    vec_push(&outage->nodes, index);
    free(key);
}

/* Outages of nodes on no switch come last, as -1 is the highest unsigned number. */
static int compare_outages(const void *a, const void *b)
{
    const struct outage *x = a, *y = b;

    if (x->leaf != y->leaf)
        return ORDER((unsigned)x->leaf, (unsigned)y->leaf);
    return ORDER(x->nodes.v[0], y->nodes.v[0]);
}

static void check_nodes(struct problems *problems, const struct snapshot *snap,
                        const struct ints *nodes)
{
    struct strtab keys = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        const struct node *node = &snap->nodes.v[nodes->v[i]];
        bool has_no_switch = !network_has_blocks(&snap->network) && snap->network.switches.n > 0 &&
                             snap->network.uplinks[nodes->v[i]].n == 0;

        if (problems_has_outage(node))
            add_to_outage(problems, &keys, snap, nodes->v[i]);
        if (has_no_switch && node->condition != NODE_OFF)
            vec_push(&problems->unconnected, nodes->v[i]);
    }
    vec_sort(&problems->outages, compare_outages);
    strtab_release(&keys);
}

/* A single node that is down is no evidence against its switch. */
static void check_leaf(struct problems *problems, const struct snapshot *snap, int leaf)
{
    const struct ints *hosts = &snap->network.switches.v[leaf].hosts;
    struct failing_leaf failing = { .leaf = leaf };

    for (int i = 0; i < hosts->n; i++) {
        enum node_condition condition = snap->nodes.v[hosts->v[i]].condition;

        failing.node_count += condition != NODE_OFF;
        failing.down_count += condition == NODE_DOWN;
    }
    if (failing.down_count > 1 && 2 * failing.down_count > failing.node_count)
        vec_push(&problems->failing_leaves, failing);
}

static bool concerns_selection(const struct link_problem *problem, const struct snapshot *snap,
                               const struct selection *selection)
{
    const struct cable_end *first = &problem->ends[0];
    int node = cable_end_is_switch(first) ? -1 : snapshot_find(snap, KIND_NODE, first->name);
    struct ints below = { 0 };
    bool is_above_selection;

    if (selection->nodes.n == snap->nodes.n)
        return true;
    if (node >= 0)
        return selection->has_node[node];
    if (problem->leaf >= 0)
        return ints_any_marked(&snap->network.switches.v[problem->leaf].hosts, selection->has_node);
    link_problem_nodes_below(problem, snap, &below);
    is_above_selection = ints_any_marked(&below, selection->has_node);
    free(below.v);
    return is_above_selection;
}

static void check_links(struct link_problems *links, const struct snapshot *snap,
                        const struct selection *selection)
{
    int kept = 0;

    link_check(links, snap);
    for (int i = 0; i < links->list.n; i++) {
        if (concerns_selection(&links->list.v[i], snap, selection))
            links->list.v[kept++] = links->list.v[i];
    }
    links->list.n = kept;
}

void problems_find(struct problems *problems, const struct snapshot *snap,
                   const struct selection *selection)
{
    check_nodes(problems, snap, &selection->nodes);
    for (int i = 0; i < snap->network.switches.n; i++) {
        if (ints_any_marked(&snap->network.switches.v[i].hosts, selection->has_node))
            check_leaf(problems, snap, i);
    }
    check_links(&problems->links, snap, selection);
}

bool problems_exist(const struct problems *problems)
{
    if (problems->outages.n > 0 || problems->failing_leaves.n > 0)
        return true;
    return problems->unconnected.n > 0 || problems->links.list.n > 0;
}

void problems_release(struct problems *problems)
{
    for (int i = 0; i < problems->outages.n; i++)
        free(problems->outages.v[i].nodes.v);
    free(problems->outages.v);
    free(problems->failing_leaves.v);
    free(problems->unconnected.v);
    link_problems_release(&problems->links);
}
