/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/funnel.h"

#include <stdlib.h>

#include "analyse/fit/funnel_nodes.h"
#include "analyse/fit/funnel_rest.h"
#include "analyse/placement/limits.h"
#include "util/xalloc.h"

static struct funnel begin_funnel(const struct placer *placer, const struct component *component)
{
    return (struct funnel){
        .partition = xstrdup(component->needs.partition_name),
        .label = placer->components.n > 1 ? component->needs.job->label : NULL,
        .node_count = NONE,
    };
}

/* For a reason that has nothing to do with nodes. */
static void add_sentence(struct funnels *funnels, const struct placer *placer, enum cause cause,
                         const struct error *why)
{
    struct funnel funnel = begin_funnel(placer, placer->components.v);

    funnel.label = NULL;
    vec_push(&funnel.reasons, (struct reason){ .cause = cause, .text = xstrdup(why->text) });
    vec_push(funnels, funnel);
}

static struct funnel sift(struct placer *placer, struct component *component)
{
    struct funnel funnel = begin_funnel(placer, component);
    struct ints nodes[CAUSE_COUNT] = { 0 };
    struct reason rest;

    for (int i = 0; i < component->members.n; i++) {
        int node = component->members.v[i];
        enum cause cause = component_offer(component, node).cause;

        vec_push(&nodes[cause], node);
    }
    funnel.node_count = component->members.n;
    funnel.left_count = nodes[CAUSE_NONE].n;
    for (enum cause cause = CAUSE_EXCLUDED; cause <= CAUSE_MEMORY; cause++) {
        struct reason reason = { .cause = cause, .nodes = nodes[cause] };

        if (reason.nodes.n == 0)
            continue;
        reason.text = funnel_nodes_text(&reason, placer, &component->needs);
        vec_push(&funnel.reasons, reason);
    }
    rest = funnel_rest(placer, component, nodes[CAUSE_NONE]);
    vec_push(&funnel.reasons, rest);
    return funnel;
}

void funnels_add(struct funnels *funnels, struct placer *placer)
{
    struct error why;

    if (placer_check_limits(placer, &why) < 0) {
        add_sentence(funnels, placer, CAUSE_LIMIT, &why);
        return;
    }
    for (int i = 0; i < placer->components.n && !placer->is_idle; i++) {
        const struct partition *partition = placer->components.v[i].needs.partition;

        if (limits_partition_is_up(partition))
            continue;
        error_format(&why, "Partition %s is %s.", partition->name, partition->state);
        add_sentence(funnels, placer, CAUSE_PARTITION, &why);
    }
    if (placer_check_licenses(placer, &why) < 0)
        add_sentence(funnels, placer, CAUSE_LICENSES, &why);
    if (placer_place(placer, ANY_SCOPE, NULL) == ANSWER_YES)
        return;
    for (int i = 0; i < placer->components.n; i++) {
        struct funnel funnel = sift(placer, &placer->components.v[i]);

        vec_push(funnels, funnel);
    }
}

void funnels_release(struct funnels *funnels)
{
    for (int i = 0; i < funnels->n; i++) {
        struct funnel *funnel = &funnels->v[i];

        for (int r = 0; r < funnel->reasons.n; r++) {
            free(funnel->reasons.v[r].nodes.v);
            free(funnel->reasons.v[r].text);
        }
        free(funnel->reasons.v);
        free(funnel->partition);
    }
    free(funnels->v);
    *funnels = (struct funnels){ 0 };
}

bool reason_is_of_nodes(const struct reason *reason)
{
    return reason->cause >= CAUSE_EXCLUDED && reason->cause <= CAUSE_MEMORY;
}

const char *reason_cause_name(const struct reason *reason)
{
    static const char *const names[CAUSE_COUNT] = {
        [CAUSE_PARTITION] = "partition", [CAUSE_EXCLUDED] = "excluded",
        [CAUSE_STATE] = "state",         [CAUSE_RESERVATION] = "reservation",
        [CAUSE_FEATURE] = "feature",     [CAUSE_GPU_TYPE] = "gpu_type",
        [CAUSE_GPUS] = "gpus",           [CAUSE_GRES] = "gres",
        [CAUSE_SHARING] = "exclusive",   [CAUSE_CPUS] = "cpus",
        [CAUSE_MEMORY] = "memory",       [CAUSE_LIMIT] = "limit",
        [CAUSE_LICENSES] = "licenses",   [CAUSE_NODES] = "nodes",
        [CAUSE_SWITCHES] = "switches",
    };

    return names[reason->cause];
}
