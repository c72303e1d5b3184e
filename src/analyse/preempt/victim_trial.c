/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/preempt/victim_trial.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/xalloc.h"

enum {
    /* The least that a trial is charged, for the set itself and for asking the placer: */
    STEPS_PER_TRIAL = 200,
    STEPS_PER_NODE = 8,

    MAX_DEPTH = 64 /* no budget reaches all sets of more victims */
};

static void victim_trial_set(struct victim_trial *trial, int victim, bool is_taken)
{
    victims_set(trial->victims, trial->placer, victim, is_taken, trial->nodes);
}

void victim_trial_set_all(struct victim_trial *trial, const struct ints *victims, bool are_taken)
{
    for (int i = 0; i < victims->n; i++)
        victim_trial_set(trial, victims->v[i], are_taken);
}

bool victim_trial_fits_on(struct victim_trial *trial, const struct ints *nodes,
                          struct placement *placement)
{
    enum pick_result result = placer_place_on(trial->placer, trial->scope, nodes, placement);

    if (result == PICK_UNDECIDED)
        trial->is_undecided = true;
    return result == PICK_FOUND;
}

bool victim_trial_fits(struct victim_trial *trial, const struct ints *victims,
                       struct placement *placement)
{
    bool fits;

    victim_trial_set_all(trial, victims, true);
    fits = victim_trial_fits_on(trial, trial->nodes, placement);
    victim_trial_set_all(trial, victims, false);
    return fits;
}

/* Whether the node could take a part of the job if it were empty. */
static bool can_be_of_use(struct victim_trial *trial, int node)
{
    for (int i = 0; i < trial->placer->components.n; i++) {
        if (component_try_node(&trial->placer->components.v[i], node, WHEN_IDLE).cause ==
            CAUSE_NONE)
            return true;
    }
    return false;
}

/* Required nodes come first, and then the nodes with the fewest and cheapest victims. */
static void queue_useful_nodes(struct heap *queue, struct victim_trial *trial)
{
    const struct placer *placer = trial->placer;
    struct ints there = { 0 };

    for (int i = 0; i < trial->nodes->n; i++) {
        struct heap_entry entry = { .item = trial->nodes->v[i] };
        struct victim_price price;

        there.n = 0;
        victims_add_on_node(trial->victims, entry.item, &there);
        if (there.n == 0 || !can_be_of_use(trial, entry.item))
            continue;
        price = victims_price(trial->victims, &there);
        entry.rank = component_requires(placer->components.v, entry.item) ? 0 : price.count;
        entry.tie = price.cost;
        heap_push(queue, entry);
    }
    free(there.v);
}

/* Append every other victim that could help, the most promising first. */
static void add_candidates(struct victim_trial *trial, struct ints *victims)
{
    bool *is_listed = trial->is_listed;
    struct heap queue = { 0 };
    struct heap_entry next;
    struct ints there = { 0 };

    for (int i = 0; i < victims->n; i++)
        is_listed[victims->v[i]] = true;
    queue_useful_nodes(&queue, trial);
    while (heap_pop(&queue, &next)) {
        there.n = 0;
        victims_add_on_node(trial->victims, next.item, &there);
        for (int i = 0; i < there.n; i++) {
            if (!is_listed[there.v[i]])
                vec_push(victims, there.v[i]);
            is_listed[there.v[i]] = true;
        }
    }
    for (int i = 0; i < victims->n; i++)
        is_listed[victims->v[i]] = false;
    free(there.v);
    free(queue.v);
}

/* Whether the job fits with just the first count victims taken. *taken_count says how many are
 * taken now. */
static bool fits_with_first(struct victim_trial *trial, const struct ints *victims, int count,
                            int *taken_count)
{
    while (*taken_count < count)
        victim_trial_set(trial, victims->v[(*taken_count)++], true);
    while (*taken_count > count)
        victim_trial_set(trial, victims->v[--*taken_count], false);
    return victim_trial_fits_on(trial, trial->nodes, NULL);
}

bool victim_trial_complete(struct victim_trial *trial, struct ints *victims)
{
    int too_few = victims->n, enough, taken_count = 0;
    bool fits;

    add_candidates(trial, victims);
    enough = victims->n;
    fits = fits_with_first(trial, victims, enough, &taken_count);
    while (fits && enough - too_few > 1) {
        int count = (too_few + enough) / 2;

        if (fits_with_first(trial, victims, count, &taken_count))
            enough = count;
        else
            too_few = count;
    }
    victim_trial_set_all(trial, victims, false);
    victims->n = enough;
    return fits;
}

/* --- Trying every cheaper set */

struct exhaustive {
    struct victim_trial *trial;
    struct ints candidates, taken;
    struct ints *best;
    struct victim_price best_price, floor;
    int64_t steps_left;
};

static bool may_improve(const struct exhaustive *search, struct victim_price price)
{
    return victim_price_is_lower(search->floor, search->best_price) &&
           victim_price_is_lower(price, search->best_price);
}

/* Take one more victim, and say whether the job then fits. */
static bool try_victim(struct exhaustive *search, int victim, bool could_be_enough)
{
    struct victim_trial *trial = search->trial;
    const struct effort *effort = &trial->placer->effort;
    int64_t steps_before = effort->steps;
    int64_t least_steps = STEPS_PER_TRIAL;
    bool fits = false;

    victim_trial_set(trial, victim, true);
    vec_push(&search->taken, victim);
    if (could_be_enough) {
        fits = victim_trial_fits_on(trial, trial->nodes, NULL);
        least_steps += (int64_t)STEPS_PER_NODE * trial->nodes->n;
    }
    search->steps_left -= MAX(effort->steps - steps_before, least_steps);
    return fits;
}

/* Try to add each candidate from first on, and recurse. */
static void extend(struct exhaustive *search, int first, struct victim_price price_so_far)
{
    struct victim_trial *trial = search->trial;

    if (search->taken.n == MAX_DEPTH)
        search->steps_left = -1;
    for (int i = first; i < search->candidates.n && search->steps_left >= 0; i++) {
        int victim = search->candidates.v[i];
        struct victim_price price = { price_so_far.count + 1,
                                      price_so_far.cost + trial->victims->lost_cpu_s[victim] };
        bool could_be_enough = price.count >= search->floor.count;

        search->steps_left--;
        if (!may_improve(search, price))
            continue;
        if (try_victim(search, victim, could_be_enough)) {
            ints_copy(search->best, &search->taken);
            search->best_price = price;
        } else if (price.count < search->best_price.count) {
            extend(search, i + 1, price);
        }
        search->taken.n--;
        victim_trial_set(trial, victim, false);
    }
}

bool victim_trial_improve(struct victim_trial *trial, struct victim_price floor, int64_t *budget,
                          struct ints *best)
{
    struct exhaustive search = {
        .trial = trial,
        .best = best,
        .best_price = victims_price(trial->victims, best),
        .floor = floor,
        .steps_left = *budget,
    };

    add_candidates(trial, &search.candidates);
    extend(&search, 0, (struct victim_price){ 0 });
    ints_sort_unique(best);
    *budget = MAX(search.steps_left, 0);
    free(search.candidates.v);
    free(search.taken.v);
    return search.steps_left >= 0;
}

/* --- Sparing the victims that a job does not need
 *
 * The job is held to the nodes that it gets with all the victims gone. Then one victim after
 * another is spared, the costliest first, if the job still fits on the held nodes. A running sum of
 * what the held nodes can take mostly decides that, after a look at the victim's own nodes. */

enum {
    CROWDED = 64 /* with more jobs than this, a look at a node is no small step */
};

/* A victim on one of the held nodes. */
struct victim_on_node {
    double cost;
    int victim;
    int position; /* of the node among the held nodes */
};

struct victims_on_nodes VEC_OF(struct victim_on_node);

struct trimmer {
    struct victim_trial *trial;
    int64_t budget;
    const struct ints *held_nodes;
    struct node_fit *node_fits;  /* of each held node */
    int64_t sums[MEASURE_COUNT]; /* over the held nodes */
};

static int compare_on_nodes(const void *a, const void *b)
{
    const struct victim_on_node *x = a, *y = b;

    return x->cost != y->cost ? ORDER(y->cost, x->cost) : ORDER(x->victim, y->victim);
}

/* The costliest victim comes first, and the entries of one victim follow one another. victims must
 * be in rising order. */
static struct victims_on_nodes find_on_nodes(const struct trimmer *trimmer,
                                             const struct ints *victims)
{
    const struct victims *all = trimmer->trial->victims;
    struct victims_on_nodes on_nodes = { 0 };
    struct ints there = { 0 };

    for (int position = 0; position < trimmer->held_nodes->n; position++) {
        there.n = 0;
        victims_add_on_node(all, trimmer->held_nodes->v[position], &there);
        for (int i = 0; i < there.n; i++) {
            int victim = there.v[i];

            if (ints_sorted_contain(victims, victim))
                vec_push(&on_nodes,
                         (struct victim_on_node){ all->lost_cpu_s[victim], victim, position });
        }
    }
    vec_sort(&on_nodes, compare_on_nodes);
    free(there.v);
    return on_nodes;
}

/* What the node can take of the first component that can use the node, or a refusal. */
static struct node_fit node_fit_to_any(struct placer *placer, int node)
{
    struct node_fit node_fit = component_node_fit(placer->components.v, node);

    for (int i = 1; i < placer->components.n && node_fit.cause != CAUSE_NONE; i++)
        node_fit = component_node_fit(&placer->components.v[i], node);
    return node_fit;
}

/* sign is 1 to add the node, and -1 to take the node off. */
static void add_to_sums(struct trimmer *trimmer, struct node_fit node_fit, int64_t sign)
{
    if (node_fit.cause != CAUSE_NONE)
        return;
    trimmer->sums[MEASURE_NODES] += sign;
    trimmer->sums[MEASURE_TASKS] += sign * node_fit.tasks;
    trimmer->sums[MEASURE_GPUS] += sign * node_fit.gpus;
}

static void set_node_fit(struct trimmer *trimmer, int position, struct node_fit node_fit)
{
    add_to_sums(trimmer, trimmer->node_fits[position], -1);
    trimmer->node_fits[position] = node_fit;
    add_to_sums(trimmer, node_fit, 1);
}

static void find_node_fits(struct trimmer *trimmer)
{
    const struct ints *nodes = trimmer->held_nodes;

    trimmer->node_fits = xcalloc((size_t)nodes->n, sizeof *trimmer->node_fits);
    for (int i = 0; i < nodes->n; i++) {
        trimmer->node_fits[i] = node_fit_to_any(trimmer->trial->placer, nodes->v[i]);
        add_to_sums(trimmer, trimmer->node_fits[i], 1);
    }
}

/* Take or spare the victim of these entries. */
static void set_victim(struct trimmer *trimmer, const struct victim_on_node *on_nodes, int count,
                       bool is_taken)
{
    victim_trial_set(trimmer->trial, on_nodes->victim, is_taken);
    for (int i = 0; i < count; i++) {
        int position = on_nodes[i].position;
        int node = trimmer->held_nodes->v[position];

        set_node_fit(trimmer, position, node_fit_to_any(trimmer->trial->placer, node));
    }
}

static bool is_past_budget(const struct trimmer *trimmer)
{
    return trimmer->trial->placer->effort.steps > trimmer->budget;
}

static bool is_on_crowded_node(const struct trimmer *trimmer, const struct victim_on_node *on_nodes,
                               int count)
{
    const struct snapshot *snap = trimmer->trial->placer->snap;

    for (int i = 0; i < count; i++) {
        int node = trimmer->held_nodes->v[on_nodes[i].position];

        if (snap->nodes.v[node].allocations.n > CROWDED)
            return true;
    }
    return false;
}

/* While no held node drops out, a job of one component keeps its required nodes, its features and
 * its leaves. So the sums decide. */
static bool still_fits(struct trimmer *trimmer, int64_t node_count_before)
{
    const struct placer *placer = trimmer->trial->placer;

    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (trimmer->sums[measure] < placer_needed(placer, measure))
            return false;
    }
    if (placer->components.n == 1 && trimmer->sums[MEASURE_NODES] == node_count_before)
        return true;
    if (is_past_budget(trimmer))
        return false;
    return victim_trial_fits_on(trimmer->trial, trimmer->held_nodes, NULL);
}

/* Returns false, and leaves the victim taken, if the job may need the victim's room. */
static bool try_to_spare(struct trimmer *trimmer, const struct victim_on_node *on_nodes, int count)
{
    int64_t node_count_before = trimmer->sums[MEASURE_NODES];

    if (is_past_budget(trimmer) && is_on_crowded_node(trimmer, on_nodes, count))
        return false;
    set_victim(trimmer, on_nodes, count, false);
    if (still_fits(trimmer, node_count_before))
        return true;
    set_victim(trimmer, on_nodes, count, true);
    return false;
}

/* Spare each victim that can be spared, and append the other victims to needed. */
static void spare_victims(struct trimmer *trimmer, const struct victims_on_nodes *on_nodes,
                          struct ints *needed)
{
    for (int first = 0, count; first < on_nodes->n; first += count) {
        const struct victim_on_node *own = &on_nodes->v[first];

        count = 1;
        while (first + count < on_nodes->n && own[count].victim == own->victim)
            count++;
        if (!try_to_spare(trimmer, own, count))
            vec_push(needed, own->victim);
    }
}

void victim_trim(struct victim_trial *trial, int64_t budget, struct ints *victims,
                 struct ints *held_nodes)
{
    struct trimmer trimmer = { trial, budget, .held_nodes = held_nodes };
    struct placement placement = { 0 };
    struct victims_on_nodes on_nodes;
    struct ints needed = { 0 };

    ints_sort(victims);
    victim_trial_set_all(trial, victims, true);
    victim_trial_fits_on(trial, trial->nodes, &placement);
    ints_copy(held_nodes, &placement.nodes);
    find_node_fits(&trimmer);
    on_nodes = find_on_nodes(&trimmer, victims);
    spare_victims(&trimmer, &on_nodes, &needed);
    victim_trial_set_all(trial, victims, false);
    ints_copy(victims, &needed);
    ints_sort(victims);
    free(needed.v);
    free(on_nodes.v);
    free(trimmer.node_fits);
    placement_release(&placement);
}
