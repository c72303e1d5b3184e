/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/leaf_overlaps.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/xalloc.h"

/* For each host, its leaves. Free the result with ints_free_each(). */
static struct ints *leaves_by_host(const struct physical_switches *switches,
                                   const struct switch_levels *levels, int host_count)
{
    struct ints *leaves = xcalloc((size_t)host_count, sizeof *leaves);

    for (int sw = 0; sw < switches->n; sw++) {
        const struct ints *hosts = &switches->v[sw].hosts;

        if (levels->of_switch[sw] != 0)
            continue;
        for (int i = 0; i < hosts->n; i++)
            vec_push(&leaves[hosts->v[i]], sw);
    }
    return leaves;
}

/* shared has a counter for each switch. They are 0 before and after. */
static struct overlaps overlaps_of(int leaf, const struct ints *hosts,
                                   const struct ints *leaves_of_host, int *shared)
{
    struct overlaps overlaps = { 0 };
    struct ints others = { 0 };

    for (int i = 0; i < hosts->n; i++) {
        const struct ints *leaves = &leaves_of_host[hosts->v[i]];

        if (leaves->n > MAX_RAILS)
            continue;
        for (int rail = 0; rail < leaves->n; rail++) {
            int other = leaves->v[rail];

            if (other == leaf)
                continue;
            if (shared[other] == 0)
                vec_push(&others, other);
            shared[other]++;
        }
    }
    ints_sort_unique(&others);
    for (int i = 0; i < others.n; i++) {
        int other = others.v[i];

        vec_push(&overlaps, (struct overlap){ other, shared[other] });
        shared[other] = 0;
    }
    free(others.v);
    return overlaps;
}

struct overlaps *leaf_overlaps_find(const struct physical_switches *switches,
                                    const struct switch_levels *levels, int host_count)
{
    struct overlaps *overlaps = xcalloc((size_t)switches->n, sizeof *overlaps);
    struct ints *leaves_of_host = leaves_by_host(switches, levels, host_count);
    int *shared = ints_filled(switches->n, 0);

    for (int sw = 0; sw < switches->n; sw++) {
        if (levels->of_switch[sw] == 0)
            overlaps[sw] = overlaps_of(sw, &switches->v[sw].hosts, leaves_of_host, shared);
    }
    free(shared);
    ints_free_each(leaves_of_host, host_count);
    return overlaps;
}

void leaf_overlaps_destroy(struct overlaps *overlaps, int switch_count)
{
    for (int sw = 0; sw < switch_count; sw++)
        free(overlaps[sw].v);
    free(overlaps);
}

static int compare_leaves(const void *a, const void *b)
{
    const struct overlap *x = a, *y = b;

    return ORDER(x->leaf, y->leaf);
}

bool leaf_overlaps_include(const struct overlaps *overlaps, int leaf)
{
    struct overlap wanted = { .leaf = leaf };

    if (overlaps->n == 0)
        return false;
    return bsearch(&wanted, overlaps->v, (size_t)overlaps->n, sizeof wanted, compare_leaves);
}
