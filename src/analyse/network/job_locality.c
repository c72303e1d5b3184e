/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/job_locality.h"

#include <limits.h>
#include <stdlib.h>

#include "analyse/network/blocks.h"

/* What the localities of all jobs share. */
struct locality_search {
    const struct snapshot *snap;
    struct job_localities *localities;
    struct leaf_sizes *leaf_sizes;
    struct blocks *blocks; /* NULL if the topology has no blocks */

    /* For the job at hand: */
    int *nodes_under;    /* for each switch, how many of the job's nodes; all 0 between jobs */
    int *last_node;      /* for each switch, the node that was counted last */
    struct ints reached; /* the switches that have any of the job's nodes under them */
    struct ints common;  /* the lowest switches that have all of the job's nodes */
    struct strbuf text;
};

static struct locality_search search_begin(struct job_localities *localities,
                                           const struct snapshot *snap)
{
    return (struct locality_search){
        .snap = snap,
        .localities = localities,
        .leaf_sizes = leaf_sizes_create(snap),
        .blocks = blocks_create(snap),
        .nodes_under = ints_filled(snap->network.switches.n, 0),
        .last_node = ints_filled(snap->network.switches.n, -1),
    };
}

static void search_end(struct locality_search *search)
{
    leaf_sizes_destroy(search->leaf_sizes);
    blocks_destroy(search->blocks);
    free(search->nodes_under);
    free(search->last_node);
    free(search->reached.v);
    free(search->common.v);
    strbuf_release(&search->text);
}

/* Count the node at the switches and at all switches above: once, however many paths lead there. */
static void count_upward(struct locality_search *search, const struct ints *switches, int node)
{
    for (int i = 0; i < switches->n; i++) {
        int sw = switches->v[i];

        if (search->last_node[sw] == node)
            continue;
        if (search->nodes_under[sw] == 0)
            vec_push(&search->reached, sw);
        search->nodes_under[sw]++;
        search->last_node[sw] = node;
        count_upward(search, &search->snap->network.switches.v[sw].parents, node);
    }
}

/* Fill search->common. This asks the graph, since the spanning tree may lack the parent that two
 * leaves have in common. */
static void find_common_switches(struct locality_search *search, const struct ints *nodes)
{
    const struct network *network = &search->snap->network;
    int lowest_level = INT_MAX;

    search->reached.n = 0;
    for (int i = 0; i < nodes->n; i++)
        count_upward(search, &network->uplinks[nodes->v[i]], nodes->v[i]);
    search->common.n = 0;
    for (int i = 0; i < search->reached.n; i++) {
        int sw = search->reached.v[i];
        int level = network->switches.v[sw].level;
        bool has_all_nodes = search->nodes_under[sw] >= nodes->n;

        search->nodes_under[sw] = 0;
        search->last_node[sw] = -1;
        if (!has_all_nodes || level > lowest_level)
            continue;
        if (level < lowest_level)
            search->common.n = 0;
        lowest_level = level;
        vec_push(&search->common, sw);
    }
    ints_sort_unique(&search->common);
}

/* Returns NULL if no switch and no group of blocks has all the nodes. */
static const char *name_common_switches(struct locality_search *search, const struct ints *nodes)
{
    find_common_switches(search, nodes);
    if (search->common.n == 0 && search->blocks)
        blocks_common_group(search->blocks, nodes, &search->common);
    if (search->common.n == 0)
        return NULL;
    strbuf_truncate(&search->text, 0);
    snapshot_format(search->snap, KIND_SWITCH, &search->common, &search->text);
    return strtab_intern(&search->localities->names, strbuf_str(&search->text));
}

/* Counts the nodes of the job's partition, or all nodes if the partition is too small. Returns 0 if
 * the leaves have too few nodes even then. */
static int fewest_leaves(struct locality_search *search, int job, const struct ints *nodes)
{
    const char *partition = job >= 0 ? search->snap->jobs.v[job].partition : NULL;
    int fewest = leaf_sizes_fewest(search->leaf_sizes, nodes, partition);

    if (fewest > 0)
        return fewest;
    return leaf_sizes_fewest(search->leaf_sizes, nodes, NULL);
}

static void add_locality(struct locality_search *search, int job, const struct ints *nodes)
{
    struct job_locality locality = { .job = job, .nodes = nodes->n };

    locality.common = name_common_switches(search, nodes);
    locality.leaves = span_count_leaves(&search->snap->network, nodes);
    locality.fewest = locality.leaves;
    if (locality.leaves > 1) {
        int fewest = fewest_leaves(search, job, nodes);

        if (fewest > 0)
            locality.fewest = MIN(fewest, locality.leaves);
    }
    vec_push(&search->localities->list, locality);
}

void job_localities_add(struct job_localities *localities, const struct snapshot *snap,
                        const struct selection *selection)
{
    struct locality_search search = search_begin(localities, snap);
    int job = selection->jobs.n == 1 ? selection->jobs.v[0] : -1;

    add_locality(&search, job, &selection->nodes);
    search_end(&search);
}

static int compare_most_scattered_first(const void *a, const void *b)
{
    const struct job_locality *x = a, *y = b;

    if (x->leaves != y->leaves)
        return ORDER(y->leaves, x->leaves);
    if (x->fewest != y->fewest)
        return ORDER(x->fewest, y->fewest);
    return ORDER(x->job, y->job);
}

void job_localities_add_running(struct job_localities *localities, const struct snapshot *snap,
                                const struct selection *selection)
{
    struct locality_search search = search_begin(localities, snap);
    struct ints nodes = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        if (!selection->has_job[i] || job->state.phase != JOB_ACTIVE || job->allocations.n == 0)
            continue;
        nodes.n = 0;
        job_add_nodes(job, &nodes);
        add_locality(&search, i, &nodes);
    }
    vec_sort(&localities->list, compare_most_scattered_first);
    free(nodes.v);
    search_end(&search);
}

void job_localities_release(struct job_localities *localities)
{
    free(localities->list.v);
    strtab_release(&localities->names);
}

int job_locality_leaf_count(const struct snapshot *snap, const struct job *job)
{
    struct ints nodes = { 0 };
    int leaves;

    job_add_nodes(job, &nodes);
    leaves = span_count_leaves(&snap->network, &nodes);
    free(nodes.v);
    return leaves;
}

struct ints job_locality_count_by_leaves(const struct snapshot *snap)
{
    struct ints counts = { 0 };

    ints_reset(&counts, snap->network.switches.n + 1, 0);
    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].state.phase == JOB_ACTIVE)
            counts.v[job_locality_leaf_count(snap, &snap->jobs.v[i])]++;
    }
    return counts;
}
