/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/placer.h"

#include <stdlib.h>

#include "analyse/placement/licenses.h"
#include "analyse/placement/limits.h"
#include "util/xalloc.h"

/* Where to look. */
struct area {
    int scope;
    const struct ints *nodes; /* NULL for all of the scope's */
};

struct placer *placer_create(struct scopes *scopes, const struct job_request *request,
                             const char *partition, bool is_hopeful)
{
    struct placer *placer = xcalloc(1, sizeof *placer);

    placer->snap = scopes->snap;
    placer->scopes = scopes;
    placer->request = request;
    placer->outlook.is_hopeful = is_hopeful;
    placer->fates = xcalloc((size_t)placer->snap->jobs.n, sizeof *placer->fates);
    placer->finder = (struct room_finder){ .snap = placer->snap,
                                           .fates = placer->fates,
                                           .outlook = &placer->outlook };
    for (int i = 0; i < request->components.n; i++) {
        struct component component;

        component_init(&component, &request->components.v[i],
                       job_request_partition_of(request, i, partition), &placer->finder);
        vec_push(&placer->components, component);
    }
    if (request->components.n > 1)
        placer->demand = ints_filled(placer->snap->nodes.n, 0);
    placer_set_time(placer, 0);
    return placer;
}

void placer_destroy(struct placer *placer)
{
    if (!placer)
        return;
    for (int i = 0; i < placer->components.n; i++)
        component_release(&placer->components.v[i]);
    free(placer->components.v);
    room_finder_release(&placer->finder);
    free(placer->fates);
    free(placer->demand);
    free(placer);
}

static void forget_room(struct placer *placer, int node)
{
    for (int i = 0; i < placer->components.n; i++)
        component_forget_room(&placer->components.v[i], node);
}

void placer_set_fate(struct placer *placer, int job, enum fate fate)
{
    const struct allocations *allocations = &placer->snap->jobs.v[job].allocations;

    if (placer->fates[job] == fate)
        return;
    placer->fates[job] = fate;
    for (int i = 0; i < allocations->n; i++)
        forget_room(placer, allocations->v[i].node);
}

void placer_set_time(struct placer *placer, int64_t delay_s)
{
    const struct snapshot *snap = placer->snap;

    for (int i = 0; i < placer->components.n; i++)
        component_set_time(&placer->components.v[i], delay_s);
    for (int job = 0; job < snap->jobs.n && delay_s > 0; job++) {
        if (snap->jobs.v[job].state.is_completing)
            placer_set_fate(placer, job, FATE_GONE);
    }
    if (delay_s != WHEN_IDLE)
        return;
    placer->is_idle = true;
    placer->finder.fates = NULL;
    for (int node = 0; node < snap->nodes.n; node++)
        forget_room(placer, node);
}

void placer_resize(struct placer *placer)
{
    for (int i = 0; i < placer->components.n; i++)
        component_resize(&placer->components.v[i]);
}

int64_t placer_needed(const struct placer *placer, enum measure measure)
{
    const struct extent *first = &placer->components.v[0].needs.extent;
    int64_t nodes = 0;

    if (measure != MEASURE_NODES && placer->components.n > 1)
        return 0;
    if (measure != MEASURE_NODES)
        return measure == MEASURE_TASKS ? first->tasks : first->gpus;
    for (int i = 0; i < placer->components.n; i++)
        nodes += placer->components.v[i].needs.extent.min_nodes;
    return nodes;
}

int placer_check_limits(const struct placer *placer, struct error *why)
{
    for (int i = 0; i < placer->components.n; i++) {
        if (limits_check(&placer->components.v[i].needs, placer->snap, why) < 0)
            return -1;
    }
    return 0;
}

int placer_check_licenses(struct placer *placer, struct error *why)
{
    return licenses_check(placer->snap, placer->request, placer->finder.fates, &placer->outlook,
                          why);
}

bool placer_partitions_are_up(const struct placer *placer)
{
    if (placer->is_idle)
        return true;
    for (int i = 0; i < placer->components.n; i++) {
        if (!limits_partition_is_up(placer->components.v[i].needs.partition))
            return false;
    }
    return true;
}

static enum answer pick_in_scope(struct placer *placer, struct component *component,
                                 struct area area, struct ints *picked)
{
    struct pick_terms terms = {
        .scopes = placer->scopes,
        .scope = &placer->scopes->list.v[area.scope],
        .nodes = area.nodes ? area.nodes : scopes_nodes(placer->scopes, area.scope),
        .demand = placer->demand,
        .wants_best = placer->wants_best,
    };

    return component_pick(component, &terms, picked);
}

/* Whether Slurm may join nodes that our scopes keep apart. */
static bool may_have_other_topology(const struct needs *needs)
{
    return needs->has_other_topology || needs->job->request.options & REQUEST_SEGMENT;
}

static enum answer pick_without_network(struct placer *placer, struct component *component,
                                        struct ints *picked)
{
    struct ints nodes = { 0 };
    struct pick_terms terms = { .scopes = placer->scopes,
                                .nodes = &nodes,
                                .demand = placer->demand };
    enum answer answer;

    for (int node = 0; node < placer->snap->nodes.n; node++)
        vec_push(&nodes, node);
    answer = component_pick(component, &terms, picked);
    free(nodes.v);
    return answer;
}

/* A group of blocks may be too wide for a job, so there the lower ones are tried too. */
static enum answer pick_anywhere(struct placer *placer, struct component *component,
                                 struct ints *picked)
{
    enum answer best = ANSWER_NO;

    if (may_have_other_topology(&component->needs) &&
        outlook_hopes(&placer->outlook, DOUBT_NETWORK))
        return pick_without_network(placer, component, picked);
    for (int i = 0; i < placer->scopes->list.n && best != ANSWER_YES; i++) {
        const struct scope *scope = &placer->scopes->list.v[i];
        enum answer answer;

        if (scope->twin != i || !(scope->is_top || scope->block_width > 0))
            continue;
        answer = pick_in_scope(placer, component, (struct area){ .scope = i }, picked);
        best = MAX(best, answer);
    }
    return best;
}

static enum answer pick(struct placer *placer, int index, struct area area, struct ints *picked)
{
    struct component *component = &placer->components.v[index];

    if (area.scope == ANY_SCOPE)
        return pick_anywhere(placer, component, picked);
    return pick_in_scope(placer, component, area, picked);
}

/* Count for each node the components that could have it. Returns how many nodes any could. */
static int count_demand(struct placer *placer, struct area area)
{
    const struct ints *nodes = area.nodes;
    int wanted_count = 0;

    if (!nodes && area.scope != ANY_SCOPE)
        nodes = scopes_nodes(placer->scopes, area.scope);
    for (int i = 0; i < (nodes ? nodes->n : placer->snap->nodes.n); i++) {
        int node = nodes ? nodes->v[i] : i;

        placer->demand[node] = 0;
        for (int c = 0; c < placer->components.n; c++)
            placer->demand[node] +=
                component_offer(&placer->components.v[c], node).cause == CAUSE_NONE;
        wanted_count += placer->demand[node] > 0;
    }
    return wanted_count;
}

/* Let each component pick, from the one given on, among the nodes that the others have left. */
static bool pick_in_turn(struct placer *placer, struct area area, int first,
                         struct placement *placement)
{
    count_demand(placer, area);
    for (int turn = 0; turn < placer->components.n; turn++) {
        int index = (first + turn) % placer->components.n;
        struct ints *picked = &placement->of_component.v[index];

        if (pick(placer, index, area, picked) != ANSWER_YES)
            return false;
        for (int i = 0; i < picked->n; i++)
            placer->demand[picked->v[i]] = NODE_IS_TAKEN;
    }
    return true;
}

/* Slurm gives each component nodes of its own. */
static enum answer pick_heterogeneous(struct placer *placer, struct area area,
                                      struct placement *placement)
{
    int64_t spare_nodes = count_demand(placer, area);

    for (int i = 0; i < placer->components.n; i++) {
        spare_nodes -= placer->components.v[i].needs.extent.min_nodes;
        if (spare_nodes < 0 || pick(placer, i, area, NULL) == ANSWER_NO)
            return ANSWER_NO;
    }
    for (int first = 0; first < placer->components.n; first++) {
        if (pick_in_turn(placer, area, first, placement))
            return ANSWER_YES;
    }
    return ANSWER_UNDECIDED;
}

static void collect_nodes(struct placement *placement)
{
    placement->nodes.n = 0;
    for (int i = 0; i < placement->of_component.n; i++) {
        ints_sort_unique(&placement->of_component.v[i]);
        ints_append(&placement->nodes, &placement->of_component.v[i]);
    }
    ints_sort_unique(&placement->nodes);
}

static enum answer fill_placement(struct placer *placer, struct area area,
                                  struct placement *placement)
{
    enum answer answer;

    while (placement->of_component.n < placer->components.n)
        vec_push(&placement->of_component, (struct ints){ 0 });
    if (placer->components.n == 1)
        answer = pick(placer, 0, area, placement->of_component.v);
    else
        answer = pick_heterogeneous(placer, area, placement);
    if (answer == ANSWER_YES)
        collect_nodes(placement);
    return answer;
}

enum answer placer_place_on(struct placer *placer, int scope, const struct ints *nodes,
                            struct placement *placement)
{
    struct area area = { scope, nodes };
    struct placement unwanted = { 0 };
    enum answer answer;

    if (!placement && placer->components.n == 1)
        answer = pick(placer, 0, area, NULL);
    else
        answer = fill_placement(placer, area, placement ? placement : &unwanted);
    if (answer == ANSWER_UNDECIDED)
        placer->outlook.doubts |= DOUBT_SEARCH;
    placement_release(&unwanted);
    return answer;
}

enum answer placer_place(struct placer *placer, int scope, struct placement *placement)
{
    return placer_place_on(placer, scope, NULL, placement);
}

enum answer placer_can_start(struct placer *placer)
{
    struct error why;

    if (placer_check_limits(placer, &why) < 0 || placer_check_licenses(placer, &why) < 0)
        return ANSWER_NO;
    if (!placer_partitions_are_up(placer))
        return ANSWER_NO;
    return placer_place(placer, ANY_SCOPE, NULL);
}

void placement_release(struct placement *placement)
{
    ints_free_each(placement->of_component.v, placement->of_component.n);
    free(placement->nodes.v);
}
