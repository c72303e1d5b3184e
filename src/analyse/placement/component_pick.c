/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing the nodes of one component: by its features, and then by the topology. */
#include "analyse/placement/pick.h"

#include <stdlib.h>

#include "util/xalloc.h"

/* A pick under way. */
struct picker {
    struct component *component;
    const struct pick_terms *terms;
    const struct snapshot *snap;
    struct job_size size;
    int max_leaves;
    int part_width; /* under topology/block, the blocks in what counts as a leaf */
};

/* Returns false if the job may not lie in the scope. */
static bool apply_topology(struct picker *picker)
{
    const struct scope *scope = picker->terms->scope;
    int64_t switches = picker->component->resolved.job->request.switches;

    picker->max_leaves = ANY_LEAF_COUNT;
    if (!scope || picker->snap->network.switches.n == 0)
        return true;
    if (!scope->name) { /* nothing is known to connect nodes outside the topology */
        picker->size.max_nodes = MIN(picker->size.max_nodes, 1);
    } else if (scope->block_width > 0) {
        int node_count = (int)MIN(picker->size.min_nodes, picker->snap->nodes.n);
        struct block_rule rule = blocks_rule(picker->terms->scopes->blocks, node_count);

        picker->part_width = rule.part_width;
        picker->max_leaves = rule.part_limit;
        return scope->block_width <= rule.group_width;
    } else if (switches > 0) {
        picker->max_leaves = (int)MIN(switches, ANY_LEAF_COUNT);
    }
    return true;
}

/* Leave to other components the nodes that they could use. Beyond that, avoid a node that must boot
 * if the best nodes are wanted, and otherwise a node that costs a victim. */
static int rank_of(const struct picker *picker, int node)
{
    const int *demand = picker->terms->demand;
    bool is_off = picker->snap->nodes.v[node].state.flags & NODE_FLAG_POWERED_DOWN;
    bool is_second_best =
        picker->terms->wants_best ? is_off : component_node_has_lost_job(picker->component, node);

    return 2 * (demand ? demand[node] : 0) + is_second_best;
}

static struct candidate candidate_of(const struct picker *picker, int node,
                                     struct node_fit node_fit)
{
    const struct scopes *scopes = picker->terms->scopes;
    struct candidate candidate = {
        .node = node,
        .tasks = node_fit.tasks,
        .gpus = node_fit.gpus,
        .rank = rank_of(picker, node),
        .is_required = component_requires(picker->component, node) &&
                       component_needs_all_required(picker->component),
        .leaf = scopes->leaves_of[node],
        .uplinks = picker->part_width > 0 ? NULL : &picker->snap->network.uplinks[node],
    };

    if (picker->part_width > 0)
        candidate.leaf = blocks_position_of(scopes->blocks, node) / picker->part_width;
    return candidate;
}

static void gather_candidates(const struct picker *picker, struct candidates *candidates)
{
    const struct pick_terms *terms = picker->terms;

    terms->effort->steps += terms->nodes->n;
    for (int i = 0; i < terms->nodes->n; i++) {
        int node = terms->nodes->v[i];
        bool is_taken = terms->demand && terms->demand[node] == NODE_IS_TAKEN;
        struct node_fit node_fit;

        if (is_taken || component_is_kept_from(picker->component, node))
            continue;
        node_fit = component_node_fit(picker->component, node);
        if (node_fit.cause == CAUSE_NONE)
            vec_push(candidates, candidate_of(picker, node, node_fit));
    }
}

static bool has_all_required(const struct picker *picker, const struct candidates *candidates)
{
    int count = 0;

    if (!component_needs_all_required(picker->component))
        return true;
    for (int i = 0; i < candidates->n; i++)
        count += candidates->v[i].is_required;
    return count == picker->component->required.n;
}

/* Mark the best of the candidates at these positions as required, until node_count are. Returns
 * false if there are too few. */
static bool require_best(struct candidates *candidates, const struct ints *positions,
                         int node_count)
{
    int lacking = node_count;

    for (int i = 0; i < positions->n; i++)
        lacking -= candidates->v[positions->v[i]].is_required;
    for (int i = 0; i < positions->n && lacking > 0; i++) {
        struct candidate *candidate = &candidates->v[positions->v[i]];

        lacking -= !candidate->is_required;
        candidate->is_required = true;
    }
    return lacking <= 0;
}

/* Require the best nodes for each term with a count. Returns false if a term has too few. */
static bool require_counted(const struct picker *picker, struct candidates *candidates)
{
    const struct constraint *constraint = &picker->component->constraint;
    struct ints *positions_for = xcalloc((size_t)constraint->counts.n, sizeof *positions_for);
    bool are_enough = candidates->n > 0;

    node_pick_sort(candidates->v, candidates->n, picker->terms->effort);
    for (int i = 0; i < candidates->n; i++) {
        int node = candidates->v[i].node;
        const struct ints *counts = &component_features_of(picker->component, node)->counts;

        picker->terms->effort->steps += counts->n;
        for (int c = 0; c < counts->n; c++)
            vec_push(&positions_for[counts->v[c]], i);
    }
    for (int c = 0; c < constraint->counts.n && are_enough; c++)
        are_enough =
            require_best(candidates, &positions_for[c], constraint->counts.v[c].node_count);
    ints_free_each(positions_for, constraint->counts.n);
    return are_enough;
}

static enum pick_result pick_by_size(const struct picker *picker, struct candidates *candidates,
                                     struct ints *picked)
{
    struct effort *effort = picker->terms->effort;

    if (picker->max_leaves == ANY_LEAF_COUNT && !picker->terms->wants_best)
        return node_pick(&picker->size, candidates->v, candidates->n, effort, picked);
    return leaf_pick(&picker->size, candidates->v, candidates->n, picker->max_leaves, effort,
                     picked);
}

static enum pick_result pick_among(const struct picker *picker, struct candidates *candidates,
                                   struct ints *picked)
{
    enum pick_result result;

    if (!has_all_required(picker, candidates))
        return PICK_IMPOSSIBLE;
    if (picker->component->constraint.counts.n == 0)
        return pick_by_size(picker, candidates, picked);
    if (pick_by_size(picker, candidates, NULL) == PICK_IMPOSSIBLE)
        return PICK_IMPOSSIBLE;
    if (!require_counted(picker, candidates))
        return PICK_IMPOSSIBLE;
    /* If these nodes fail, other nodes with the same features might not. */
    result = pick_by_size(picker, candidates, picked);
    return MAX(result, PICK_UNDECIDED);
}

/* Under "[a|b]", pick among the candidates of the first choice that can take the job. */
static enum pick_result pick_by_choice(const struct picker *picker,
                                       const struct candidates *candidates, struct ints *picked)
{
    int choice_count = picker->component->constraint.choices.n;
    struct ints *positions_for = xcalloc((size_t)choice_count, sizeof *positions_for);
    struct candidates of_choice = { 0 };
    enum pick_result best = PICK_IMPOSSIBLE;

    picker->terms->effort->steps += choice_count;
    for (int i = 0; i < candidates->n; i++) {
        int node = candidates->v[i].node;
        const struct ints *choices = &component_features_of(picker->component, node)->choices;

        picker->terms->effort->steps += choices->n;
        for (int c = 0; c < choices->n; c++)
            vec_push(&positions_for[choices->v[c]], i);
    }
    for (int c = 0; c < choice_count && best != PICK_FOUND; c++) {
        const struct ints *positions = &positions_for[c];
        enum pick_result result;

        if (positions->n < picker->size.min_nodes)
            continue;
        of_choice.n = 0;
        for (int i = 0; i < positions->n; i++)
            vec_push(&of_choice, candidates->v[positions->v[i]]);
        result = pick_among(picker, &of_choice, picked);
        best = MAX(best, result);
    }
    free(of_choice.v);
    ints_free_each(positions_for, choice_count);
    return best;
}

enum pick_result component_pick(struct component *component, const struct pick_terms *terms,
                                struct ints *picked)
{
    struct picker picker = {
        .component = component,
        .terms = terms,
        .snap = terms->scopes->snap,
        .size = component->resolved.size,
    };
    struct candidates candidates = { 0 };
    enum pick_result result;

    if (!apply_topology(&picker))
        return PICK_IMPOSSIBLE;
    gather_candidates(&picker, &candidates);
    if (candidates.n == 0)
        return PICK_IMPOSSIBLE;
    if (component->constraint.choices.n > 0)
        result = pick_by_choice(&picker, &candidates, picked);
    else
        result = pick_among(&picker, &candidates, picked);
    free(candidates.v);
    return result;
}
