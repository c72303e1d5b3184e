/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How few leaves could hold a number of nodes, if all nodes were free. */
#include "analyse/network/job_locality.h"

#include <stdlib.h>

#include "analyse/network/spanning_tree.h"
#include "util/text.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

enum {
    ALL_FABRICS = -1,
    MAX_WORK = 200000, /* nodes of leaves that one search may look at */
    MAX_TAKEN = 1000   /* leaves at once, which is the depth of the recursion */
};

/* Where leaves share nodes, their sizes cannot just be added, so sets of leaves are tried. */
struct overlap_search {
    struct VEC_OF(struct ints) leaves; /* node sets, distinct and largest first */
    int *times_taken;                  /* for each node, by the leaves being tried */
    int wanted_nodes;
    int best; /* the fewest leaves so far that have enough nodes */
    int work;
};

static int compare_largest_first(const void *a, const void *b)
{
    const struct ints *x = a, *y = b;

    if (x->n != y->n)
        return ORDER(y->n, x->n);
    for (int i = 0; i < x->n; i++) {
        if (x->v[i] != y->v[i])
            return ORDER(x->v[i], y->v[i]);
    }
    return 0;
}

/* The leaf's nodes in the partition. is_member is NULL for all nodes. The caller frees the
 * vector. */
static struct ints members_of(const struct netswitch *leaf, const bool *is_member)
{
    struct ints members = { 0 };

    for (int i = 0; i < leaf->hosts.n; i++) {
        if (!is_member || is_member[leaf->hosts.v[i]])
            vec_push(&members, leaf->hosts.v[i]);
    }
    return members;
}

static void collect_leaves(struct overlap_search *search, const struct snapshot *snap,
                           const struct ints *leaves, const char *partition)
{
    bool *is_member = partition ? snapshot_partition_members(snap, partition) : NULL;
    struct strtab seen = { 0 };

    for (int i = 0; i < leaves->n; i++) {
        struct ints members = members_of(&snap->network.switches.v[leaves->v[i]], is_member);

        if (members.n > 0 && strtab_add_ints(&seen, &members) == search->leaves.n)
            vec_push(&search->leaves, members);
        else
            free(members.v);
    }
    vec_sort(&search->leaves, compare_largest_first);
    strtab_release(&seen);
    free(is_member);
}

/* Returns how many of the leaf's nodes are on no leaf that was taken before. */
static int take(struct overlap_search *search, const struct ints *leaf)
{
    int gained = 0;

    for (int i = 0; i < leaf->n; i++) {
        if (search->times_taken[leaf->v[i]] == 0)
            gained++;
        search->times_taken[leaf->v[i]]++;
    }
    return gained;
}

static void put_back(struct overlap_search *search, const struct ints *leaf)
{
    for (int i = 0; i < leaf->n; i++)
        search->times_taken[leaf->v[i]]--;
}

/* leaf_count leaves are taken, and have node_count nodes. Try adding each leaf from next on. */
static void try_more_leaves(struct overlap_search *search, int next, int leaf_count, int node_count)
{
    if (node_count >= search->wanted_nodes) {
        search->best = leaf_count;
        return;
    }
    for (int i = next; i < search->leaves.n && search->work < MAX_WORK; i++) {
        const struct ints *leaf = &search->leaves.v[i];
        int may_take = MIN(search->best - 1, MAX_TAKEN) - leaf_count;
        int gained;

        if (node_count + may_take * leaf->n < search->wanted_nodes)
            return; /* and no later leaf is larger */
        search->work += leaf->n;
        gained = take(search, leaf);
        if (gained > 0)
            try_more_leaves(search, i + 1, leaf_count + 1, node_count + gained);
        put_back(search, leaf);
    }
}

/* The fewest of the leaves that have node_count nodes of the partition, given that enough leaves
 * are known to suffice. If the search would take long, the result is the fewest that were found. */
static int search_overlapping_leaves(const struct snapshot *snap, const struct ints *leaves,
                                     const char *partition, int node_count, int enough)
{
    struct overlap_search search = { .wanted_nodes = node_count, .best = enough };

    collect_leaves(&search, snap, leaves, partition);
    search.times_taken = ints_filled(snap->nodes.n, 0);
    try_more_leaves(&search, 0, 0, 0);
    ints_free_each(search.leaves.v, search.leaves.n);
    free(search.times_taken);
    return search.best;
}

/* The leaves of one fabric, or of all fabrics, counting only the nodes of one partition. */
struct candidates {
    struct ints sizes; /* largest first; a node counts only on its primary leaf */
    bool share_nodes;  /* some node is on several of the leaves */
};

/* A fabric is a set of switches that cables or shared hosts join. Its number is the index of its
 * first switch. */
struct leaf_sizes {
    const struct snapshot *snap;
    int *fabrics;           /* the switches, as disjoint sets */
    struct ints *leaves_of; /* each fabric */
    struct ints all_leaves;

    struct strtab list_keys;                /* numbers each pair of a fabric and a partition */
    struct VEC_OF(struct candidates) lists; /* by that number */
    struct strtab result_keys;              /* numbers each fabric, partition and node count */
    struct ints results;                    /* by that number */
    struct strbuf key;                      /* scratch */
};

/* Returns the switches as disjoint sets, one for each fabric. The caller frees the sets. */
static int *find_fabrics(const struct network *network)
{
    int *fabrics = unionfind_create(network->switches.n);

    for (int sw = 0; sw < network->switches.n; sw++) {
        const struct netswitch *record = &network->switches.v[sw];

        for (int i = 0; i < record->children.n; i++)
            unionfind_join(fabrics, sw, record->children.v[i]);
        for (int i = 0; i < record->hosts.n; i++)
            unionfind_join(fabrics, sw, spanning_tree_primary_leaf(network, record->hosts.v[i]));
    }
    return fabrics;
}

struct leaf_sizes *leaf_sizes_create(const struct snapshot *snap)
{
    const struct network *network = &snap->network;
    struct leaf_sizes *sizes = xcalloc(1, sizeof *sizes);

    sizes->snap = snap;
    sizes->fabrics = find_fabrics(network);
    sizes->leaves_of = xcalloc((size_t)network->switches.n, sizeof *sizes->leaves_of);
    for (int sw = 0; sw < network->switches.n; sw++) {
        struct ints *of_fabric = &sizes->leaves_of[unionfind_root(sizes->fabrics, sw)];

        if (network->switches.v[sw].hosts.n == 0)
            continue;
        vec_push(of_fabric, sw);
        vec_push(&sizes->all_leaves, sw);
    }
    return sizes;
}

void leaf_sizes_destroy(struct leaf_sizes *sizes)
{
    for (int i = 0; i < sizes->lists.n; i++)
        free(sizes->lists.v[i].sizes.v);
    free(sizes->lists.v);
    free(sizes->fabrics);
    ints_free_each(sizes->leaves_of, sizes->snap->network.switches.n);
    free(sizes->all_leaves.v);
    strtab_release(&sizes->list_keys);
    strtab_release(&sizes->result_keys);
    free(sizes->results.v);
    strbuf_release(&sizes->key);
    free(sizes);
}

/* The fabric that has all the nodes, or else ALL_FABRICS. Nodes on no switch are ignored. */
static int common_fabric(struct leaf_sizes *sizes, const struct ints *nodes)
{
    int common = ALL_FABRICS;

    for (int i = 0; i < nodes->n; i++) {
        int leaf = spanning_tree_primary_leaf(&sizes->snap->network, nodes->v[i]);
        int fabric;

        if (leaf < 0)
            continue;
        fabric = unionfind_root(sizes->fabrics, leaf);
        if (common != ALL_FABRICS && fabric != common)
            return ALL_FABRICS;
        common = fabric;
    }
    return common;
}

static int compare_falling(const void *a, const void *b)
{
    return ORDER(*(const int *)b, *(const int *)a);
}

/* is_member marks the nodes of the partition, and is NULL for all nodes. */
static struct candidates find_candidates(const struct network *network, const struct ints *leaves,
                                         const bool *is_member)
{
    struct candidates candidates = { 0 };

    for (int l = 0; l < leaves->n; l++) {
        const struct ints *hosts = &network->switches.v[leaves->v[l]].hosts;
        int size = 0;

        for (int h = 0; h < hosts->n; h++) {
            if (is_member && !is_member[hosts->v[h]])
                continue;
            if (spanning_tree_primary_leaf(network, hosts->v[h]) == leaves->v[l])
                size++;
            else
                candidates.share_nodes = true;
        }
        if (size > 0)
            vec_push(&candidates.sizes, size);
    }
    vec_sort(&candidates.sizes, compare_falling);
    return candidates;
}

static const struct ints *leaves_in(const struct leaf_sizes *sizes, int fabric)
{
    return fabric == ALL_FABRICS ? &sizes->all_leaves : &sizes->leaves_of[fabric];
}

static const struct candidates *candidates_for(struct leaf_sizes *sizes, int fabric,
                                               const char *partition)
{
    const struct ints *leaves = leaves_in(sizes, fabric);
    int number;

    strbuf_truncate(&sizes->key, 0);
    strbuf_printf(&sizes->key, "%d %s", fabric, text_or(partition, ""));
    number = strtab_add(&sizes->list_keys, strbuf_str(&sizes->key));
    if (number == sizes->lists.n) {
        bool *is_member = partition ? snapshot_partition_members(sizes->snap, partition) : NULL;

        vec_push(&sizes->lists, find_candidates(&sizes->snap->network, leaves, is_member));
        free(is_member);
    }
    return &sizes->lists.v[number];
}

/* How many sizes, from the first on, add up to node_count; 0 if their sum is too small. */
static int count_needed(const struct ints *sizes, int node_count)
{
    int held = 0;

    for (int i = 0; i < sizes->n; i++) {
        held += sizes->v[i];
        if (held >= node_count)
            return i + 1;
    }
    return 0;
}

/* A node also counts on leaves other than its primary leaf, so fewer than enough leaves may do. The
 * result of the search is kept for later calls. */
static int search_once(struct leaf_sizes *sizes, int fabric, const char *partition, int node_count,
                       int enough)
{
    const struct ints *leaves = leaves_in(sizes, fabric);
    int number;

    strbuf_truncate(&sizes->key, 0);
    strbuf_printf(&sizes->key, "%d %d %s", fabric, node_count, text_or(partition, ""));
    number = strtab_add(&sizes->result_keys, strbuf_str(&sizes->key));
    if (number == sizes->results.n) {
        int fewest = search_overlapping_leaves(sizes->snap, leaves, partition, node_count, enough);

        vec_push(&sizes->results, fewest);
    }
    return sizes->results.v[number];
}

int leaf_sizes_fewest(struct leaf_sizes *sizes, const struct ints *nodes, const char *partition)
{
    int fabric = common_fabric(sizes, nodes);
    const struct candidates *candidates = candidates_for(sizes, fabric, partition);
    int enough = count_needed(&candidates->sizes, nodes->n);

    if (enough <= 1 || !candidates->share_nodes)
        return enough;
    return search_once(sizes, fabric, partition, nodes->n, enough);
}
