/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A branch-and-bound search over the unions of each component's groups. */
#include "analyse/placement/victim_components.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

enum {
    MAX_DEPTH = 4096 /* in victims taken; this bounds the recursion */
};

struct search {
    struct victim_set *set;
    int max_victims;  /* those of the best full answer so far */
    int *min_victims; /* at least so many more are needed to free 0, 1, ... more nodes */

    /* The component at hand: */
    const struct ints *groups; /* in rising order */
    struct partial_answers *answers;
    int *answer_for; /* for each count of nodes, its index in answers, or -1 */
};

/* For each group, how many of its victims are on no other. The caller frees the array. */
static int *count_own_victims(const struct victim_set *set)
{
    int *own = ints_filled(set->problem->groups.n, 0);

    for (int victim = 0; victim < set->problem->costs.n; victim++) {
        const struct ints *groups = &set->groups_of[victim];

        if (groups->n == 1)
            own[groups->v[0]]++;
    }
    return own;
}

/* A lower bound on the victims for each count of nodes, up to those needed. It counts only victims
 * that are on a single group, and takes the groups with the fewest of those for a node first. A
 * part of a group counts as that part of its victims. The caller frees the array. */
static int *bound_victims(const struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    int *bounds = ints_filled(problem->nodes_needed + 1, 0);
    int *own = count_own_victims(set);
    struct heap queue = { 0 };
    struct heap_entry next;
    int nodes = 0;

    for (int group = 0; group < problem->groups.n; group++) {
        double per_node = (double)own[group] / problem->groups.v[group].node_count;

        heap_push(&queue, (struct heap_entry){ .rank = per_node, .item = group });
    }
    while (nodes < problem->nodes_needed && heap_pop(&queue, &next)) {
        int64_t victims = own[next.item];
        int size = problem->groups.v[next.item].node_count;
        int used = MIN(size, problem->nodes_needed - nodes);

        for (int part = 1; part <= used; part++)
            bounds[nodes + part] = bounds[nodes] + (int)howmany(victims * part, size);
        nodes += used;
    }
    free(queue.v);
    free(own);
    return bounds;
}

/* Whether the set may be part of an answer as good as the best so far. */
static bool is_promising(const struct search *search)
{
    const struct victim_set *set = search->set;
    int nodes_lacking = MAX(set->problem->nodes_needed - set->nodes_freed, 0);

    return set->taken.n + search->min_victims[nodes_lacking] <= search->max_victims;
}

/* Keep the set if it is the best yet for the count of nodes that it frees. */
static void record_answer(struct search *search)
{
    struct victim_set *set = search->set;
    struct victim_price price = victim_problem_price(set->problem, &set->taken);
    int nodes = MIN(set->nodes_freed, set->problem->nodes_needed);
    bool is_first = search->answer_for[nodes] < 0;
    struct partial_answer *answer;

    set->steps_left -= set->taken.n;
    if (is_first) {
        search->answer_for[nodes] = search->answers->n;
        vec_push(search->answers, (struct partial_answer){ .node_count = nodes });
    }
    answer = &search->answers->v[search->answer_for[nodes]];
    if (is_first || victim_price_is_lower(price, answer->price)) {
        answer->price = price;
        ints_copy(&answer->victims, &set->taken);
    }
    if (victim_set_frees_enough(set))
        search->max_victims = MIN(search->max_victims, price.count);
}

/* Try to add to the set each of the component's groups from this position on, and go on from there.
 *
 * The victims of one group may free an earlier one too. That union is also reached by taking the
 * earlier group first, so it is skipped here, and each union is visited once. */
static void extend(struct search *search, int from)
{
    struct victim_set *set = search->set;
    int depth = set->taken.n;

    if (depth > MAX_DEPTH)
        set->steps_left = -1;
    for (int i = from; i < search->groups->n; i++) {
        int group = search->groups->v[i];
        int lowest_freed;

        set->steps_left--;
        if (set->steps_left < 0)
            return;
        if (set->remaining[group] == 0)
            continue;
        if (depth + set->remaining[group] > search->max_victims)
            continue;
        lowest_freed = victim_set_take(set, &set->problem->groups.v[group].victims);
        if (lowest_freed == group && is_promising(search)) {
            record_answer(search);
            if (!victim_set_frees_enough(set) && set->taken.n < search->max_victims)
                extend(search, i + 1);
        }
        victim_set_truncate(set, depth);
    }
}

static void search_component(struct search *search, const struct ints *groups,
                             struct partial_answers *answers)
{
    search->groups = groups;
    search->answers = answers;
    extend(search, 0);
    for (int i = 0; i < answers->n; i++)
        search->answer_for[answers->v[i].node_count] = -1;
}

/* For each group, all groups of its component if it is the first of them, and otherwise none.
 * Free the result with ints_free_each(). */
static struct ints *find_components(const struct victim_set *set)
{
    const struct victim_problem *problem = set->problem;
    struct ints *members = xcalloc((size_t)problem->groups.n, sizeof *members);
    int *joined = unionfind_create(problem->groups.n);

    for (int victim = 0; victim < problem->costs.n; victim++) {
        const struct ints *groups = &set->groups_of[victim];

        for (int i = 1; i < groups->n; i++)
            unionfind_join(joined, groups->v[0], groups->v[i]);
    }
    for (int group = 0; group < problem->groups.n; group++) {
        int first = unionfind_root(joined, group);

        vec_push(&members[first], group);
    }
    free(joined);
    return members;
}

bool victim_components_search(struct victim_components *components, struct victim_set *set,
                              int max_victims)
{
    int group_count = set->problem->groups.n;
    struct ints *members = find_components(set);
    struct partial_answers *answers = xcalloc((size_t)group_count, sizeof *answers);
    struct search search = {
        .set = set,
        .max_victims = max_victims,
        .min_victims = bound_victims(set),
        .answer_for = ints_filled(set->problem->nodes_needed + 1, -1),
    };

    for (int first = group_count - 1; first >= 0; first--)
        search_component(&search, &members[first], &answers[first]);
    for (int first = 0; first < group_count; first++) {
        if (answers[first].n > 0)
            vec_push(components, answers[first]);
    }
    ints_free_each(members, group_count);
    free(answers);
    free(search.min_victims);
    free(search.answer_for);
    return set->steps_left >= 0;
}

void victim_components_release(struct victim_components *components)
{
    for (int c = 0; c < components->n; c++) {
        struct partial_answers *answers = &components->v[c];

        for (int i = 0; i < answers->n; i++)
            free(answers->v[i].victims.v);
        free(answers->v);
    }
    free(components->v);
}
