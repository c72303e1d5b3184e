/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/switch_usage.h"

#include <stdlib.h>

#include "util/xalloc.h"

static void add_job(struct switch_usage *usage, const struct job *job)
{
    for (int i = 0; i < job->allocations.n; i++) {
        const struct allocation *allocation = &job->allocations.v[i];

        usage_add_allocation(&usage->of_node[allocation->node], allocation);
    }
}

static void add_to_sums(struct switch_usage *usage, const struct display *display, int node)
{
    usage_add(&usage->total, &usage->of_node[node]);
    for (int b = display->leaf[node]; b >= 0; b = display->boxes.v[b].parent)
        usage_add(&usage->of_box[b], &usage->of_node[node]);
}

struct switch_usage *switch_usage_create(const struct snapshot *snap, const struct display *display,
                                         const struct selection *selection)
{
    const struct ints *nodes = &selection->nodes;
    struct switch_usage *usage = xcalloc(1, sizeof *usage);

    usage->node_count = snap->nodes.n;
    usage->box_count = display->boxes.n;
    usage->of_node = xcalloc((size_t)snap->nodes.n, sizeof *usage->of_node);
    usage->of_box = xcalloc((size_t)display->boxes.n, sizeof *usage->of_box);
    for (int i = 0; i < nodes->n; i++)
        usage->of_node[nodes->v[i]] = usage_of_node(snap, &snap->nodes.v[nodes->v[i]]);
    for (int i = 0; i < selection->jobs.n; i++)
        add_job(usage, &snap->jobs.v[selection->jobs.v[i]]);
    for (int i = 0; i < nodes->n; i++)
        add_to_sums(usage, display, nodes->v[i]);
    return usage;
}

void switch_usage_destroy(struct switch_usage *usage)
{
    usage_release(&usage->total);
    for (int i = 0; i < usage->node_count; i++)
        usage_release(&usage->of_node[i]);
    for (int i = 0; i < usage->box_count; i++)
        usage_release(&usage->of_box[i]);
    free(usage->of_node);
    free(usage->of_box);
    free(usage);
}
