/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's BlockSizes: the nodes of a block, and then of each level of aggregated blocks. */
#ifndef LML_MODEL_BLOCK_SIZES_H
#define LML_MODEL_BLOCK_SIZES_H

#include "model/pool.h"
#include "util/vec.h"

/* The sizes of a list with commas, rising and each once. None if the list is NULL, or if any is not
 * the first times a power of 2. The caller frees the vector. */
struct ints block_sizes_parse(const char *list);

/* Such a list, in the pool; NULL if there are no sizes. */
const char *block_sizes_format(struct pool *pool, const struct ints *sizes);

/* The list up to the first size that has room for all the blocks. Larger ones change nothing, and
 * scontrol does not show them. */
const char *block_sizes_trim(struct pool *pool, const char *list, int block_count);

#endif
