/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/job_locality.h"

#include <stdlib.h>

#include "analyse/network/leaf_overlap.h"
#include "analyse/network/spanning_tree.h"
#include "util/text.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

enum {
    ALL_FABRICS = -1
};

/* The leaves of one fabric, or of all, with their nodes in one partition. */
struct candidates {
    struct ints home_sizes; /* how many nodes are at home on each; largest first */
    bool share_nodes;       /* some node is on several of them */
};

/* A fabric is a set of switches that cables or shared hosts join. It goes by its first switch. */
struct leaf_sizes {
    const struct snapshot *snap;
    int *fabrics;           /* as disjoint sets */
    struct ints *leaves_of; /* each fabric */
    struct ints all_leaves;

    struct strtab keys;                     /* numbers each pair of a fabric and a partition */
    struct VEC_OF(struct candidates) lists; /* by that number */
    struct strtab searches;                 /* numbers each such pair with a count of nodes */
    struct ints results;                    /* by that number */
    struct strbuf key;                      /* scratch */
};

/* The caller frees the sets. */
static int *find_fabrics(const struct network *network)
{
    int *fabrics = unionfind_create(network->switches.n);

    for (int sw = 0; sw < network->switches.n; sw++) {
        const struct netswitch *record = &network->switches.v[sw];

        for (int i = 0; i < record->children.n; i++)
            unionfind_join(fabrics, sw, record->children.v[i]);
        for (int i = 0; i < record->hosts.n; i++)
            unionfind_join(fabrics, sw, spanning_tree_home_switch(network, record->hosts.v[i]));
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
        free(sizes->lists.v[i].home_sizes.v);
    free(sizes->lists.v);
    free(sizes->fabrics);
    ints_free_each(sizes->leaves_of, sizes->snap->network.switches.n);
    free(sizes->all_leaves.v);
    strtab_release(&sizes->keys);
    strtab_release(&sizes->searches);
    free(sizes->results.v);
    strbuf_release(&sizes->key);
    free(sizes);
}

/* The one fabric of all those nodes that are on a switch, or else ALL_FABRICS. */
static int common_fabric(struct leaf_sizes *sizes, const struct ints *nodes)
{
    int common = ALL_FABRICS;

    for (int i = 0; i < nodes->n; i++) {
        int leaf = spanning_tree_home_switch(&sizes->snap->network, nodes->v[i]);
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

/* is_member is NULL for all nodes. */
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
            if (spanning_tree_home_switch(network, hosts->v[h]) == leaves->v[l])
                size++;
            else
                candidates.share_nodes = true;
        }
        if (size > 0)
            vec_push(&candidates.home_sizes, size);
    }
    vec_sort(&candidates.home_sizes, compare_falling);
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
    number = strtab_add(&sizes->keys, strbuf_str(&sizes->key));
    if (number == sizes->lists.n) {
        bool *is_member = partition ? snapshot_partition_members(sizes->snap, partition) : NULL;

        vec_push(&sizes->lists, find_candidates(&sizes->snap->network, leaves, is_member));
        free(is_member);
    }
    return &sizes->lists.v[number];
}

/* How many of the first sizes it takes to reach node_count; 0 if all are too few. */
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

/* A node that is at home on one leaf may make another hold more. */
static int search_once(struct leaf_sizes *sizes, int fabric, const char *partition, int node_count,
                       int enough)
{
    const struct ints *leaves = leaves_in(sizes, fabric);
    int number;

    strbuf_truncate(&sizes->key, 0);
    strbuf_printf(&sizes->key, "%d %d %s", fabric, node_count, text_or(partition, ""));
    number = strtab_add(&sizes->searches, strbuf_str(&sizes->key));
    if (number == sizes->results.n) {
        int fewest = leaf_overlap_fewest(sizes->snap, leaves, partition, node_count, enough);

        vec_push(&sizes->results, fewest);
    }
    return sizes->results.v[number];
}

int leaf_sizes_fewest(struct leaf_sizes *sizes, const struct ints *nodes, const char *partition)
{
    int fabric = common_fabric(sizes, nodes);
    const struct candidates *candidates = candidates_for(sizes, fabric, partition);
    int enough = count_needed(&candidates->home_sizes, nodes->n);

    if (enough <= 1 || !candidates->share_nodes)
        return enough;
    return search_once(sizes, fabric, partition, nodes->n, enough);
}
