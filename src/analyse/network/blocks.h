/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The blocks of topology/block, and which of them one job may span.
 *
 * Blocks stand in a row, in the order of their configuration. Each of the BlockSizes cuts the row
 * into groups of one width: with sizes 18,72 those are single blocks, and groups of 4. The last
 * group of a row may be short. Above the largest size, the whole row is one group. */
#ifndef LML_ANALYSE_NETWORK_BLOCKS_H
#define LML_ANALYSE_NETWORK_BLOCKS_H

#include "model/snapshot.h"

struct blocks {
    const struct snapshot *snap;
    struct ints row;    /* the blocks, as indices of switches */
    int *position;      /* of each switch in the row; -1 if the switch is no block */
    int size;           /* the nodes that Slurm plans with for one block */
    struct ints widths; /* blocks in a group, by level: from 1 up to the whole row */

    /* scontrol shows BlockSizes only from 24.11. Without BlockSizes, size is that of the first
     * block, and no level lies between a block and the row. Slurm may then be stricter than
     * blocks_rule(). */
    bool sizes_are_known;
};

/* Borrows snap. Returns NULL if the topology has no blocks. */
struct blocks *blocks_create(const struct snapshot *snap);
void blocks_destroy(struct blocks *blocks); /* accepts NULL */

/* The nodes that Slurm plans with for one block; 0 if the topology has no blocks. */
int blocks_base_size(const struct snapshot *snap);

/* The position of a node's block in the row; -1 if the node is in no block. */
int blocks_position_of(const struct blocks *blocks, int node);

/* Where a job may lie: within one group of group_width blocks, and there in at most part_limit
 * smaller groups of part_width blocks. The block at position p is in group p / group_width and in
 * part p / part_width. */
struct block_rule {
    int group_width;
    int part_width, part_limit;
};

/* The rule for a job of at least node_count nodes, or for one segment of node_count nodes. Slurm
 * never takes a node that is in no block, except, in 26.05, for a job of one node. */
struct block_rule blocks_rule(const struct blocks *blocks, int node_count);

/* The lowest level at which the blocks at two positions are in one group; 0 for the same block. */
int blocks_common_level(const struct blocks *blocks, int first, int second);

/* Find the group of this width that has the block at position, and replace *group by the switch
 * indices of its blocks, in rising order. Their host list is Slurm's name for the group. */
void blocks_group(const struct blocks *blocks, int width, int position, struct ints *group);

/* Replace *group by the smallest group that has all the nodes; empty if a node is in no block. */
void blocks_common_group(const struct blocks *blocks, const struct ints *nodes, struct ints *group);

#endif
