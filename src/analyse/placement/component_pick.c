/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing the nodes of one component: by its features, and then by the topology. */
#include "analyse/placement/pick.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

/* A pick under way. */
struct picker {
    struct component *component;
    const struct pick_terms *terms;
    const struct snapshot *snap;
    struct job_size size;
    int max_leaves;
    int part_width;                /* under topology/block, the blocks in what counts as a leaf */
    struct segment_terms segments; /* with a count of 0 if the job is in one piece */
};

static bool may_use_block_nodes(const struct picker *picker)
{
    const struct ints *members = &picker->component->members;

    picker->terms->effort->steps += members->n;
    for (int i = 0; i < members->n; i++) {
        if (picker->snap->network.uplinks[members->v[i]].n > 0 &&
            component_node_fit(picker->component, members->v[i]).cause == CAUSE_NONE)
            return true;
    }
    return false;
}

/* Returns false if the job may not have nodes that the topology leaves out. topology/block takes
 * those only if the job could use no node of any block, and topology/tree never does. From 26.05, a
 * job of one node may have any. */
static bool apply_lack_of_switch(struct picker *picker)
{
    const struct snapshot *snap = picker->snap;
    struct avail_finder *finder = picker->component->finder;
    bool is_slurms_tree = snap->cluster.scheduling.topology && snap->fabric.switches.n == 0;
    const struct request *request = &picker->component->job->request;
    bool is_for_one_node =
        request->max_nodes == 1 || (request->max_nodes == NONE && request->tasks <= 1);
    bool takes_any_one = is_for_one_node && snapshot_may_be_since(snap, "26.05");

    if (picker->terms->scopes->blocks) {
        if (!may_use_block_nodes(picker))
            return true;
        if (finder->time_s == WHEN_IDLE && assume_best(finder->assumption, UNKNOWN_OUTSIDE_BLOCKS))
            return true;
    } else if (!is_slurms_tree) {
        takes_any_one = true; /* Slurm may well know the node */
    }
    picker->size.max_nodes = MIN(picker->size.max_nodes, 1);
    return takes_any_one;
}

static struct segment_terms segments_of(const struct picker *picker, int64_t size)
{
    return (struct segment_terms){
        .blocks = picker->terms->scopes->blocks,
        .size = size,
        .count = picker->size.min_nodes / size,
        .tasks = picker->size.tasks,
        .is_spread = picker->component->job->request.options & REQUEST_SPREAD_SEGMENTS,
    };
}

static struct block_rule rule_for(const struct picker *picker, int64_t node_count)
{
    return blocks_rule(picker->terms->scopes->blocks, (int)MIN(node_count, picker->snap->nodes.n));
}

/* Returns false if the scope is too wide for the job. Segments may lie anywhere, unless they are
 * consolidated. */
static bool apply_blocks(struct picker *picker)
{
    const struct resolved_request *resolved = &picker->component->resolved;
    int64_t node_count = picker->size.min_nodes;
    struct block_rule rule = rule_for(picker, node_count);

    picker->part_width = rule.part_width;
    picker->max_leaves = rule.part_limit;
    if (resolved->segment_size > 0 && resolved->segment_size < node_count) {
        picker->segments = segments_of(picker, resolved->segment_size);
        if (!(resolved->job->request.options & REQUEST_CONSOLIDATE_SEGMENTS))
            return true;
        if (picker->segments.is_spread)
            rule =
                rule_for(picker, picker->segments.count * roundup(resolved->segment_size,
                                                                  picker->segments.blocks->size));
    }
    return picker->terms->scope->block_width <= rule.group_width;
}

/* Returns false if the job may not lie in the scope. */
static bool apply_topology(struct picker *picker)
{
    const struct scope *scope = picker->terms->scope;
    const struct resolved_request *resolved = &picker->component->resolved;
    int64_t switches = resolved->job->request.switches;

    picker->max_leaves = ANY_LEAF_COUNT;
    if (!scope || picker->snap->network.switches.n == 0 || resolved->ignores_tree)
        return true;
    if (!scope->name)
        return apply_lack_of_switch(picker);
    if (scope->block_width > 0)
        return apply_blocks(picker);
    if (switches > 0)
        picker->max_leaves = (int)MIN(switches, ANY_LEAF_COUNT);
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

static enum pick_result pick_segments(const struct picker *picker,
                                      const struct segment_terms *terms,
                                      const struct candidates *candidates, struct ints *picked)
{
    struct candidates copy = { 0 };
    enum pick_result result;

    for (int i = 0; i < candidates->n; i++)
        vec_push(&copy, candidates->v[i]);
    result = segment_pick(terms, copy.v, copy.n, picker->terms->effort, picked);
    free(copy.v);
    return result;
}

/* Whether the job fits whichever --segment it has, of those that 24.11 takes. Slurm does not check
 * the segment of a job that is submitted on hold. */
static bool fits_with_any_segment(const struct picker *picker, const struct candidates *candidates)
{
    int64_t node_count = picker->size.min_nodes;

    if (text_equal(picker->component->job->reason, "JobHeldUser"))
        return false;
    for (int64_t size = 2; size < node_count && size <= picker->terms->scopes->blocks->size;
         size++) {
        struct segment_terms terms = segments_of(picker, size);

        if (node_count % size == 0 && pick_segments(picker, &terms, candidates, NULL) != PICK_FOUND)
            return false;
    }
    return true;
}

static enum pick_result pick_by_size(const struct picker *picker, struct candidates *candidates,
                                     struct ints *picked)
{
    struct effort *effort = picker->terms->effort;

    if (picker->segments.count > 0)
        return pick_segments(picker, &picker->segments, candidates, picked);
    if (picker->part_width > 0 && picker->component->resolved.may_have_any_segment &&
        !fits_with_any_segment(picker, candidates))
        return PICK_IMPOSSIBLE;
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

static int compare_segments(const void *a, const void *b)
{
    return ORDER(((const struct segments_in *)a)->blocks.v[0],
                 ((const struct segments_in *)b)->blocks.v[0]);
}

/* Segments in the same blocks are picked one after another. */
static void add_segment(struct segments *found, const struct snapshot *snap, const int *nodes,
                        int count)
{
    struct ints blocks = { 0 };

    for (int i = 0; i < count; i++)
        ints_append(&blocks, &snap->network.uplinks[nodes[i]]);
    ints_sort_unique(&blocks);
    if (found->n > 0 && ints_equal(&found->v[found->n - 1].blocks, &blocks)) {
        found->v[found->n - 1].count++;
        free(blocks.v);
    } else {
        vec_push(found, (struct segments_in){ blocks, 1 });
    }
}

int64_t component_count_segments(struct component *component, const struct scopes *scopes,
                                 const struct ints *nodes, struct segments *found)
{
    struct ints in_blocks = { 0 }, picked = { 0 };
    struct pick_terms terms = { scopes, .nodes = &in_blocks, .effort = component->finder->effort };
    struct picker picker = { component, &terms, scopes->snap, .size = component->resolved.size };
    struct segment_terms segments = segments_of(&picker, component->resolved.segment_size);
    struct candidates candidates = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        if (blocks_position_of(scopes->blocks, nodes->v[i]) >= 0)
            vec_push(&in_blocks, nodes->v[i]);
    }
    picker.part_width = 1;
    gather_candidates(&picker, &candidates);
    segment_pick(&segments, candidates.v, candidates.n, terms.effort, &picked);
    for (int first = 0; first < picked.n; first += (int)segments.size)
        add_segment(found, scopes->snap, picked.v + first, (int)segments.size);
    vec_sort(found, compare_segments);
    free(candidates.v);
    free(in_blocks.v);
    free(picked.v);
    return picked.n / segments.size;
}

void segments_release(struct segments *segments)
{
    for (int i = 0; i < segments->n; i++)
        free(segments->v[i].blocks.v);
    free(segments->v);
}
