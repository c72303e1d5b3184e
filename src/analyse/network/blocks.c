/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/blocks.h"

#include <stdlib.h>

#include "model/network.h"
#include "util/xalloc.h"

struct indexed_block {
    int64_t index;
    int sw;
};

static int compare_blocks(const void *a, const void *b)
{
    const struct indexed_block *x = a, *y = b;

    if (x->index != y->index)
        return ORDER(x->index, y->index);
    return ORDER(x->sw, y->sw);
}

/* The blocks in the order of their configuration. The caller frees the vector. */
static struct ints find_row(const struct network *network)
{
    struct VEC_OF(struct indexed_block) found = { 0 };
    struct ints row = { 0 };

    for (int sw = 0; sw < network->switches.n; sw++) {
        const struct netswitch *block = &network->switches.v[sw];

        if (netswitch_is_block(block))
            vec_push(&found, (struct indexed_block){ block->block_index, sw });
    }
    vec_sort(&found, compare_blocks);
    for (int i = 0; i < found.n; i++)
        vec_push(&row, found.v[i].sw);
    free(found.v);
    return row;
}

static int first_block_size(const struct blocks *blocks)
{
    for (int i = 0; i < blocks->row.n; i++) {
        const struct netswitch *block = &blocks->snap->network.switches.v[blocks->row.v[i]];

        if (block->hosts.n > 0)
            return block->hosts.n;
    }
    return 1;
}

static void find_levels(struct blocks *blocks)
{
    struct ints sizes = block_sizes_parse(blocks->snap->cluster.block_sizes);

    blocks->sizes_are_known = sizes.n > 0;
    if (!blocks->sizes_are_known)
        vec_push(&sizes, first_block_size(blocks));
    blocks->size = sizes.v[0];
    for (int i = 0; i < sizes.n; i++) {
        int width = sizes.v[i] / blocks->size;

        if (width < blocks->row.n)
            vec_push(&blocks->widths, width);
    }
    vec_push(&blocks->widths, blocks->row.n);
    free(sizes.v);
}

struct blocks *blocks_create(const struct snapshot *snap)
{
    struct ints row = find_row(&snap->network);
    struct blocks *blocks;

    if (row.n == 0)
        return NULL;
    blocks = xcalloc(1, sizeof *blocks);
    blocks->snap = snap;
    blocks->row = row;
    blocks->position = ints_filled(snap->network.switches.n, -1);
    for (int i = 0; i < row.n; i++)
        blocks->position[row.v[i]] = i;
    find_levels(blocks);
    return blocks;
}

void blocks_destroy(struct blocks *blocks)
{
    if (!blocks)
        return;
    free(blocks->row.v);
    free(blocks->position);
    free(blocks->widths.v);
    free(blocks);
}

int blocks_base_size(const struct snapshot *snap)
{
    struct blocks *blocks = blocks_create(snap);
    int size = blocks ? blocks->size : 0;

    blocks_destroy(blocks);
    return size;
}

int blocks_position_of(const struct blocks *blocks, int node)
{
    const struct ints *uplinks = &blocks->snap->network.uplinks[node];

    return uplinks->n > 0 ? blocks->position[uplinks->v[0]] : -1;
}

/* A job gets the lowest level whose groups are large enough, and as few groups of the level below
 * as could hold the job on an idle cluster (eval_nodes_block() in Slurm). */
struct block_rule blocks_rule(const struct blocks *blocks, int node_count)
{
    const struct ints *widths = &blocks->widths;
    int blocks_needed = howmany(node_count, blocks->size);
    int level = 0;
    struct block_rule rule;

    while (level < widths->n - 1 && widths->v[level] < blocks_needed)
        level++;
    rule.group_width = widths->v[level];
    rule.part_width = widths->v[MAX(level - 1, 0)];
    rule.part_limit = howmany(blocks_needed, rule.part_width);
    return rule;
}

int blocks_common_level(const struct blocks *blocks, int first, int second)
{
    int level = 0;

    while (first / blocks->widths.v[level] != second / blocks->widths.v[level])
        level++;
    return level;
}

void blocks_group(const struct blocks *blocks, int width, int position, struct ints *group)
{
    int first = position - position % width;
    int end = MIN(first + width, blocks->row.n);

    group->n = 0;
    for (int i = first; i < end; i++)
        vec_push(group, blocks->row.v[i]);
    ints_sort_unique(group);
}

void blocks_common_group(const struct blocks *blocks, const struct ints *nodes, struct ints *group)
{
    int first = blocks->row.n;
    int last = -1;

    for (int i = 0; i < nodes->n; i++) {
        int position = blocks_position_of(blocks, nodes->v[i]);

        first = MIN(first, position);
        last = MAX(last, position);
    }
    group->n = 0;
    if (first >= 0 && last >= 0)
        blocks_group(blocks, blocks->widths.v[blocks_common_level(blocks, first, last)], first,
                     group);
}
