/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/graph.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

void graph_release(struct netswitches *switches)
{
    for (int i = 0; i < switches->n; i++) {
        free(switches->v[i].hosts.v);
        free(switches->v[i].children.v);
        free(switches->v[i].parents.v);
    }
    free(switches->v);
    *switches = (struct netswitches){ 0 };
}

static int fail_at(const struct netswitch *sw, struct error *err)
{
    return error_at(err, "%s: switch \"%s\"", text_or(sw->origin, "topology"), sw->name);
}

static int link_children(struct snapshot *snap, enum kind kind, struct netswitches *all,
                         struct error *err)
{
    for (int i = 0; i < all->n; i++) {
        struct netswitch *sw = &all->v[i];
        struct hostlist_walk walk;

        hostlist_begin(&walk, sw->switches);
        for (const char *name; (name = hostlist_next(&walk));) {
            int child = snapshot_find(snap, kind, name);

            if (child < 0) {
                error_format(err, "its child \"%s\" is undefined", name);
                return fail_at(sw, err);
            }
            vec_push(&sw->children, child);
        }
        ints_sort_unique(&sw->children);
        sw->switches = snapshot_intern_list(snap, kind, &sw->children);
        for (int c = 0; c < sw->children.n; c++)
            vec_push(&all->v[sw->children.v[c]].parents, i);
    }
    return 0;
}

static void link_hosts(const struct snapshot *snap, struct netswitches *all,
                       struct strtab *strangers)
{
    for (int i = 0; i < all->n; i++) {
        struct hostlist_walk walk;

        hostlist_begin(&walk, all->v[i].nodes);
        for (const char *name; (name = hostlist_next(&walk));) {
            int node = snapshot_find(snap, KIND_NODE, name);

            if (node >= 0)
                vec_push(&all->v[i].hosts, node);
            else if (strangers->strings.n < MAX_NODES)
                strtab_add(strangers, name);
        }
        ints_sort_unique(&all->v[i].hosts);
    }
}

/* Every switch left waiting has a child that is too. Following those must end in a cycle. */
static int report_cycle(const struct netswitches *all, const int *waiting, struct error *err)
{
    int *next = ints_filled(all->n, -1), at = 0;

    while (waiting[at] == 0)
        at++;
    for (; next[at] < 0; at = next[at]) {
        const int *child = all->v[at].children.v;

        while (waiting[*child] == 0)
            child++;
        next[at] = *child;
    }
    error_format(err, "a cycle leads back to it through its child \"%s\"", all->v[next[at]].name);
    free(next);
    return fail_at(&all->v[at], err);
}

static int assign_levels(struct netswitches *all, struct error *err)
{
    int *waiting = ints_filled(all->n, 0), rc = 0;
    struct ints ready = { 0 };

    for (int i = 0; i < all->n; i++) {
        waiting[i] = all->v[i].children.n;
        if (waiting[i] == 0)
            vec_push(&ready, i);
    }
    for (int i = 0; i < ready.n && rc == 0; i++) {
        const struct netswitch *sw = &all->v[ready.v[i]];

        if (sw->level >= MAX_SWITCH_LEVELS) {
            error_format(err, "over the limit of %d levels of switches", MAX_SWITCH_LEVELS);
            rc = fail_at(sw, err);
        }
        for (int p = 0; p < sw->parents.n; p++) {
            int parent = sw->parents.v[p];

            all->v[parent].level = sw->level + 1; /* ready is in order of level */
            if (--waiting[parent] == 0)
                vec_push(&ready, parent);
        }
    }
    if (rc == 0 && ready.n < all->n)
        rc = report_cycle(all, waiting, err);
    free(ready.v);
    free(waiting);
    return rc;
}

/* An upper switch may list the nodes of its children again, as scontrol does. */
static void drop_inherited_hosts(struct netswitches *all)
{
    bool *seen = xcalloc((size_t)all->n, sizeof *seen);
    struct ints below = { 0 }, order = graph_by_level(all);

    for (int i = 0; i < order.n; i++) {
        struct netswitch *sw = &all->v[order.v[i]];
        int listed = sw->hosts.n;

        if (sw->children.n == 0 || listed == 0)
            continue;
        sw->hosts.n = 0;
        graph_nodes_under(all, order.v[i], seen, &below);
        for (int h = 0, b = 0; h < listed; h++) {
            while (b < below.n && below.v[b] < sw->hosts.v[h])
                b++;
            if (b == below.n || below.v[b] != sw->hosts.v[h])
                sw->hosts.v[sw->hosts.n++] = sw->hosts.v[h];
        }
    }
    free(order.v);
    free(below.v);
    free(seen);
}

static void rewrite_hosts(struct snapshot *snap, struct netswitches *all)
{
    for (int i = 0; i < all->n; i++)
        all->v[i].nodes = snapshot_intern_list(snap, KIND_NODE, &all->v[i].hosts);
}

static void warn_of_loose_nodes(struct snapshot *snap)
{
    bool *cabled = xcalloc((size_t)snap->nodes.n, sizeof *cabled);
    struct names loose = { 0 };

    for (int i = 0; i < snap->switches.n; i++) {
        for (int h = 0; h < snap->switches.v[i].hosts.n; h++)
            cabled[snap->switches.v[i].hosts.v[h]] = true;
    }
    for (int i = 0; i < snap->nodes.n; i++) {
        if (!cabled[i])
            vec_push(&loose, snap->nodes.v[i].name);
    }
    snapshot_warn_names(snap, &loose, "node", "on no switch");
    free(loose.v);
    free(cabled);
}

int graph_link(struct snapshot *snap, struct error *err)
{
    struct strtab strangers = { 0 };

    if (link_children(snap, KIND_SWITCH, &snap->switches, err) < 0 ||
        link_children(snap, KIND_PHYSICAL_SWITCH, &snap->chips, err) < 0 ||
        assign_levels(&snap->switches, err) < 0)
        return -1;
    link_hosts(snap, &snap->switches, &strangers);
    link_hosts(snap, &snap->chips, &strangers);
    drop_inherited_hosts(&snap->switches);
    rewrite_hosts(snap, &snap->switches);
    rewrite_hosts(snap, &snap->chips);
    snapshot_warn_names(snap, &strangers.strings, "host",
                        "left out, in the topology but not among the nodes");
    strtab_release(&strangers);
    if (snap->switches.n)
        warn_of_loose_nodes(snap);
    return 0;
}

struct ints graph_by_level(const struct netswitches *switches)
{
    struct ints order = { 0 };

    for (int level = 0; order.n < switches->n; level++) {
        for (int i = 0; i < switches->n; i++) {
            if (switches->v[i].level == level)
                vec_push(&order, i);
        }
    }
    return order;
}

const struct netswitches *graph_cabling(const struct snapshot *snap)
{
    return snap->chips.n ? &snap->chips : &snap->switches;
}

struct ints *graph_uplinks(const struct netswitches *switches, int node_count)
{
    struct ints *uplinks = xcalloc((size_t)node_count, sizeof *uplinks);

    for (int i = 0; i < switches->n; i++) {
        for (int h = 0; h < switches->v[i].hosts.n; h++)
            vec_push(&uplinks[switches->v[i].hosts.v[h]], i);
    }
    return uplinks;
}

void graph_switches_under(const struct netswitches *switches, int top, bool *seen,
                          struct ints *below)
{
    below->n = 0;
    for (int i = -1; i < below->n; i++) {
        const struct ints *children = &switches->v[i < 0 ? top : below->v[i]].children;

        for (int c = 0; c < children->n; c++) {
            if (!seen[children->v[c]])
                vec_push(below, children->v[c]);
            seen[children->v[c]] = true;
        }
    }
    for (int i = 0; i < below->n; i++)
        seen[below->v[i]] = false;
}

void graph_nodes_under(const struct netswitches *switches, int top, bool *seen, struct ints *nodes)
{
    struct ints reached = { 0 };

    graph_switches_under(switches, top, seen, &reached);
    vec_push(&reached, top);
    nodes->n = 0;
    for (int i = 0; i < reached.n; i++) {
        const struct ints *hosts = &switches->v[reached.v[i]].hosts;

        for (int h = 0; h < hosts->n; h++)
            vec_push(nodes, hosts->v[h]);
    }
    ints_sort_unique(nodes);
    free(reached.v);
}
