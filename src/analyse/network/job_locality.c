/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/job_locality.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

struct meter {
    const struct snapshot *snap;
    const struct display *display;
    struct job_localities *spreads;
    const struct ints *uplinks;
    int *reach, *last_node; /* for each switch: the nodes under it so far, and the last of them */
    struct ints reached, leaves;
    struct strtab pools;              /* a root and a partition */
    struct VEC_OF(struct ints) rooms; /* for each pool: nodes on its 1, 2, ... largest leaves */
    struct strbuf text;
};

static void climb(struct meter *meter, int sw, int node)
{
    const struct ints *parents = &meter->snap->network.switches.v[sw].parents;

    if (meter->reach[sw] && meter->last_node[sw] == node)
        return;
    if (meter->reach[sw]++ == 0)
        vec_push(&meter->reached, sw);
    meter->last_node[sw] = node;
    for (int i = 0; i < parents->n; i++)
        climb(meter, parents->v[i], node);
}

/* In the graph, since the displayed tree may lack the parent that two leaves share. */
static void find_common(struct meter *meter, const struct ints *nodes, struct job_locality *spread)
{
    struct ints *lowest = &meter->reached;
    int kept = 0;

    lowest->n = 0;
    for (int i = 0; i < nodes->n; i++) {
        for (int u = 0; u < meter->uplinks[nodes->v[i]].n; u++)
            climb(meter, meter->uplinks[nodes->v[i]].v[u], nodes->v[i]);
    }
    for (int i = 0; i < lowest->n; i++) {
        int sw = lowest->v[i], level = meter->snap->network.switches.v[sw].level;

        if (meter->reach[sw] == nodes->n && (kept == 0 || level <= spread->common_level)) {
            kept = level < spread->common_level ? 0 : kept;
            lowest->v[kept++] = sw;
            spread->common_level = level;
        }
        meter->reach[sw] = 0;
    }
    lowest->n = kept;
    ints_sort_unique(lowest);
    strbuf_truncate(&meter->text, 0);
    snapshot_format(meter->snap, KIND_SWITCH, lowest, &meter->text);
    spread->common = kept ? strtab_intern(&meter->spreads->names, meter->text.data) : NULL;
}

static int compare_falling(const void *a, const void *b)
{
    return ORDER(*(const int *)b, *(const int *)a);
}

static struct ints measure_rooms(const struct meter *meter, int root, const char *partition)
{
    const struct display *display = meter->display;
    bool *members = partition ? snapshot_partition_members(meter->snap, partition) : NULL;
    struct ints rooms = { 0 };

    for (int b = root < 0 ? 0 : root; b < display->branches.n; b++) {
        const struct branch *leaf = &display->branches.v[b];
        int size = 0;

        if (root >= 0 && b > root && leaf->depth == 0)
            break;
        for (int i = 0; !leaf->children.n && leaf->sw >= 0 && i < leaf->count; i++)
            size += !members || members[display->order[leaf->first + i]];
        if (size)
            vec_push(&rooms, size);
    }
    vec_sort(&rooms, compare_falling);
    for (int i = 1; i < rooms.n; i++)
        rooms.v[i] += rooms.v[i - 1];
    free(members);
    return rooms;
}

static int root_of(const struct display *display, int branch)
{
    while (display->branches.v[branch].parent >= 0)
        branch = display->branches.v[branch].parent;
    return branch;
}

/* 0 if the pool is too small. root is -1 for all fabrics, and partition NULL for all nodes. */
static int fewest_leaves(struct meter *meter, int root, const char *partition, int nodes)
{
    const struct ints *rooms;
    int pool;

    strbuf_truncate(&meter->text, 0);
    strbuf_printf(&meter->text, "%d %s", root, text_or(partition, ""));
    pool = strtab_add(&meter->pools, meter->text.data);
    if (pool == meter->rooms.n)
        vec_push(&meter->rooms, measure_rooms(meter, root, partition));
    rooms = &meter->rooms.v[pool];
    for (int i = 0; i < rooms->n; i++) {
        if (rooms->v[i] >= nodes)
            return i + 1;
    }
    return 0;
}

static void measure(struct meter *meter, int job, const struct ints *nodes)
{
    struct job_locality spread = { .job = job, .nodes = nodes->n };
    const struct ints *leaves = &meter->leaves;

    find_common(meter, nodes, &spread);
    display_leaves(meter->display, nodes, &meter->leaves);
    spread.fewest = spread.leaves = leaves->n;
    if (leaves->n > 1) {
        int root = root_of(meter->display, leaves->v[0]), fewest = 0;

        if (root != root_of(meter->display, leaves->v[leaves->n - 1]))
            root = -1;
        if (job >= 0)
            fewest = fewest_leaves(meter, root, meter->snap->jobs.v[job].partition, nodes->n);
        if (fewest == 0)
            fewest = fewest_leaves(meter, root, NULL, nodes->n);
        if (fewest > 0 && fewest < spread.fewest)
            spread.fewest = fewest;
    }
    vec_push(&meter->spreads->list, spread);
}

static struct meter start(struct job_localities *spreads, const struct snapshot *snap,
                          const struct display *display)
{
    return (struct meter){ snap,
                           display,
                           spreads,
                           snap->network.uplinks,
                           ints_filled(snap->network.switches.n, 0),
                           .last_node = ints_filled(snap->network.switches.n, 0) };
}

static void finish(struct meter *meter)
{
    ints_free_each(meter->rooms.v, meter->rooms.n);
    free(meter->reach);
    free(meter->last_node);
    free(meter->reached.v);
    free(meter->leaves.v);
    strtab_release(&meter->pools);
    strbuf_release(&meter->text);
}

void job_localities_add(struct job_localities *spreads, const struct snapshot *snap,
                        const struct display *display, const struct selection *selection)
{
    struct meter meter = start(spreads, snap, display);

    measure(&meter, selection->jobs.n == 1 ? selection->jobs.v[0] : -1, &selection->nodes);
    finish(&meter);
}

static int compare_spreads(const void *a, const void *b)
{
    const struct job_locality *x = a, *y = b;

    if (x->leaves != y->leaves)
        return ORDER(y->leaves, x->leaves);
    return x->fewest != y->fewest ? ORDER(x->fewest, y->fewest) : ORDER(x->job, y->job);
}

void job_localities_add_running(struct job_localities *spreads, const struct snapshot *snap,
                                const struct display *display, const struct selection *selection)
{
    struct meter meter = start(spreads, snap, display);
    struct ints jobs = { 0 }, nodes = { 0 };

    ints_copy(&jobs, &selection->jobs);
    for (int i = 0; i < selection->nodes.n && !selection->jobs.n; i++) {
        const struct node *node = &snap->nodes.v[selection->nodes.v[i]];

        for (int t = 0; t < node->allocations.n; t++)
            vec_push(&jobs, node->allocations.v[t].job);
    }
    ints_sort_unique(&jobs);
    for (int i = 0; i < jobs.n; i++) {
        nodes.n = 0;
        job_add_nodes(&snap->jobs.v[jobs.v[i]], &nodes);
        if (snap->jobs.v[jobs.v[i]].state.phase == JOB_ACTIVE)
            measure(&meter, jobs.v[i], &nodes);
    }
    vec_sort(&spreads->list, compare_spreads);
    free(jobs.v);
    free(nodes.v);
    finish(&meter);
}

void job_localities_release(struct job_localities *spreads)
{
    free(spreads->list.v);
    strtab_release(&spreads->names);
}
