/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A fabric reduced to what its tree is derived from: the switches, what is cabled to each switch,
 * and steps 1 to 3 of the tree rule in doc/fabric.md. Hosts are numbered as in struct
 * fabric_hosts. */
#ifndef LML_READ_FABRIC_SWITCH_GRAPH_H
#define LML_READ_FABRIC_SWITCH_GRAPH_H

#include "read/fabric/fabric.h"
#include "read/fabric/fabric_hosts.h"
#include "read/fabric/switch_names.h"

/* Every chip of a director switch is a physical switch of its own. */
struct physical_switch {
    const char *name;
    const char *description;
    uint64_t guid; /* 0 if the switch has none */

    /* in rising order, without repeats */
    struct ints hosts;
    struct ints neighbours; /* other physical switches */
    struct ints rails;      /* a number for each adapter name and port, such as mlx5_0:1 */

    int level; /* 0 for a leaf, else the hops to the nearest leaf; -1 if no cables lead to a leaf */
    int rail_group;

    /* A subnet is a set of switches that cables join; a host joins no switches. Subnet 0 is the one
     * whose rail groups have the most hosts, and so on. Ties go to the lowest GUID. */
    int subnet;
    bool is_in_mixed_subnet; /* the subnet's rail groups do not all have the same home_subnet */
};

/* Leaves that serve the same hosts, one leaf on each rail. Any other physical switch is a rail
 * group by itself. */
struct rail_group {
    struct ints switches; /* in order of GUID */
    struct ints hosts;    /* of any of the switches, in rising order */
    int home_subnet;      /* the lowest subnet of the switches */
};

/* A wide leaf, such as a storage switch, that reaches the hosts of two narrow leaves with no host
 * in common. The wide leaf is in the rail group of neither. All three are physical switches. */
struct straddle {
    int wide, narrow[2];
};

struct switch_graph {
    int host_count;

    /* The real switches in order of GUID. Behind them is a made-up switch for each pair of hosts
     * that are cabled back to back, since such hosts are as close as two hosts on a switch. */
    struct VEC_OF(struct physical_switch) switches;
    int *switch_of_device; /* -1 for a device that is no switch */

    struct VEC_OF(struct ints) levels; /* the switches of each level; empty if there is no leaf */
    struct VEC_OF(struct rail_group) rail_groups; /* in order of their first switches */
    struct VEC_OF(struct straddle) straddles;
};

/* Fill the zeroed graph, whose texts are on loan from fabric and names. */
void switch_graph_build(struct switch_graph *graph, const struct fabric *fabric,
                        const struct fabric_hosts *hosts, struct switch_names *names);

void switch_graph_release(struct switch_graph *graph);

/* A step of switch_graph_build(): find the rail groups and the straddles, once the switches have
 * their levels. */
void switch_graph_find_rail_groups(struct switch_graph *graph);

#endif
