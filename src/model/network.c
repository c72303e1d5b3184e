/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/network.h"

#include <stdlib.h>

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
