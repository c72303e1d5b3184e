/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The BlockSizes of topology/block, as each source of a topology gives them. */
#ifndef LML_READ_SLURM_TOPOLOGY_BLOCKS_H
#define LML_READ_SLURM_TOPOLOGY_BLOCKS_H

#include "model/build/builder.h"

/* Take a list as BlockSizes has it. One that Slurm would refuse is ignored, with a warning that
 * starts with origin. */
void topology_blocks_set_sizes(struct builder *builder, const char *sizes, const char *origin);

/* Tell of a block in a configuration file. Unless the file has BlockSizes too, the first block with
 * nodes sets them. builder_add() must have accepted the block. */
void topology_blocks_default_sizes(struct builder *builder, const struct netswitch *block);

/* Take the BlockSize of a line of scontrol's, which lists blocks by rising size. */
void topology_blocks_add_size(struct builder *builder, const char *size);

#endif
