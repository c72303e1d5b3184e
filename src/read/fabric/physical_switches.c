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

/* What is at one end of a cable. Both are -1 for an adapter that does not count. */
struct cable_end {
    int physical_switch, host;
};

static int compare_devices(const void *a, const void *b)
{
    const struct device *x = *(const struct device *const *)a;
    const struct device *y = *(const struct device *const *)b;

    if (x->guid != y->guid)
        return ORDER(x->guid, y->guid);
    return strcmp(x->description, y->description);
}

/* Returns, for the caller to free, the physical switch of each device, or -1. */
static int *add_switches(struct physical_switches *switches, const struct fabric *fabric,
                         struct switch_names *names)
{
    int *switch_of_device = ints_filled(fabric->devices.n, -1);
    struct VEC_OF(const struct device *) by_guid = { 0 };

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

        switch_of_device[device - fabric->devices.v] = switches->n;
        vec_push(switches, sw);
    }
    free(by_guid.v);
    return switch_of_device;
}

/* If own is a switch, note on it what the cable leads to. */
static void attach(struct physical_switches *switches, struct cable_end own, struct cable_end peer)
{
    struct physical_switch *sw;

    if (own.physical_switch < 0)
        return;
    sw = &switches->v[own.physical_switch];
    if (peer.host >= 0)
        vec_push(&sw->hosts, peer.host);
    else if (peer.physical_switch >= 0 && peer.physical_switch != own.physical_switch)
        vec_push(&sw->neighbours, peer.physical_switch);
}

static void attach_cables(struct physical_switches *switches, const struct fabric *fabric,
                          const int *switch_of_device, const int *host_of_device)
{
    for (int i = 0; i < fabric->cables.n; i++) {
        const struct cable *cable = &fabric->cables.v[i];
        struct cable_end near = { switch_of_device[cable->device], host_of_device[cable->device] };
        struct cable_end far = { switch_of_device[cable->peer], host_of_device[cable->peer] };

        attach(switches, near, far);
        attach(switches, far, near);
    }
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
        int host = hosts->host_of_device[fabric->cables.v[i].device];
        int peer = hosts->host_of_device[fabric->cables.v[i].peer];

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
    int *switch_of_device = add_switches(switches, fabric, names);

    attach_cables(switches, fabric, switch_of_device, hosts->host_of_device);
    add_direct_links(switches, fabric, hosts, names);
    for (int i = 0; i < switches->n; i++) {
        ints_sort_unique(&switches->v[i].hosts);
        ints_sort_unique(&switches->v[i].neighbours);
    }
    free(switch_of_device);
}

void physical_switches_release(struct physical_switches *switches)
{
    for (int i = 0; i < switches->n; i++) {
        free(switches->v[i].hosts.v);
        free(switches->v[i].neighbours.v);
    }
    free(switches->v);
}
