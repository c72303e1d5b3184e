/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The physical switches of a fabric, with their levels and subnets. */
#include "read/fabric/switch_graph.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "util/heap.h"
#include "util/natsort.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

/* Two hosts that are cabled back to back, in natural order. */
struct direct_link {
    const char *first, *second;
};

struct direct_links VEC_OF(struct direct_link);

/* Numbers for the ports of adapters, whatever their hosts. */
struct rails {
    struct strtab numbers;
    struct strbuf key;
};

static int compare_devices(const void *a, const void *b)
{
    const struct device *x = *(const struct device *const *)a;
    const struct device *y = *(const struct device *const *)b;

    if (x->guid != y->guid)
        return ORDER(x->guid, y->guid);
    return strcmp(x->description, y->description);
}

static void add_switches(struct switch_graph *graph, const struct fabric *fabric,
                         struct switch_names *names)
{
    struct VEC_OF(const struct device *) by_guid = { 0 };

    graph->switch_of_device = ints_filled(fabric->devices.n, -1);
    for (int i = 0; i < fabric->devices.n; i++) {
        if (fabric->devices.v[i].type == DEVICE_SWITCH)
            vec_push(&by_guid, &fabric->devices.v[i]);
    }
    vec_sort(&by_guid, compare_devices);
    for (int i = 0; i < by_guid.n; i++) {
        const struct device *device = by_guid.v[i];
        struct physical_switch sw = { .name = switch_names_for_device(names, device),
                                      .description = device_label(device),
                                      .guid = device->guid };

        graph->switch_of_device[device - fabric->devices.v] = graph->switches.n;
        vec_push(&graph->switches, sw);
    }
    free(by_guid.v);
}

static int rail_of(struct rails *rails, const struct adapter *adapter, int port)
{
    strbuf_truncate(&rails->key, 0);
    strbuf_puts(&rails->key, adapter->name);
    strbuf_putc(&rails->key, ':');
    strbuf_number(&rails->key, (uint64_t)port, 0);
    return strtab_add(&rails->numbers, rails->key.data);
}

static void attach_cables(struct switch_graph *graph, const struct fabric *fabric,
                          const struct fabric_hosts *hosts)
{
    struct rails rails = { 0 };

    for (int i = 0; i < fabric->cables.n; i++) {
        struct fabric_cable cable = fabric_cable_from_switch(fabric, i);
        const struct adapter *adapter = &hosts->adapters[cable.ends[1].device];
        int near = graph->switch_of_device[cable.ends[0].device];
        int far = graph->switch_of_device[cable.ends[1].device];

        if (near < 0 || near == far)
            continue;
        if (far >= 0) {
            vec_push(&graph->switches.v[near].neighbours, far);
            vec_push(&graph->switches.v[far].neighbours, near);
        } else if (adapter->host >= 0) {
            vec_push(&graph->switches.v[near].hosts, adapter->host);
            vec_push(&graph->switches.v[near].rails,
                     rail_of(&rails, adapter, cable.ends[1].number));
        }
    }
    strtab_release(&rails.numbers);
    strbuf_release(&rails.key);
}

static int compare_direct_links(const void *a, const void *b)
{
    const struct direct_link *x = a, *y = b;
    int order = natsort_compare(x->first, y->first);

    return order != 0 ? order : natsort_compare(x->second, y->second);
}

static struct direct_link direct_link_between(const struct fabric_hosts *hosts, int host, int other)
{
    const char *host_name = fabric_hosts_name(hosts, host);
    const char *other_name = fabric_hosts_name(hosts, other);

    if (natsort_compare(host_name, other_name) < 0)
        return (struct direct_link){ host_name, other_name };
    return (struct direct_link){ other_name, host_name };
}

/* The links come in natural order, with repeats. */
static void find_direct_links(struct direct_links *links, const struct fabric *fabric,
                              const struct fabric_hosts *hosts)
{
    for (int i = 0; i < fabric->cables.n; i++) {
        const struct fabric_port *ends = fabric->cables.v[i].ends;
        int host = hosts->adapters[ends[0].device].host;
        int other = hosts->adapters[ends[1].device].host;

        if (host >= 0 && other >= 0 && host != other)
            vec_push(links, direct_link_between(hosts, host, other));
    }
    vec_sort(links, compare_direct_links);
}

static void add_direct_links(struct switch_graph *graph, const struct fabric *fabric,
                             const struct fabric_hosts *hosts, struct switch_names *names)
{
    struct direct_links links = { 0 };

    find_direct_links(&links, fabric, hosts);
    for (int i = 0; i < links.n; i++) {
        const struct direct_link *link = &links.v[i];
        struct physical_switch sw = { .description = "no switch: adapters cabled back to back" };

        if (i > 0 && compare_direct_links(&links.v[i - 1], link) == 0)
            continue;
        sw.name = switch_names_for_direct_link(names, link->first);
        vec_push(&sw.hosts, strtab_find(&hosts->names, link->first));
        vec_push(&sw.hosts, strtab_find(&hosts->names, link->second));
        vec_push(&graph->switches, sw);
    }
    free(links.v);
}

/* A switch with hosts is a leaf, unless two or more of its neighbours have hosts, and each of those
 * neighbours has more hosts than the switch. Such a switch is a spine with a few stray hosts. */
static bool is_leaf(const struct switch_graph *graph, const struct physical_switch *sw)
{
    int neighbours_with_more = 0;

    if (sw->hosts.n == 0)
        return false;
    for (int i = 0; i < sw->neighbours.n; i++) {
        const struct physical_switch *neighbour = &graph->switches.v[sw->neighbours.v[i]];

        if (neighbour->hosts.n > sw->hosts.n)
            neighbours_with_more++;
        else if (neighbour->hosts.n > 0)
            return true;
    }
    return neighbours_with_more < 2;
}

/* Give level + 1 to each switch that has no level yet and is cabled to a switch of this level.
 * Returns the switches of the new level. */
static struct ints assign_next_level(struct switch_graph *graph, int level)
{
    const struct ints *members = &graph->levels.v[level];
    struct physical_switch *switches = graph->switches.v;
    struct ints above = { 0 };

    for (int i = 0; i < members->n; i++) {
        const struct ints *neighbours = &switches[members->v[i]].neighbours;

        for (int n = 0; n < neighbours->n; n++) {
            int neighbour = neighbours->v[n];

            if (switches[neighbour].level < 0) {
                switches[neighbour].level = level + 1;
                vec_push(&above, neighbour);
            }
        }
    }
    return above;
}

static void assign_levels(struct switch_graph *graph)
{
    struct ints members = { 0 };

    for (int i = 0; i < graph->switches.n; i++) {
        struct physical_switch *sw = &graph->switches.v[i];

        sw->level = is_leaf(graph, sw) ? 0 : -1;
        if (sw->level == 0)
            vec_push(&members, i);
    }
    for (int level = 0; members.n > 0; level++) {
        vec_push(&graph->levels, members);
        members = assign_next_level(graph, level);
    }
}

/* Queue the first switch of each subnet, so that the subnet with the most hosts comes out first.
 * The hosts of whole rail groups count, so that a lost adapter does not change the order. */
static void queue_subnets_by_size(struct heap *queue, const struct switch_graph *graph, int *sets)
{
    int switch_count = graph->switches.n;
    struct ints *hosts = xcalloc((size_t)switch_count, sizeof *hosts);
    int *last_counted = ints_filled(switch_count, -1); /* for each subnet, a rail group */

    for (int g = 0; g < graph->rail_groups.n; g++) {
        const struct rail_group *group = &graph->rail_groups.v[g];

        for (int i = 0; i < group->switches.n; i++) {
            int first = unionfind_root(sets, group->switches.v[i]);

            if (last_counted[first] != g)
                ints_append(&hosts[first], &group->hosts);
            last_counted[first] = g;
        }
    }
    for (int first = 0; first < switch_count; first++) {
        if (unionfind_root(sets, first) != first)
            continue;
        ints_sort_unique(&hosts[first]);
        heap_push(queue, (struct heap_entry){ .rank = -hosts[first].n, .item = first });
    }
    free(last_counted);
    ints_free_each(hosts, switch_count);
}

static void assign_subnets(struct switch_graph *graph)
{
    struct physical_switch *switches = graph->switches.v;
    int *sets = unionfind_create(graph->switches.n);
    struct heap queue = { 0 };
    struct heap_entry next;

    for (int sw = 0; sw < graph->switches.n; sw++) {
        for (int i = 0; i < switches[sw].neighbours.n; i++)
            unionfind_join(sets, sw, switches[sw].neighbours.v[i]);
    }
    queue_subnets_by_size(&queue, graph, sets);
    for (int subnet = 0; heap_pop(&queue, &next); subnet++)
        switches[next.item].subnet = subnet;
    for (int sw = 0; sw < graph->switches.n; sw++)
        switches[sw].subnet = switches[unionfind_root(sets, sw)].subnet;
    free(queue.v);
    free(sets);
}

static void assign_home_subnets(struct switch_graph *graph)
{
    for (int g = 0; g < graph->rail_groups.n; g++) {
        struct rail_group *group = &graph->rail_groups.v[g];

        group->home_subnet = INT_MAX;
        for (int i = 0; i < group->switches.n; i++) {
            int subnet = graph->switches.v[group->switches.v[i]].subnet;

            group->home_subnet = MIN(group->home_subnet, subnet);
        }
    }
}

static void mark_mixed_subnets(struct switch_graph *graph)
{
    /* for each subnet */
    int *home_seen = ints_filled(graph->switches.n, -1);
    bool *is_mixed = xcalloc((size_t)graph->switches.n, sizeof *is_mixed);

    for (int i = 0; i < graph->switches.n; i++) {
        const struct physical_switch *sw = &graph->switches.v[i];
        const struct rail_group *group = &graph->rail_groups.v[sw->rail_group];

        if (group->hosts.n == 0)
            continue;
        if (home_seen[sw->subnet] >= 0 && home_seen[sw->subnet] != group->home_subnet)
            is_mixed[sw->subnet] = true;
        home_seen[sw->subnet] = group->home_subnet;
    }
    for (int i = 0; i < graph->switches.n; i++)
        graph->switches.v[i].is_in_mixed_subnet = is_mixed[graph->switches.v[i].subnet];
    free(is_mixed);
    free(home_seen);
}

void switch_graph_build(struct switch_graph *graph, const struct fabric *fabric,
                        const struct fabric_hosts *hosts, struct switch_names *names)
{
    graph->host_count = fabric_hosts_count(hosts);
    add_switches(graph, fabric, names);
    attach_cables(graph, fabric, hosts);
    add_direct_links(graph, fabric, hosts, names);
    for (int i = 0; i < graph->switches.n; i++) {
        ints_sort_unique(&graph->switches.v[i].hosts);
        ints_sort_unique(&graph->switches.v[i].neighbours);
        ints_sort_unique(&graph->switches.v[i].rails);
    }
    assign_levels(graph);
    switch_graph_find_rail_groups(graph);
    assign_subnets(graph);
    assign_home_subnets(graph);
    mark_mixed_subnets(graph);
}

void switch_graph_release(struct switch_graph *graph)
{
    for (int i = 0; i < graph->switches.n; i++) {
        free(graph->switches.v[i].hosts.v);
        free(graph->switches.v[i].neighbours.v);
        free(graph->switches.v[i].rails.v);
    }
    free(graph->switches.v);
    free(graph->switch_of_device);
    ints_free_each(graph->levels.v, graph->levels.n);
    for (int i = 0; i < graph->rail_groups.n; i++) {
        free(graph->rail_groups.v[i].switches.v);
        free(graph->rail_groups.v[i].hosts.v);
    }
    free(graph->rail_groups.v);
    free(graph->straddles.v);
}
