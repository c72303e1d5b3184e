/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/component_pick.h"

#include <stdlib.h>

#include "analyse/placement/leaf_pick.h"

/* A pick under way. */
struct picker {
    struct component *component;
    const struct pick_terms *terms;
    const struct snapshot *snap;
    struct extent extent;
    int max_leaves;
    int part_width; /* under topology/block, the blocks in what counts as a leaf */
    struct candidates candidates;
};

/* Returns false if the job may not lie in the scope. */
static bool apply_topology(struct picker *picker)
{
    const struct scope *scope = picker->terms->scope;
    int64_t switches = picker->component->needs.job->request.switches;

    picker->max_leaves = ANY_LEAF_COUNT;
    if (!scope || picker->snap->network.switches.n == 0)
        return true;
    if (!scope->name) { /* nothing is known to connect nodes outside the topology */
        picker->extent.max_nodes = MIN(picker->extent.max_nodes, 1);
    } else if (scope->block_width > 0) {
        int node_count = (int)MIN(picker->extent.min_nodes, picker->snap->nodes.n);
        struct block_rule rule = blocks_rule(picker->terms->scopes->blocks, node_count);

        picker->part_width = rule.part_width;
        picker->max_leaves = rule.part_limit;
        return scope->block_width <= rule.group_width;
    } else if (switches > 0) {
        picker->max_leaves = (int)MIN(switches, ANY_LEAF_COUNT);
    }
    return true;
}

/* Leave to other components the nodes that they want. After that, avoid a node that must boot if
 * the best are wanted, and otherwise one that takes a victim. */
static int rank_of(const struct picker *picker, int node)
{
    const int *demand = picker->terms->demand;
    bool is_off = picker->snap->nodes.v[node].state.flags & NODE_FLAG_POWERED_DOWN;
    bool is_second_best =
        picker->terms->wants_best ? is_off : component_node_has_lost_job(picker->component, node);

    return 2 * (demand ? demand[node] : 0) + is_second_best;
}

static struct candidate candidate_of(const struct picker *picker, int node, struct offer offer)
{
    const struct scopes *scopes = picker->terms->scopes;
    struct candidate candidate = {
        .node = node,
        .tasks = offer.tasks,
        .gpus = offer.gpus,
        .rank = rank_of(picker, node),
        .is_required =
            picker->component->is_required[node] && component_needs_all_required(picker->component),
        .leaf = scopes->leaves_of[node],
        .uplinks = picker->part_width > 0 ? NULL : &picker->snap->network.uplinks[node],
    };

    if (picker->part_width > 0)
        candidate.leaf = blocks_position_of(scopes->blocks, node) / picker->part_width;
    return candidate;
}

static bool has_features(const struct picker *picker, int node, int choice)
{
    return constraint_is_met(&picker->component->constraint, picker->snap->nodes.v[node].features,
                             choice);
}

/* Returns false if a required node is not among them. */
static bool gather_candidates(struct picker *picker, int choice)
{
    const struct pick_terms *terms = picker->terms;
    int required_count = 0;

    picker->candidates.n = 0;
    for (int i = 0; i < terms->nodes->n; i++) {
        int node = terms->nodes->v[i];
        struct offer offer = component_offer(picker->component, node);

        if (offer.cause != CAUSE_NONE || (terms->demand && terms->demand[node] == NODE_IS_TAKEN))
            continue;
        if (choice != ANY_CHOICE && !has_features(picker, node, choice))
            continue;
        required_count += picker->component->is_required[node];
        vec_push(&picker->candidates, candidate_of(picker, node, offer));
    }
    return required_count == picker->component->required.n ||
           !component_needs_all_required(picker->component);
}

/* Require the best nodes that meet a term with a count. Returns false if they are too few. */
static bool require_counted(struct picker *picker, const struct counted_term *counted)
{
    int found = 0;

    node_pick_sort(picker->candidates.v, picker->candidates.n);
    for (int i = 0; i < picker->candidates.n && found < counted->node_count; i++) {
        struct candidate *candidate = &picker->candidates.v[i];
        const char *features = picker->snap->nodes.v[candidate->node].features;

        if (constraint_counts_node(&picker->component->constraint, counted, features)) {
            candidate->is_required = true;
            found++;
        }
    }
    return found == counted->node_count;
}

static enum answer pick_candidates(struct picker *picker, struct ints *picked)
{
    struct candidates *candidates = &picker->candidates;

    if (picker->max_leaves == ANY_LEAF_COUNT && !picker->terms->wants_best)
        return node_pick(&picker->extent, candidates->v, candidates->n, picked);
    return leaf_pick(&picker->extent, candidates->v, candidates->n, picker->max_leaves, picked);
}

static enum answer pick_with_choice(struct picker *picker, int choice, struct ints *picked)
{
    const struct constraint *constraint = &picker->component->constraint;
    enum answer answer;

    if (!gather_candidates(picker, choice))
        return ANSWER_NO;
    answer = pick_candidates(picker, picked);
    if (answer == ANSWER_NO || constraint->counts.n == 0)
        return answer;
    for (int i = 0; i < constraint->counts.n; i++) {
        if (!require_counted(picker, &constraint->counts.v[i]))
            return ANSWER_NO;
    }
    /* If these nodes fail, others with the same features might not. */
    answer = pick_candidates(picker, picked);
    return MAX(answer, ANSWER_UNDECIDED);
}

enum answer component_pick(struct component *component, const struct pick_terms *terms,
                           struct ints *picked)
{
    struct picker picker = {
        .component = component,
        .terms = terms,
        .snap = terms->scopes->snap,
        .extent = component->needs.extent,
    };
    enum answer best = ANSWER_NO;

    if (!apply_topology(&picker))
        return ANSWER_NO;
    if (component->constraint.choices.n == 0)
        best = pick_with_choice(&picker, ANY_CHOICE, picked);
    for (int choice = 0; choice < component->constraint.choices.n && best != ANSWER_YES; choice++) {
        enum answer answer = pick_with_choice(&picker, choice, picked);

        best = MAX(best, answer);
    }
    free(picker.candidates.v);
    return best;
}
