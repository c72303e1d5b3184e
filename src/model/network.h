/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Switches and cables as a graph: a switch may have several parents, a host several leaves, and
 * a site several fabrics. */
#ifndef LML_MODEL_NETWORK_H
#define LML_MODEL_NETWORK_H

#include <stdbool.h>
#include <stdint.h>

#include "model/pool.h"
#include "util/vec.h"

/* What reports show in place of a switch for the nodes that are on no switch. */
#define NO_SWITCH_NAME "(no switch)"

/* A switch, block, ring or torus. records.h has the conventions. */
struct netswitch {
    const char *name;
    const char *kind;       /* "block", "ring" or "torus"; NULL for a switch */
    const char *nodelist;   /* the hosts cabled to the switch */
    const char *switchlist; /* the children; of a physical switch, the neighbours */
    const char *description, *guid;
    int64_t link_speed;
    int64_t block_index; /* of a block: its position in the configuration, from 0 */
    const char *origin;  /* FILE:LINE, for messages */

    /* derived; all in rising order */
    struct ints hosts, children, parents;
    int level; /* 0 without children, else one above the highest child */
};

bool netswitch_is_block(const struct netswitch *sw);

/* Between physical switches there is no up and down: either end of a cable may be the parent,
 * and all have level 0. */
struct network {
    struct ARRAY_OF(struct netswitch) switches;
    const struct ints *uplinks; /* for each node, the node's switches, in rising order */
    struct ints by_level;       /* the switches, lowest first; in natural order within a level */
};

/* Whether the switches are the blocks of topology/block. */
static inline bool network_has_blocks(const struct network *network)
{
    return network->switches.n > 0 && netswitch_is_block(network->switches.v);
}

/* For finding what lies under a switch, at a cost that depends only on how much is found. */
struct network_walk {
    const struct network *network;
    bool *seen;
};

struct network_walk network_walk_begin(const struct network *network);
void network_walk_end(struct network_walk *walk);

/* Replace *below by the switches under top, at any depth. */
void network_switches_under(struct network_walk *walk, int top, struct ints *below);

/* Replace *nodes by the nodes on the switch top or under that switch, in rising order. */
void network_nodes_under(struct network_walk *walk, int top, struct ints *nodes);

/* Slurm's BlockSizes is a list with commas: the nodes in a block, and then the nodes in each level
 * of aggregated blocks. */

/* The sizes, rising and each once. Empty if list is NULL, or if a size is not the first size times
 * a power of 2. The caller frees the vector. */
struct ints block_sizes_parse(const char *list);

/* The sizes as a list in the pool; NULL if there are no sizes. */
const char *block_sizes_format(struct pool *pool, const struct ints *sizes);

/* The list up to the first size that has room for all the blocks. Larger sizes change nothing, and
 * scontrol does not show them. */
const char *block_sizes_trim(struct pool *pool, const char *list, int block_count);

#endif
