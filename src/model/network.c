/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/network.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

bool netswitch_is_block(const struct netswitch *sw)
{
    return text_equal(sw->kind, "block");
}

struct network_walk network_walk_begin(const struct network *network)
{
    return (struct network_walk){ network, xcalloc((size_t)network->switches.n, sizeof(bool)) };
}

void network_walk_end(struct network_walk *walk)
{
    free(walk->seen);
}

static void add_unseen_children(struct network_walk *walk, int parent, struct ints *found)
{
    const struct ints *children = &walk->network->switches.v[parent].children;

    for (int i = 0; i < children->n; i++) {
        int child = children->v[i];

        if (!walk->seen[child])
            vec_push(found, child);
        walk->seen[child] = true;
    }
}

void network_switches_under(struct network_walk *walk, int top, struct ints *below)
{
    below->n = 0;
    add_unseen_children(walk, top, below);
    for (int i = 0; i < below->n; i++)
        add_unseen_children(walk, below->v[i], below);
    for (int i = 0; i < below->n; i++)
        walk->seen[below->v[i]] = false;
}

void network_nodes_under(struct network_walk *walk, int top, struct ints *nodes)
{
    struct ints switches = { 0 };

    network_switches_under(walk, top, &switches);
    vec_push(&switches, top);
    nodes->n = 0;
    for (int i = 0; i < switches.n; i++)
        ints_append(nodes, &walk->network->switches.v[switches.v[i]].hosts);
    ints_sort_unique(nodes);
    free(switches.v);
}

enum {
    MAX_BLOCKS_IN_A_SIZE = 1 << 15 /* Slurm's limit */
};

static bool is_valid_size(int64_t size, int64_t first)
{
    int64_t blocks;

    if (size <= 0 || size > INT_MAX || size % first != 0)
        return false;
    blocks = size / first;
    return blocks <= MAX_BLOCKS_IN_A_SIZE && (blocks & (blocks - 1)) == 0;
}

struct ints block_sizes_parse(const char *list)
{
    struct ints sizes = { 0 };

    for (const char *at = text_or(list, ""); *at; at += strspn(at, ", ")) {
        int64_t size = text_scan_number(&at);

        if (!is_valid_size(size, sizes.n > 0 ? sizes.v[0] : size)) {
            free(sizes.v);
            return (struct ints){ 0 };
        }
        vec_push(&sizes, (int)size);
    }
    ints_sort_unique(&sizes);
    return sizes;
}

const char *block_sizes_format(struct pool *pool, const struct ints *sizes)
{
    struct strbuf list = { 0 };

    for (int i = 0; i < sizes->n; i++) {
        strbuf_separate(&list, ",");
        strbuf_number(&list, (uint64_t)sizes->v[i], 0);
    }
    return pool_take_text(pool, &list);
}

const char *block_sizes_trim(struct pool *pool, const char *list, int block_count)
{
    struct ints sizes = block_sizes_parse(list);
    const char *trimmed;

    while (sizes.n > 1 && sizes.v[sizes.n - 2] / sizes.v[0] >= block_count)
        sizes.n--;
    trimmed = block_sizes_format(pool, &sizes);
    free(sizes.v);
    return trimmed;
}
