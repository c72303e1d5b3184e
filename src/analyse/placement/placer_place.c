/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Placing a job at the placer's time: in which scopes to look, and its components in turn. */
#include "analyse/placement/placer.h"

#include <assert.h>
#include <stdlib.h>

#include "util/xalloc.h"

enum {
    FIRST_NODES_FOR_EACH = 8 /* node of the job */
};

/* Where to look. */
struct area {
    int scope;
    const struct ints *nodes; /* NULL for all of the scope's nodes */
};

/* Spares a look at most nodes of a large scope. Only for a job whose number of nodes is fixed,
 * since any other job might need fewer nodes elsewhere. */
static bool fits_on_first_nodes(struct component *component, struct pick_terms terms,
                                struct ints *picked)
{
    const struct job_size *size = &component->resolved.size;
    struct ints first = *terms.nodes;

    if (size->min_nodes < size->max_nodes || size->min_nodes > first.n / (2 * FIRST_NODES_FOR_EACH))
        return false;
    first.n =
        (int)MAX(size->min_nodes * FIRST_NODES_FOR_EACH, first.n / (2 * FIRST_NODES_FOR_EACH));
    terms.nodes = &first;
    return component_pick(component, &terms, picked) == PICK_FOUND;
}

static enum pick_result pick_in_scope(struct placer *placer, struct component *component,
                                      struct area area, struct ints *picked)
{
    struct pick_terms terms = {
        .scopes = placer->scopes,
        .scope = &placer->scopes->list.v[area.scope],
        .nodes = area.nodes ? area.nodes : placer_nodes_in(placer, area.scope),
        .effort = &placer->effort,
        .demand = placer->demand,
        .wants_best = placer->wants_best,
    };

    if (placer->takes_any_nodes && fits_on_first_nodes(component, terms, picked))
        return PICK_FOUND;
    return component_pick(component, &terms, picked);
}

static enum pick_result pick_without_network(struct placer *placer, struct component *component,
                                             struct ints *picked)
{
    struct pick_terms terms = {
        .scopes = placer->scopes,
        .nodes = &component->members,
        .effort = &placer->effort,
        .demand = placer->demand,
    };

    return component_pick(component, &terms, picked);
}

/* A group of blocks may be too wide for a job, so the smaller groups are tried too. */
static enum pick_result pick_anywhere(struct placer *placer, struct component *component,
                                      struct ints *picked)
{
    const struct resolved_request *resolved = &component->resolved;
    enum pick_result best = PICK_IMPOSSIBLE;

    if (resolved->ignores_tree ||
        (resolved->has_other_topology && assume_best(&placer->assumption, UNKNOWN_NETWORK)))
        return pick_without_network(placer, component, picked);
    for (int i = 0; i < placer->own_scopes.n && best != PICK_FOUND; i++) {
        int index = placer->own_scopes.v[i];
        const struct scope *scope = &placer->scopes->list.v[index];
        enum pick_result result;

        if (scope->same_as != index || !(scope->is_top || scope->block_width > 0))
            continue;
        result = pick_in_scope(placer, component, (struct area){ .scope = index }, picked);
        best = MAX(best, result);
    }
    return best;
}

static enum pick_result pick(struct placer *placer, int index, struct area area,
                             struct ints *picked)
{
    struct component *component = &placer->components.v[index];

    if (area.scope == ANY_SCOPE)
        return pick_anywhere(placer, component, picked);
    return pick_in_scope(placer, component, area, picked);
}

/* Count for each node the components that could use it. Returns how many nodes any component could
 * use. */
static int count_demand(struct placer *placer, struct area area)
{
    const struct ints *nodes = area.nodes;
    int wanted_count = 0;

    if (!nodes)
        nodes = area.scope == ANY_SCOPE ? &placer->own_nodes : placer_nodes_in(placer, area.scope);
    placer->effort.steps += (int64_t)nodes->n * placer->components.n;
    for (int i = 0; i < nodes->n; i++)
        placer->demand[nodes->v[i]] = 0;
    for (int c = 0; c < placer->components.n; c++) {
        for (int i = 0; i < nodes->n; i++) {
            int node = nodes->v[i];

            if (component_node_fit(&placer->components.v[c], node).cause != CAUSE_NONE)
                continue;
            wanted_count += placer->demand[node] == 0;
            placer->demand[node]++;
        }
    }
    return wanted_count;
}

/* Let each component in turn, starting with first, pick among the nodes that the others have
 * left. */
static bool pick_in_turn(struct placer *placer, struct area area, int first,
                         struct placement *placement)
{
    count_demand(placer, area);
    for (int turn = 0; turn < placer->components.n; turn++) {
        int index = (first + turn) % placer->components.n;
        struct ints *picked = &placement->of_component.v[index];

        if (pick(placer, index, area, picked) != PICK_FOUND)
            return false;
        for (int i = 0; i < picked->n; i++)
            placer->demand[picked->v[i]] = NODE_IS_TAKEN;
    }
    return true;
}

/* Slurm gives each component nodes of its own. */
static enum pick_result pick_heterogeneous(struct placer *placer, struct area area,
                                           struct placement *placement)
{
    int64_t spare_nodes = count_demand(placer, area);

    for (int i = 0; i < placer->components.n; i++) {
        spare_nodes -= placer->components.v[i].resolved.size.min_nodes;
        if (spare_nodes < 0 || pick(placer, i, area, NULL) == PICK_IMPOSSIBLE)
            return PICK_IMPOSSIBLE;
    }
    for (int first = 0; first < placer->components.n; first++) {
        if (pick_in_turn(placer, area, first, placement))
            return PICK_FOUND;
        if (effort_is_spent(&placer->effort))
            break;
    }
    return PICK_UNDECIDED;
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

static enum pick_result fill_placement(struct placer *placer, struct area area,
                                       struct placement *placement)
{
    enum pick_result result;

    assert(placer->components.n > 0);
    while (placement->of_component.n < placer->components.n)
        vec_push(&placement->of_component, (struct ints){ 0 });
    if (placer->components.n == 1)
        result = pick(placer, 0, area, placement->of_component.v);
    else
        result = pick_heterogeneous(placer, area, placement);
    if (result == PICK_FOUND)
        collect_nodes(placement);
    return result;
}

enum pick_result placer_place_on(struct placer *placer, int scope, const struct ints *nodes,
                                 struct placement *placement)
{
    struct area area = { scope, nodes };
    struct placement unwanted = { 0 };
    enum pick_result result;

    effort_begin_question(&placer->effort);
    if (!placement && placer->components.n == 1)
        result = pick(placer, 0, area, NULL);
    else
        result = fill_placement(placer, area, placement ? placement : &unwanted);
    if (result == PICK_UNDECIDED)
        placer->assumption.unknowns |= UNKNOWN_SEARCH;
    placement_release(&unwanted);
    return result;
}

enum pick_result placer_place(struct placer *placer, int scope, struct placement *placement)
{
    return placer_place_on(placer, scope, NULL, placement);
}

static bool may_fit_on_hidden_nodes(struct placer *placer)
{
    for (int i = 0; i < placer->components.n; i++) {
        if (component_has_hidden_nodes(&placer->components.v[i]))
            return assume_best(&placer->assumption, UNKNOWN_CLOUD_NODES);
    }
    return false;
}

enum pick_result placer_start(struct placer *placer, struct placement *placement)
{
    enum pick_result result;
    struct breach breach;
    struct error why;

    if (placer_check_limits(placer, &breach) < 0 || placer_check_licenses(placer, &why) < 0)
        return PICK_IMPOSSIBLE;
    if (!placer_partitions_are_up(placer))
        return PICK_IMPOSSIBLE;
    result = placer_place(placer, ANY_SCOPE, placement);
    return result == PICK_IMPOSSIBLE && may_fit_on_hidden_nodes(placer) ? PICK_UNDECIDED : result;
}

enum pick_result placer_can_start(struct placer *placer)
{
    return placer_start(placer, NULL);
}

void placement_release(struct placement *placement)
{
    ints_free_each(placement->of_component.v, placement->of_component.n);
    free(placement->nodes.v);
}
