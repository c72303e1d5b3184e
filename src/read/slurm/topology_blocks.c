/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The BlockSizes of topology/block, as each source of a topology gives them. */
#include "read/slurm/topology.h"

#include <stdlib.h>

#include "model/network.h"
#include "util/hostlist.h"
#include "util/text.h"

enum {
    DEFAULT_LEVELS = 5 /* of 1, 2, 4, 8 and 16 blocks */
};

/* Frees sizes. */
static void keep_sizes(struct builder *builder, struct ints *sizes)
{
    builder_cluster(builder)->block_sizes = block_sizes_format(builder_pool(builder), sizes);
    free(sizes->v);
}

void topology_blocks_set_sizes(struct builder *builder, const char *sizes, const char *origin)
{
    struct ints parsed = block_sizes_parse(sizes);

    if (parsed.n > 0)
        keep_sizes(builder, &parsed);
    else
        builder_warn(
            builder,
            "%s: the block sizes are ignored, as each must be the first times a power of 2",
            origin);
}

void topology_blocks_default_sizes(struct builder *builder, const struct netswitch *block)
{
    struct ints sizes = { 0 };
    struct error unused;
    int node_count = hostlist_count(block->nodelist, &unused);

    if (builder_cluster(builder)->block_sizes || node_count <= 0)
        return;
    for (int level = 0; level < DEFAULT_LEVELS; level++)
        vec_push(&sizes, node_count << level);
    keep_sizes(builder, &sizes);
}

void topology_blocks_add_size(struct builder *builder, const char *size)
{
    struct strbuf list = { 0 };
    struct ints sizes;

    strbuf_puts(&list, text_or(builder_cluster(builder)->block_sizes, ""));
    strbuf_separate(&list, ",");
    strbuf_puts(&list, size);
    sizes = block_sizes_parse(strbuf_str(&list));
    if (sizes.n > 0)
        keep_sizes(builder, &sizes);
    strbuf_release(&list);
}
