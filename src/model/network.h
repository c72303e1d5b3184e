/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Switches and cables as a graph: a switch may have several parents, a host several leaves, and
 * a site several fabrics. */
#ifndef LML_MODEL_NETWORK_H
#define LML_MODEL_NETWORK_H

#include <stdbool.h>
#include <stdint.h>

#include "util/vec.h"

/* What reports call the place of the nodes that are on no switch. */
#define NO_SWITCH_NAME "(no switch)"

/* A switch, block, ring or torus. records.h has the conventions. */
struct netswitch {
    const char *name;
    const char *kind;       /* "block", "ring" or "torus"; NULL for a switch */
    const char *nodelist;   /* the hosts cabled to it */
    const char *switchlist; /* its children; of a physical switch, its neighbours */
    const char *description, *guid;
    int64_t link_speed;
    int64_t block_index; /* of a block: its place in the configuration, from 0 */
    const char *origin;  /* FILE:LINE, for messages */

    /* derived; all in rising order */
    struct ints hosts, children, parents;
    int level; /* 0 without children, else one above the highest */
};

bool netswitch_is_block(const struct netswitch *sw);

/* Between physical switches there is no up and down: either end of a cable may be the parent,
 * and all have level 0. */
struct network {
    struct ARRAY_OF(struct netswitch) switches;
    const struct ints *uplinks; /* for each node, the switches it is cabled to, in rising order */
    struct ints by_level;       /* the switches, lowest first; in natural order within a level */
};

/* For finding what lies under a switch, at a cost that depends on the answer alone. */
struct network_walk {
    const struct network *network;
    bool *seen;
};

struct network_walk network_walk_begin(const struct network *network);
void network_walk_end(struct network_walk *walk);

/* Replace *below by the switches under top, at any depth. */
void network_switches_under(struct network_walk *walk, int top, struct ints *below);

/* Replace *nodes by those on top or under it, in rising order. */
void network_nodes_under(struct network_walk *walk, int top, struct ints *nodes);

#endif
