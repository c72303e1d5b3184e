/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From the lists that switches came with, and from the cables, to the graph of a snapshot. */
#include "model/build/builder_private.h"

#include <stdlib.h>

#include "model/network.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* The switches of one kind, while they can still be changed. */
struct switches {
    struct netswitch *v;
    int n;
    enum kind kind;
};

static struct switches switches_of(const struct store *store, enum kind kind)
{
    return (struct switches){ store->tables[kind].records, store->tables[kind].n, kind };
}

static int fail_at(const struct netswitch *sw, struct error *err)
{
    return error_at(err, "%s: switch \"%s\"", text_or(sw->origin, "topology"), sw->name);
}

static int find_children(const struct record_table *table, struct netswitch *sw, struct error *err)
{
    struct strtab undefined = { 0 };
    int rc = 0;

    if (!record_table_find_list(table, sw->switchlist, &sw->children, &undefined)) {
        error_format(err, "its child \"%s\" is undefined", undefined.strings.v[0]);
        rc = fail_at(sw, err);
    }
    ints_sort_unique(&sw->children);
    strtab_release(&undefined);
    return rc;
}

static int link_children(struct store *store, struct switches all, struct error *err)
{
    for (int i = 0; i < all.n; i++) {
        struct netswitch *sw = &all.v[i];

        if (find_children(&store->tables[all.kind], sw, err) < 0)
            return -1;
        sw->switchlist = store_list(store, all.kind, &sw->children);
        for (int c = 0; c < sw->children.n; c++)
            vec_push(&all.v[sw->children.v[c]].parents, i);
    }
    return 0;
}

/* A switch that never got a level has a child without a level. A walk along such children must come
 * back to a switch already passed, and that switch is on a cycle. */
static int report_cycle(struct switches all, const int *children_left, struct error *err)
{
    int *next = ints_filled(all.n, -1);
    int at = 0;

    while (children_left[at] == 0)
        at++;
    while (next[at] < 0) {
        const int *child = all.v[at].children.v;

        while (children_left[*child] == 0)
            child++;
        next[at] = *child;
        at = *child;
    }
    error_format(err, "a cycle leads back to it through its child \"%s\"", all.v[next[at]].name);
    free(next);
    return fail_at(&all.v[at], err);
}

/* From the leaves up: a switch gets its level once all its children have levels. */
static int assign_levels(struct switches all, struct error *err)
{
    int *children_left = ints_filled(all.n, 0);
    struct ints done = { 0 }; /* in order of level */
    int rc = -1;

    for (int i = 0; i < all.n; i++) {
        children_left[i] = all.v[i].children.n;
        if (children_left[i] == 0)
            vec_push(&done, i);
    }
    for (int i = 0; i < done.n; i++) {
        const struct netswitch *sw = &all.v[done.v[i]];

        if (sw->level >= MAX_SWITCH_LEVELS) {
            error_format(err, "over the limit of %d levels of switches", MAX_SWITCH_LEVELS);
            fail_at(sw, err);
            goto out;
        }
        for (int p = 0; p < sw->parents.n; p++) {
            int parent = sw->parents.v[p];

            all.v[parent].level = sw->level + 1;
            children_left[parent]--;
            if (children_left[parent] == 0)
                vec_push(&done, parent);
        }
    }
    rc = done.n < all.n ? report_cycle(all, children_left, err) : 0;
out:
    free(done.v);
    free(children_left);
    return rc;
}

static void order_by_level(struct switches all, struct ints *order)
{
    for (int level = 0; order->n < all.n; level++) {
        for (int i = 0; i < all.n; i++) {
            if (all.v[i].level == level)
                vec_push(order, i);
        }
    }
}

/* Set top_of[host] to top for the hosts of the switches in below. Returns how many cables lead down
 * from those switches. */
static int64_t mark_hosts(struct switches all, const struct ints *below, int top, int *top_of)
{
    int64_t cables = 0;

    for (int i = 0; i < below->n; i++) {
        const struct netswitch *sw = &all.v[below->v[i]];

        for (int h = 0; h < sw->hosts.n; h++)
            top_of[sw->hosts.v[h]] = top;
        cables += sw->hosts.n + sw->children.n;
    }
    return cables;
}

static void drop_marked(struct ints *hosts, int top, const int *top_of)
{
    int kept = 0;

    for (int i = 0; i < hosts->n; i++) {
        if (top_of[hosts->v[i]] != top)
            hosts->v[kept++] = hosts->v[i];
    }
    hosts->n = kept;
}

/* An upper switch may list the nodes of its children again, as scontrol does. */
static int drop_inherited_hosts(const struct store *store, struct error *err)
{
    struct switches all = switches_of(store, KIND_SWITCH);
    struct network network = store_network(store, KIND_SWITCH);
    struct network_walk walk = network_walk_begin(&network);
    int *top_of = ints_filled(store_count(store, KIND_NODE), -1);
    struct ints below = { 0 };
    int64_t cables = 0;
    int rc = 0;

    for (int i = 0; i < network.by_level.n && rc == 0; i++) {
        int top = network.by_level.v[i];

        if (all.v[top].hosts.n == 0 || all.v[top].children.n == 0)
            continue;
        network_switches_under(&walk, top, &below);
        cables += mark_hosts(all, &below, top, top_of);
        drop_marked(&all.v[top].hosts, top, top_of);
        if (cables > MAX_CABLES_UNDER_MIXED) {
            error_format(err,
                         "switches with both nodes and children are over the limit of %d cables "
                         "under them in all",
                         MAX_CABLES_UNDER_MIXED);
            rc = fail_at(&all.v[top], err);
        }
    }
    network_walk_end(&walk);
    free(below.v);
    free(top_of);
    return rc;
}

static void index_uplinks(struct switches all, int node_count, struct network_links *links)
{
    struct ints *uplinks = xcalloc((size_t)node_count, sizeof *uplinks);
    size_t cables = 0;

    for (int i = 0; i < all.n; i++) {
        for (int h = 0; h < all.v[i].hosts.n; h++)
            uplinks[all.v[i].hosts.v[h]].room++;
        cables += (size_t)all.v[i].hosts.n;
    }
    links->uplinks = uplinks;
    links->uplink_memory = xcalloc(cables, sizeof *links->uplink_memory);
    if (cables == 0)
        return;
    cables = 0;
    for (int node = 0; node < node_count; node++) {
        uplinks[node].v = links->uplink_memory + cables;
        cables += (size_t)uplinks[node].room;
    }
    for (int i = 0; i < all.n; i++) {
        for (int h = 0; h < all.v[i].hosts.n; h++) {
            struct ints *own = &uplinks[all.v[i].hosts.v[h]];

            own->v[own->n++] = i;
        }
    }
}

static int link_hosts(struct store *store, struct switches all, struct network_links *links,
                      struct strtab *unknown, struct error *err)
{
    for (int i = 0; i < all.n; i++) {
        struct netswitch *sw = &all.v[i];

        record_table_find_list(&store->tables[KIND_NODE], sw->nodelist, &sw->hosts, unknown);
        ints_sort_unique(&sw->hosts);
    }
    order_by_level(all, &links->by_level);
    if (all.kind == KIND_SWITCH && drop_inherited_hosts(store, err) < 0)
        return -1;
    for (int i = 0; i < all.n; i++)
        all.v[i].nodelist = store_list(store, KIND_NODE, &all.v[i].hosts);
    index_uplinks(all, store_count(store, KIND_NODE), links);
    return 0;
}

static void warn_of_nodes_without_switch(struct store *store)
{
    struct names loose = { 0 };

    for (int i = 0; i < store_count(store, KIND_NODE); i++) {
        if (store->network_links.uplinks[i].n == 0)
            vec_push(&loose, store_node(store, i)->name);
    }
    notes_add_names(&store->warnings, &loose, "node", "on no switch");
    free(loose.v);
}

int link_network(struct store *store, struct error *err)
{
    struct switches switches = switches_of(store, KIND_SWITCH);
    struct switches physical = switches_of(store, KIND_PHYSICAL_SWITCH);
    struct strtab *unknown = &store->stray_hosts;
    int rc;

    if (link_children(store, switches, err) < 0)
        return -1;
    if (link_children(store, physical, err) < 0)
        return -1;
    if (assign_levels(switches, err) < 0)
        return -1;
    rc = link_hosts(store, switches, &store->network_links, unknown, err);
    if (rc == 0)
        rc = link_hosts(store, physical, &store->fabric_links, unknown, err);
    notes_add_names(&store->warnings, &unknown->strings, "host",
                    "left out, in the topology but not among the nodes");
    if (rc < 0)
        return -1;
    /* Sites commonly have blocks for their GPU racks alone. */
    if (switches.n > 0 && !netswitch_is_block(switches.v))
        warn_of_nodes_without_switch(store);
    store->cluster.block_sizes =
        block_sizes_trim(&store->pool, store->cluster.block_sizes, switches.n);
    return 0;
}

static int link_cable_end(const struct store *store, struct cable_end *end, struct error *err)
{
    enum kind kind = cable_end_is_switch(end) ? KIND_PHYSICAL_SWITCH : KIND_NODE;

    end->index = record_table_find(&store->tables[kind], end->name);
    if (end->index < 0 && kind == KIND_PHYSICAL_SWITCH)
        return error_set(err, "a cable leads to the undefined chip \"%.80s\"",
                         text_or(end->name, ""));
    return 0;
}

static void order_ends(struct cable *cable)
{
    struct cable_end first = cable->ends[0];

    if (cable_end_compare(&first, &cable->ends[1]) <= 0)
        return;
    cable->ends[0] = cable->ends[1];
    cable->ends[1] = first;
}

static int compare_cables(const void *a, const void *b)
{
    const struct cable *x = a, *y = b;
    int order = cable_end_compare(&x->ends[0], &y->ends[0]);

    return order != 0 ? order : cable_end_compare(&x->ends[1], &y->ends[1]);
}

static void merge_repeated_cables(struct store *store)
{
    struct cable *cables = store->cables.v;
    int kept = 0;

    for (int i = 0; i < store->cables.n; i++) {
        if (kept > 0 && compare_cables(&cables[kept - 1], &cables[i]) == 0)
            cables[kept - 1].rate = link_rate_merge(cables[kept - 1].rate, cables[i].rate);
        else
            cables[kept++] = cables[i];
    }
    store->cables.n = kept;
}

int link_cables(struct store *store, struct error *err)
{
    for (int i = 0; i < store->cables.n; i++) {
        struct cable *cable = &store->cables.v[i];

        if (link_cable_end(store, &cable->ends[0], err) < 0)
            return -1;
        if (link_cable_end(store, &cable->ends[1], err) < 0)
            return -1;
        order_ends(cable);
    }
    vec_sort(&store->cables, compare_cables);
    merge_repeated_cables(store);
    return 0;
}
