/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/switch_usage.h"

#include <stdlib.h>

#include "analyse/layout/core_map.h"
#include "util/xalloc.h"

static struct amounts amounts_of(const struct node *node, int64_t total, int used)
{
    if (total < 0)
        total = 0;
    return (struct amounts){ total, used, node->condition == NODE_UP ? total - used : 0, 0 };
}

static void add_amounts(struct amounts *sum, const struct amounts *part)
{
    sum->total += part->total;
    sum->used += part->used;
    sum->free += part->free;
    sum->of_job += part->of_job;
}

static void add_tally(struct usage *sum, const struct usage *part)
{
    add_amounts(&sum->amounts[RESOURCE_CPU], &part->amounts[RESOURCE_CPU]);
    add_amounts(&sum->amounts[RESOURCE_GPU], &part->amounts[RESOURCE_GPU]);
    sum->nodes += part->nodes;
    sum->idle += part->idle;
    sum->down += part->down;
    sum->drained += part->drained;
}

static void tally_nodes(struct switch_usage *survey, const struct snapshot *snap,
                        const struct ints *nodes)
{
    struct core_map core_map = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        const struct node *node = &snap->nodes.v[nodes->v[i]];

        core_map_fill(&core_map, node);
        survey->of_node[nodes->v[i]] = (struct usage){
            .amounts[RESOURCE_CPU] =
                amounts_of(node, node_total(node, RESOURCE_CPU), core_map.used[RESOURCE_CPU]),
            .amounts[RESOURCE_GPU] =
                amounts_of(node, node_total(node, RESOURCE_GPU), core_map.used[RESOURCE_GPU]),
            .nodes = 1,
            .idle = node->condition == NODE_UP && core_map.used[RESOURCE_CPU] == 0,
            .down = node->condition == NODE_DOWN,
            .drained = node->condition == NODE_DRAINED || node->condition == NODE_DRAINING,
        };
    }
    core_map_release(&core_map);
}

static void tally_job(struct switch_usage *survey, const struct job *job)
{
    for (int i = 0; i < job->allocations.n; i++) {
        const struct allocation *allocation = &job->allocations.v[i];
        struct usage *tally = &survey->of_node[allocation->node];

        tally->amounts[RESOURCE_CPU].of_job +=
            resources_at_least(allocation->resources, RESOURCE_CPU);
        tally->amounts[RESOURCE_GPU].of_job +=
            resources_at_least(allocation->resources, RESOURCE_GPU);
    }
}

struct switch_usage *switch_usage_create(const struct snapshot *snap, const struct display *display,
                                         const struct selection *selection)
{
    struct switch_usage *survey = xcalloc(1, sizeof *survey);

    survey->of_node = xcalloc((size_t)snap->nodes.n, sizeof(struct usage));
    survey->of_branch = xcalloc((size_t)display->branches.n, sizeof(struct usage));
    tally_nodes(survey, snap, &selection->nodes);
    for (int i = 0; i < selection->jobs.n; i++)
        tally_job(survey, &snap->jobs.v[selection->jobs.v[i]]);
    for (int i = 0; i < selection->nodes.n; i++) {
        int node = selection->nodes.v[i];

        add_tally(&survey->total, &survey->of_node[node]);
        for (int b = display->leaf[node]; b >= 0; b = display->branches.v[b].parent)
            add_tally(&survey->of_branch[b], &survey->of_node[node]);
    }
    return survey;
}

void switch_usage_destroy(struct switch_usage *survey)
{
    free(survey->of_node);
    free(survey->of_branch);
    free(survey);
}
