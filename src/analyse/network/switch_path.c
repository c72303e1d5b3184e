/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/switch_path.h"

#include <stdlib.h>

#include "util/bounds.h"

/* The branches above a node, from its root. */
struct chain {
    int branches[MAX_SWITCH_LEVELS + 1], count;
};

static struct chain chain_of(const struct display *display, int node)
{
    int leaf = display->leaf[node];
    struct chain chain = { .count = leaf < 0 ? 0 : display->branches.v[leaf].depth + 1 };

    for (int b = leaf; b >= 0; b = display->branches.v[b].parent)
        chain.branches[display->branches.v[b].depth] = b;
    return chain;
}

static int common_length(const struct chain *a, const struct chain *b)
{
    int len = 0;

    while (len < a->count && len < b->count && a->branches[len] == b->branches[len])
        len++;
    return len;
}

static const char *path_of(struct switch_paths *addresses, const struct display *display,
                           const struct chain *chain, struct strbuf *text)
{
    strbuf_truncate(text, 0);
    for (int i = 0, last = -1; i < chain->count; i++) {
        const struct branch *branch = &display->branches.v[chain->branches[i]];

        if (branch->sw != last) { /* not the loose nodes, nor a switch's leaf for its own */
            strbuf_separate(text, "/");
            strbuf_puts(text, branch->name);
        }
        last = branch->sw;
    }
    return strtab_intern(&addresses->strings, strbuf_str(text));
}

/* Codes leave out the levels that all the nodes share, but never the leaf. Where a leaf is
 * nearer the root than others, zeros stand for the levels that it lacks. */
void switch_paths_fill(struct switch_paths *addresses, const struct display *display,
                       const struct ints *nodes)
{
    int places[MAX_SWITCH_LEVELS + 2] = { 0 }, depth = 0, shared = MAX_SWITCH_LEVELS + 1;
    struct ints sorted = { 0 };
    struct strbuf text = { 0 };
    struct chain previous = { .count = 0 };

    for (int i = 0; i < nodes->n; i++) {
        struct chain chain = chain_of(display, nodes->v[i]), first = chain_of(display, nodes->v[0]);
        int common = common_length(&chain, &first);

        depth = chain.count > depth ? chain.count : depth;
        shared = common < shared ? common : shared;
    }
    shared -= shared == depth && shared > 0;
    ints_copy(&sorted, nodes);
    display_sort(display, &sorted);
    for (int i = 0; i < sorted.n; i++) {
        struct chain chain = chain_of(display, sorted.v[i]);
        struct switch_path address = { sorted.v[i], path_of(addresses, display, &chain, &text),
                                       NULL };
        int common = common_length(&chain, &previous);
        int parting = common == chain.count ? depth : common;

        places[parting] += i > 0;
        for (int level = parting + 1; level <= depth; level++)
            places[level] = 0;
        strbuf_truncate(&text, 0);
        for (int level = shared; level <= depth; level++) {
            strbuf_separate(&text, ".");
            strbuf_number(&text, (uint64_t)places[level], 0);
        }
        address.code = strtab_intern(&addresses->strings, strbuf_str(&text));
        vec_push(&addresses->list, address);
        previous = chain;
    }
    strbuf_release(&text);
    free(sorted.v);
}

void switch_paths_release(struct switch_paths *addresses)
{
    free(addresses->list.v);
    strtab_release(&addresses->strings);
}
