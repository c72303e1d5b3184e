/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/job_locality.h"

#include <stdlib.h>

#include "analyse/network/blocks.h"
#include "analyse/network/common_switch.h"

/* What is worked out once for all jobs. */
struct locality_search {
    const struct snapshot *snap;
    struct job_localities *localities;
    struct leaf_sizes *leaf_sizes;
    struct common_switch_search *common;
    struct blocks *blocks; /* NULL without any */
    struct ints switches;  /* scratch */
    struct strbuf text;    /* scratch */
};

static struct locality_search search_begin(struct job_localities *localities,
                                           const struct snapshot *snap)
{
    struct locality_search search = { .snap = snap, .localities = localities };

    search.leaf_sizes = leaf_sizes_create(snap);
    search.common = common_switch_search_create(&snap->network);
    search.blocks = blocks_create(snap);
    return search;
}

static void search_end(struct locality_search *search)
{
    blocks_destroy(search->blocks);
    common_switch_search_destroy(search->common);
    leaf_sizes_destroy(search->leaf_sizes);
    free(search->switches.v);
    strbuf_release(&search->text);
}

/* NULL if there are none. */
static const char *name_common_switches(struct locality_search *search, const struct ints *nodes)
{
    common_switch_find(search->common, nodes, &search->switches);
    if (search->switches.n == 0 && search->blocks)
        blocks_common_group(search->blocks, nodes, &search->switches);
    if (search->switches.n == 0)
        return NULL;
    strbuf_truncate(&search->text, 0);
    snapshot_format(search->snap, KIND_SWITCH, &search->switches, &search->text);
    return strtab_intern(&search->localities->names, strbuf_str(&search->text));
}

/* In the job's partition, or among all nodes if that is too small. 0 if even they are too few. */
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
