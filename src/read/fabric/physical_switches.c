/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/physical_switches.h"

#include <stdlib.h>
#include <string.h>

#include "util/natsort.h"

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

static void add_switches(struct physical_switches *switches, const struct fabric *fabric,
                         struct switch_names *names)
{
    struct VEC_OF(const struct device *) by_guid = { 0 };

    switches->of_device = ints_filled(fabric->devices.n, -1);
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

        switches->of_device[device - fabric->devices.v] = switches->n;
        vec_push(switches, sw);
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

static void attach_cables(struct physical_switches *switches, const struct fabric *fabric,
                          const struct fabric_hosts *hosts)
{
    struct rails rails = { 0 };

    for (int i = 0; i < fabric->cables.n; i++) {
        struct fabric_cable cable = fabric_cable_from_switch(fabric, i);
        const struct adapter *adapter = &hosts->adapters[cable.ends[1].device];
        int near = switches->of_device[cable.ends[0].device];
        int far = switches->of_device[cable.ends[1].device];

        if (near < 0 || near == far)
            continue;
        if (far >= 0) {
            vec_push(&switches->v[near].neighbours, far);
            vec_push(&switches->v[far].neighbours, near);
        } else if (adapter->host >= 0) {
            vec_push(&switches->v[near].hosts, adapter->host);
            vec_push(&switches->v[near].rails, rail_of(&rails, adapter, cable.ends[1].number));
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

static struct direct_link direct_link_between(const struct fabric_hosts *hosts, int host, int peer)
{
    const char *host_name = fabric_hosts_name(hosts, host);
    const char *peer_name = fabric_hosts_name(hosts, peer);

    if (natsort_compare(host_name, peer_name) < 0)
        return (struct direct_link){ host_name, peer_name };
    return (struct direct_link){ peer_name, host_name };
}

/* In natural order, with repeats. */
static void find_direct_links(struct direct_links *links, const struct fabric *fabric,
                              const struct fabric_hosts *hosts)
{
    for (int i = 0; i < fabric->cables.n; i++) {
        const struct fabric_port *ends = fabric->cables.v[i].ends;
        int host = hosts->adapters[ends[0].device].host;
        int peer = hosts->adapters[ends[1].device].host;

        if (host >= 0 && peer >= 0 && host != peer)
            vec_push(links, direct_link_between(hosts, host, peer));
    }
    vec_sort(links, compare_direct_links);
}

static void add_direct_links(struct physical_switches *switches, const struct fabric *fabric,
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
        vec_push(switches, sw);
    }
    free(links.v);
}

void physical_switches_build(struct physical_switches *switches, const struct fabric *fabric,
                             const struct fabric_hosts *hosts, struct switch_names *names)
{
    add_switches(switches, fabric, names);
    attach_cables(switches, fabric, hosts);
    add_direct_links(switches, fabric, hosts, names);
    for (int i = 0; i < switches->n; i++) {
        ints_sort_unique(&switches->v[i].hosts);
        ints_sort_unique(&switches->v[i].neighbours);
        ints_sort_unique(&switches->v[i].rails);
    }
}

void physical_switches_release(struct physical_switches *switches)
{
    for (int i = 0; i < switches->n; i++) {
        free(switches->v[i].hosts.v);
        free(switches->v[i].neighbours.v);
        free(switches->v[i].rails.v);
    }
    free(switches->v);
    free(switches->of_device);
}
