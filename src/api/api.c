/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma GCC visibility push(default)
#include "lml_slurm.h"
#pragma GCC visibility pop

#include <stdio.h>
#include <stdlib.h>

#include "analyse/layout/display.h"
#include "analyse/network/hops.h"
#include "api/program.h"
#include "model/filter.h"
#include "read/fabric/ibnetdisc.h"
#include "read/load.h"
#include "read/slurm/own_job.h"
#include "util/text.h"
#include "util/xalloc.h"

struct lml_slurm {
    struct snapshot *snap;
    struct display *display;
    struct spanning_tree *tree;
    struct hops *hops;
    struct switch_paths chosen; /* by position */

    /* The snapshot of a live cluster has no jobs, and each job is asked for when it is chosen. */
    bool is_live;
    double timeout_s;
};

static void copy_error(struct lml_slurm_error *error, const struct error *err)
{
    if (error)
        snprintf(error->text, sizeof error->text, "%s", err->text);
}

/* Choose the nodes of a filter, or for NULL the nodes of the job that we run in. Returns the number
 * of nodes, or -1 with the choice unchanged. */
static int choose(struct lml_slurm *cluster, const struct filter *filter,
                  struct lml_slurm_error *error)
{
    struct selection selection = { 0 };
    struct ints in_order;
    struct error err;
    int rc = filter ? filter_apply(filter, cluster->snap, &selection, &err)
                    : own_job_select(cluster->snap, &selection, &err);

    if (rc < 0) {
        copy_error(error, &err);
        selection_release(&selection);
        return -1;
    }
    switch_paths_release(&cluster->chosen);
    cluster->chosen = (struct switch_paths){ 0 };
    in_order = display_sorted(cluster->display, &selection.nodes);
    switch_paths_fill(&cluster->chosen, cluster->tree, &in_order);
    free(in_order.v);
    selection_release(&selection);
    return cluster->chosen.list.n;
}

/* Take over a snapshot, or pass on why there is none. */
static struct lml_slurm *open_snapshot(struct snapshot *snap, const struct error *err,
                                       struct lml_slurm_error *error)
{
    const struct filter all_nodes = { 0 };
    struct lml_slurm *cluster;

    if (!snap) {
        copy_error(error, err);
        return NULL;
    }
    cluster = xcalloc(1, sizeof *cluster);
    cluster->snap = snap;
    cluster->display = display_create(snap, display_order_of(snap));
    cluster->tree = spanning_tree_create(snap);
    cluster->hops = hops_create(snap);
    choose(cluster, &all_nodes, NULL); /* cannot fail: a snapshot has a node */
    return cluster;
}

struct lml_slurm *lml_slurm_open_live(double timeout_s, struct lml_slurm_error *error)
{
    struct error err;
    struct lml_slurm *cluster = open_snapshot(program_read_network(timeout_s, &err), &err, error);

    if (cluster) {
        cluster->is_live = true;
        cluster->timeout_s = timeout_s;
    }
    return cluster;
}

static struct snapshot *read_file(const char *path, struct error *err)
{
    struct source source = { .opened = input_open(path, err) };
    struct snapshot *snap;

    if (!source.opened)
        return NULL;
    if (ibnetdisc_is_cache(input_head(source.opened))) /* the one kind whose reader forks */
        snap = program_read_input(source.opened, err);
    else
        snap = load_snapshot(&source, err);
    input_close(source.opened);
    return snap;
}

struct lml_slurm *lml_slurm_open_file(const char *path, struct lml_slurm_error *error)
{
    struct error err;

    return open_snapshot(read_file(text_or(path, ""), &err), &err, error);
}

void lml_slurm_close(struct lml_slurm *cluster)
{
    if (!cluster)
        return;
    switch_paths_release(&cluster->chosen);
    hops_destroy(cluster->hops);
    spanning_tree_destroy(cluster->tree);
    display_destroy(cluster->display);
    snapshot_destroy(cluster->snap);
    free(cluster);
}

/* The job may have a node that is hidden, or that was added since the cluster was opened. */
static int choose_live_job(struct lml_slurm *cluster, const char *id, struct lml_slurm_error *error)
{
    struct error err;
    char *hosts = program_find_hosts_of_job(id, cluster->timeout_s, &err);
    int count = -1;

    if (hosts)
        count =
            choose(cluster, &(struct filter){ .hosts = hosts, .hosts_may_be_absent = true }, error);
    else
        copy_error(error, &err);
    free(hosts);
    return count;
}

int lml_slurm_select_job(struct lml_slurm *cluster, const char *id, struct lml_slurm_error *error)
{
    struct filter filter = { .job = id };

    if (cluster->is_live && (id || own_job_needs_record()))
        return choose_live_job(cluster, id, error);
    return choose(cluster, id ? &filter : NULL, error);
}

int lml_slurm_select_hosts(struct lml_slurm *cluster, const char *hosts,
                           struct lml_slurm_error *error)
{
    struct filter filter = { .hosts = text_or(hosts, "") };

    return choose(cluster, &filter, error);
}

int lml_slurm_node_count(const struct lml_slurm *cluster)
{
    return cluster->chosen.list.n;
}

/* NULL for a position that is out of range. */
static const struct switch_path *chosen_at(const struct lml_slurm *cluster, int position)
{
    if (position < 0 || position >= cluster->chosen.list.n)
        return NULL;
    return &cluster->chosen.list.v[position];
}

/* A binary search, as the chosen nodes are in the order of their display indices. */
static int position_of(const struct lml_slurm *cluster, int display_index)
{
    int low = 0, end = cluster->chosen.list.n;

    while (low < end) {
        int middle = (low + end) / 2;
        int index = lml_slurm_node_index(cluster, middle);

        if (index == display_index)
            return middle;
        if (index < display_index)
            low = middle + 1;
        else
            end = middle;
    }
    return -1;
}

int lml_slurm_node_find(const struct lml_slurm *cluster, const char *name)
{
    int node = snapshot_find(cluster->snap, KIND_NODE, name);

    return node < 0 ? -1 : position_of(cluster, cluster->display->index[node]);
}

const char *lml_slurm_node_name(const struct lml_slurm *cluster, int position)
{
    const struct switch_path *chosen = chosen_at(cluster, position);

    return chosen ? cluster->snap->nodes.v[chosen->node].name : NULL;
}

int lml_slurm_node_index(const struct lml_slurm *cluster, int position)
{
    const struct switch_path *chosen = chosen_at(cluster, position);

    return chosen ? cluster->display->index[chosen->node] : -1;
}

const char *lml_slurm_node_path(const struct lml_slurm *cluster, int position)
{
    const struct switch_path *chosen = chosen_at(cluster, position);

    return chosen ? chosen->path : NULL;
}

const char *lml_slurm_node_code(const struct lml_slurm *cluster, int position)
{
    const struct switch_path *chosen = chosen_at(cluster, position);

    return chosen ? chosen->code : NULL;
}

int lml_slurm_hops(struct lml_slurm *cluster, int from, int to)
{
    const struct switch_path *first = chosen_at(cluster, from);
    const struct switch_path *second = chosen_at(cluster, to);

    if (!first || !second)
        return -1;
    return hops_between(cluster->hops, first->node, second->node);
}
