/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/topology/leaf_pairing.h"

#include <stdlib.h>

#include "analyse/network/spanning_tree.h"
#include "util/text.h"
#include "util/xalloc.h"

/* A listed and a real switch that have hosts in common. */
struct overlap {
    int listed, real;
    int common_hosts;
    int all_hosts; /* the sum of both switches' hosts */
    bool has_same_name;
};

struct overlaps VEC_OF(struct overlap);

static const struct ints no_switches = { 0 };

const struct ints *leaf_pairing_listed(const struct leaf_pairing *pairing, const char *host)
{
    int node = snapshot_find(pairing->file, KIND_NODE, host);

    return node < 0 ? &no_switches : &pairing->file->network.uplinks[node];
}

const struct ints *leaf_pairing_real(const struct leaf_pairing *pairing, const char *host)
{
    int node = snapshot_find(pairing->source, KIND_NODE, host);

    return node < 0 ? &no_switches : &pairing->real_uplinks[node];
}

/* The physical switch after which the node's leaf is named, or NO_SWITCH. */
static int switch_named_as_leaf(const struct snapshot *source, int node)
{
    int leaf = spanning_tree_primary_leaf(&source->network, node);

    if (leaf < 0)
        return NO_SWITCH;
    return snapshot_find(source, KIND_PHYSICAL_SWITCH, source->network.switches.v[leaf].name);
}

/* A multi-rail host stays on its leaf when it loses an adapter. So the physical switch after which
 * the leaf is named counts as the host's first real switch, cabled or not. */
static void find_real_uplinks(struct leaf_pairing *pairing, int node)
{
    const struct ints *cabled = &pairing->real->uplinks[node];
    struct ints *uplinks = &pairing->real_uplinks[node];
    int named = switch_named_as_leaf(pairing->source, node);

    if (named != NO_SWITCH)
        vec_push(uplinks, named);
    for (int i = 0; i < cabled->n; i++) {
        if (cabled->v[i] != named)
            vec_push(uplinks, cabled->v[i]);
    }
}

/* Add the overlaps of a listed leaf. counts has a zero for each real switch, before and after. */
static void find_overlaps(const struct leaf_pairing *pairing, int listed, int *counts,
                          struct overlaps *overlaps)
{
    const struct ints *hosts = &pairing->file->network.switches.v[listed].hosts;
    struct ints counted = { 0 };

    for (int h = 0; h < hosts->n; h++) {
        const char *host = pairing->file->nodes.v[hosts->v[h]].name;
        const struct ints *uplinks = leaf_pairing_real(pairing, host);

        for (int u = 0; u < uplinks->n; u++) {
            int real = uplinks->v[u];

            if (counts[real] == 0)
                vec_push(&counted, real);
            counts[real]++;
        }
    }
    for (int i = 0; i < counted.n; i++) {
        int real = counted.v[i];
        struct overlap overlap = {
            .listed = listed,
            .real = real,
            .common_hosts = counts[real],
            .all_hosts = hosts->n + pairing->real->switches.v[real].hosts.n,
            .has_same_name = text_equal(pairing->file->network.switches.v[listed].name,
                                        pairing->real->switches.v[real].name),
        };

        vec_push(overlaps, overlap);
        counts[real] = 0;
    }
    free(counted.v);
}

/* The most hosts in common first; among equals, the same name, and then the fewest other hosts. */
static int compare_overlaps(const void *a, const void *b)
{
    const struct overlap *x = a, *y = b;

    if (x->common_hosts != y->common_hosts)
        return ORDER(y->common_hosts, x->common_hosts);
    if (x->has_same_name != y->has_same_name)
        return ORDER(y->has_same_name, x->has_same_name);
    if (x->all_hosts != y->all_hosts)
        return ORDER(x->all_hosts, y->all_hosts);
    if (x->real != y->real)
        return ORDER(x->real, y->real);
    return ORDER(x->listed, y->listed);
}

static void pair_switches(struct leaf_pairing *pairing)
{
    int *counts = ints_filled(pairing->real->switches.n, 0);
    struct overlaps overlaps = { 0 };

    for (int listed = 0; listed < pairing->file->network.switches.n; listed++)
        find_overlaps(pairing, listed, counts, &overlaps);
    vec_sort(&overlaps, compare_overlaps);
    for (int i = 0; i < overlaps.n; i++) {
        int listed = overlaps.v[i].listed;
        int real = overlaps.v[i].real;

        if (pairing->real_of[listed] == NO_SWITCH && pairing->listed_of[real] == NO_SWITCH) {
            pairing->real_of[listed] = real;
            pairing->listed_of[real] = listed;
        }
    }
    free(overlaps.v);
    free(counts);
}

struct leaf_pairing *leaf_pairing_create(const struct snapshot *file, const struct snapshot *source)
{
    struct leaf_pairing *pairing = xcalloc(1, sizeof *pairing);

    pairing->file = file;
    pairing->source = source;
    pairing->real = snapshot_cabling(source);
    pairing->real_of = ints_filled(file->network.switches.n, NO_SWITCH);
    pairing->listed_of = ints_filled(pairing->real->switches.n, NO_SWITCH);
    pairing->real_uplinks = xcalloc((size_t)source->nodes.n, sizeof *pairing->real_uplinks);
    for (int node = 0; node < source->nodes.n; node++)
        find_real_uplinks(pairing, node);
    pair_switches(pairing);
    return pairing;
}

void leaf_pairing_destroy(struct leaf_pairing *pairing)
{
    ints_free_each(pairing->real_uplinks, pairing->source->nodes.n);
    free(pairing->real_of);
    free(pairing->listed_of);
    free(pairing);
}

bool leaf_pairing_is_listed_rightly(const struct leaf_pairing *pairing, const char *host,
                                    int listed)
{
    return ints_contain(leaf_pairing_real(pairing, host), pairing->real_of[listed]);
}

int leaf_pairing_best_real(const struct leaf_pairing *pairing, const char *host)
{
    const struct ints *uplinks = leaf_pairing_real(pairing, host);

    for (int i = 0; i < uplinks->n; i++) {
        if (pairing->listed_of[uplinks->v[i]] != NO_SWITCH)
            return uplinks->v[i];
    }
    return uplinks->n > 0 ? uplinks->v[0] : NO_SWITCH;
}

/* Of the hosts that a leaf lists rightly: the primary leaf of more than half of the hosts or, if
 * there is no such leaf, that of any one host (the majority vote of Boyer and Moore). */
static int usual_primary_leaf(const struct leaf_pairing *pairing, int listed)
{
    const struct ints *hosts = &pairing->file->network.switches.v[listed].hosts;
    int candidate = NO_SWITCH;
    int lead = 0;

    for (int i = 0; i < hosts->n; i++) {
        const char *host = pairing->file->nodes.v[hosts->v[i]].name;
        int primary;

        if (!leaf_pairing_is_listed_rightly(pairing, host, listed))
            continue;
        primary = spanning_tree_primary_leaf(&pairing->source->network,
                                             snapshot_find(pairing->source, KIND_NODE, host));
        if (lead == 0)
            candidate = primary;
        lead += primary == candidate ? 1 : -1;
    }
    return candidate;
}

int leaf_pairing_network_leaf(const struct leaf_pairing *pairing, int listed)
{
    if (pairing->real == &pairing->source->network)
        return pairing->real_of[listed];
    return usual_primary_leaf(pairing, listed);
}
