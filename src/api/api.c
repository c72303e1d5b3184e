/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma GCC visibility push(default)
#include "lml_slurm.h"
#pragma GCC visibility pop

#include <stdio.h>
#include <stdlib.h>

#include "analyse/layout/display.h"
#include "analyse/network/hops.h"
#include "analyse/network/switch_path.h"
#include "model/filter.h"
#include "read/load.h"
#include "read/slurm/own_job.h"
#include "util/text.h"
#include "util/xalloc.h"

struct lml_slurm {
    struct snapshot *snap;
    struct display *display;
    struct spanning_tree *tree;
    struct hops *hops;
    struct switch_paths chosen;
};

static void pass_on(struct lml_slurm_error *error, const struct error *err)
{
    if (error)
        snprintf(error->text, sizeof error->text, "%s", err->text);
}

/* Make the selection the choice if rc says that it is good, and release it. */
static int choose(struct lml_slurm *cluster, struct selection *selection, int rc,
                  const struct error *err, struct lml_slurm_error *error)
{
    if (rc < 0) {
        pass_on(error, err);
    } else {
        struct ints nodes = display_sorted(cluster->display, &selection->nodes);

        switch_paths_release(&cluster->chosen);
        cluster->chosen = (struct switch_paths){ 0 };
        switch_paths_fill(&cluster->chosen, cluster->tree, &nodes);
        free(nodes.v);
    }
    selection_release(selection);
    return rc < 0 ? -1 : cluster->chosen.list.n;
}

static struct lml_slurm *open_source(const struct source *source, struct lml_slurm_error *error)
{
    struct selection all = { 0 };
    struct lml_slurm *cluster;
    struct error err;
    struct snapshot *snap = load_snapshot(source, &err);

    if (!snap) {
        pass_on(error, &err);
        return NULL;
    }
    cluster = xcalloc(1, sizeof *cluster);
    *cluster = (struct lml_slurm){ snap, display_create(snap, display_order_of(snap)),
                                   .tree = spanning_tree_create(snap), .hops = hops_create(snap) };
    filter_apply(&(struct filter){ 0 }, snap, &all, &err);
    choose(cluster, &all, 0, &err, error);
    return cluster;
}

struct lml_slurm *lml_slurm_open_live(double timeout_s, struct lml_slurm_error *error)
{
    return open_source(&(struct source){ .timeout_s = timeout_s > 1e9 ? 1e9 : timeout_s }, error);
}

struct lml_slurm *lml_slurm_open_file(const char *path, struct lml_slurm_error *error)
{
    path = path ? path : "";
    return open_source(&(struct source){ .inputs = { &path, 1, 1 } }, error);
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

int lml_slurm_select_job(struct lml_slurm *cluster, const char *id, struct lml_slurm_error *error)
{
    struct selection selection = { 0 };
    struct error err;
    int rc = id ? filter_apply(&(struct filter){ .job = id }, cluster->snap, &selection, &err)
                : own_job_select(cluster->snap, &selection, &err);

    return choose(cluster, &selection, rc, &err, error);
}

int lml_slurm_select_hosts(struct lml_slurm *cluster, const char *hosts,
                           struct lml_slurm_error *error)
{
    struct selection selection = { 0 };
    struct error err;
    int rc = filter_apply(&(struct filter){ .hosts = text_or(hosts, "") }, cluster->snap,
                          &selection, &err);

    return choose(cluster, &selection, rc, &err, error);
}

int lml_slurm_node_count(const struct lml_slurm *cluster)
{
    return cluster->chosen.list.n;
}

static const struct switch_path *at(const struct lml_slurm *cluster, int position)
{
    return position >= 0 && position < cluster->chosen.list.n ? &cluster->chosen.list.v[position]
                                                              : NULL;
}

int lml_slurm_node_find(const struct lml_slurm *cluster, const char *name)
{
    int node = snapshot_find(cluster->snap, KIND_NODE, name);

    for (int low = 0, end = node < 0 ? 0 : cluster->chosen.list.n; low < end;) {
        int middle = (low + end) / 2, index = lml_slurm_node_index(cluster, middle);

        if (index == cluster->display->index[node])
            return middle;
        if (index < cluster->display->index[node])
            low = middle + 1;
        else
            end = middle;
    }
    return -1;
}

const char *lml_slurm_node_name(const struct lml_slurm *cluster, int position)
{
    return at(cluster, position) ? cluster->snap->nodes.v[at(cluster, position)->node].name : NULL;
}

int lml_slurm_node_index(const struct lml_slurm *cluster, int position)
{
    return at(cluster, position) ? cluster->display->index[at(cluster, position)->node] : -1;
}

const char *lml_slurm_node_path(const struct lml_slurm *cluster, int position)
{
    return at(cluster, position) ? at(cluster, position)->path : NULL;
}

const char *lml_slurm_node_code(const struct lml_slurm *cluster, int position)
{
    return at(cluster, position) ? at(cluster, position)->code : NULL;
}

int lml_slurm_hops(struct lml_slurm *cluster, int from, int to)
{
    if (!at(cluster, from) || !at(cluster, to))
        return -1;
    return hops_between(cluster->hops, at(cluster, from)->node, at(cluster, to)->node);
}
