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
    int *position;      /* in the row, for each switch; -1 if it is no block */
    int size;           /* the nodes that Slurm plans with for one block */
    struct ints widths; /* of the groups of each level: rising from 1, the last for the whole row */

    /* If not, size is that of the first block and no level lies between a block and the row. Slurm
     * may then be stricter than blocks_rule(). scontrol shows the sizes only from 24.11. */
    bool sizes_are_known;
};

/* Borrows snap. Returns NULL if its topology has no blocks. */
struct blocks *blocks_create(const struct snapshot *snap);
void blocks_destroy(struct blocks *blocks); /* accepts NULL */

/* The position of a node's block in the row; -1 if it is in none. */
int blocks_position_of(const struct blocks *blocks, int node);

/* Where a job may lie: within one group, and there in at most part_limit smaller groups. The block
 * at position p is in group p / group_width and in part p / part_width. */
struct block_rule {
    int group_width;
    int part_width, part_limit;
};

/* The rule for a job of at least node_count nodes, or for one segment of that many. A node in no
 * block is never taken, except that 26.05 exempts a job of one node. */
struct block_rule blocks_rule(const struct blocks *blocks, int node_count);

/* The lowest level at which the blocks at two positions are in one group; 0 for the same block. */
int blocks_common_level(const struct blocks *blocks, int first, int second);

/* Replace *group by the switches of the group of this width that has the block at position, in
 * rising order. As a host list, they are the name that Slurm gives the group. */
void blocks_group(const struct blocks *blocks, int width, int position, struct ints *group);

/* Replace *group by the smallest group that has all these nodes. There may be none. */
void blocks_common_group(const struct blocks *blocks, const struct ints *nodes, struct ints *group);

#endif
