/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options to make room on one node.
 *
 * A node's capacity is how much of the job the node can take, by one measure. The search tries the
 * sets of the node's victims, and keeps each set that adds to the capacity, unless another set
 * gains as much for less. */
#include "analyse/preempt/victim_bound.h"

#include <stdlib.h>

#include "util/text.h"

enum {
    STEPS_PER_JOB = 16, /* for each job of the node, to find the capacity once */
    STRIDE_DIVISOR = 4  /* past the budget, the victims that are tried grow by this part */
};

/* A victim, with what it holds on the node. */
struct node_victim {
    int victim;
    const struct job *job;
    const struct resources *held; /* NULL unless the victim is in the way on this node alone */
    int64_t cpus, mib, gpus;
    double cost;
};

/* An option, in the form in which options are compared. */
struct found_option {
    struct victim_option option;
    struct ints shared;            /* the option's victims that are on other nodes too */
    struct victim_price own_price; /* of the victims that are on this node alone */
};

struct search {
    struct option_finder *finder;
    int node;
    enum measure measure;
    struct VEC_OF(struct node_victim) node_victims; /* the largest first */
    struct ints taken;                              /* indices in the list above */
    int least_capacity, most_capacity;              /* with no victim taken, and with all */
    struct VEC_OF(struct found_option) found;
    bool has_found_most, is_cut_short;
    int64_t steps_left;
};

static int capacity_now(struct search *search)
{
    struct placer *placer = search->finder->placer;

    search->steps_left -= (int64_t)STEPS_PER_JOB * (search->node_victims.n + 1);
    for (int i = 0; i < placer->components.n; i++) {
        struct node_fit node_fit = component_try_node(&placer->components.v[i], search->node, 0);

        if (node_fit.cause != CAUSE_NONE)
            continue;
        if (search->measure == MEASURE_NODES)
            return 1;
        return search->measure == MEASURE_TASKS ? node_fit.tasks : node_fit.gpus;
    }
    return 0;
}

/* The placer is not told, since every victim is put back before the placer is asked again. */
static void set_node_victim(struct search *search, int node_victim, bool is_taken)
{
    struct timeline *timeline = search->finder->placer->timeline;
    const struct victims *victims = search->finder->victims;

    for (int job = search->node_victims.v[node_victim].victim; job >= 0;
         job = victims->next_component[job]) {
        if (victims->freed[job] != FREED_NOTHING)
            timeline_free_early(timeline, job, is_taken ? victims->freed[job] : FREED_NOTHING);
    }
}

static void take(struct search *search, int node_victim)
{
    set_node_victim(search, node_victim, true);
    vec_push(&search->taken, node_victim);
}

static void give_back_last(struct search *search)
{
    search->taken.n--;
    set_node_victim(search, search->taken.v[search->taken.n], false);
}

/* The capacity if the node's victims from first on were taken too. */
static int capacity_without_all_from(struct search *search, int first)
{
    int capacity;

    for (int i = first; i < search->node_victims.n; i++)
        set_node_victim(search, i, true);
    capacity = capacity_now(search);
    for (int i = first; i < search->node_victims.n; i++)
        set_node_victim(search, i, false);
    return capacity;
}

static bool is_subset(const struct ints *part, const struct ints *whole)
{
    for (int i = 0; i < part->n; i++) {
        if (!ints_contain(whole, part->v[i]))
            return false;
    }
    return true;
}

/* A victim that is on other nodes too may be taken for the sake of those nodes anyway, so its price
 * is left out. */
static bool is_as_good(const struct found_option *option, const struct found_option *other)
{
    return option->option.gain >= other->option.gain &&
           !victim_price_is_lower(other->own_price, option->own_price) &&
           is_subset(&option->shared, &other->shared);
}

static void release_found(struct found_option *found)
{
    free(found->option.victims.v);
    free(found->shared.v);
}

static struct found_option option_of_taken(const struct search *search, int capacity)
{
    struct found_option found = { .option.gain = capacity - search->least_capacity };

    for (int i = 0; i < search->taken.n; i++) {
        const struct node_victim *node_victim = &search->node_victims.v[search->taken.v[i]];

        vec_push(&found.option.victims, node_victim->victim);
        if (node_victim->held) {
            found.own_price.count++;
            found.own_price.cost += node_victim->cost;
        } else {
            vec_push(&found.shared, node_victim->victim);
        }
    }
    ints_sort_unique(&found.option.victims);
    return found;
}

static void record(struct search *search, int capacity)
{
    struct found_option found = option_of_taken(search, capacity);
    int kept = 0;

    search->has_found_most |= capacity == search->most_capacity;
    search->steps_left -= search->found.n;
    for (int i = 0; i < search->found.n; i++) {
        if (is_as_good(&search->found.v[i], &found)) {
            release_found(&found);
            return;
        }
    }
    for (int i = 0; i < search->found.n; i++) {
        if (is_as_good(&found, &search->found.v[i]))
            release_found(&search->found.v[i]);
        else
            search->found.v[kept++] = search->found.v[i];
    }
    search->found.n = kept;
    vec_push(&search->found, found);
}

/* Whether it makes no difference to the node which of two victims goes. Shards differ by their
 * GPU. */
static bool are_alike(const struct search *search, const struct node_victim *a,
                      const struct node_victim *b)
{
    const enum freed *freed = search->finder->victims->freed;
    const char *owner = search->finder->placer->components.v[0].resolved.job->owner;

    if (!a->held || !b->held || a->cpus != b->cpus || a->mib != b->mib)
        return false;
    if (resources_find(a->held, RESOURCE_GRES) || !resources_have_same_gres(a->held, b->held))
        return false;
    if (search->finder->placer->components.v[0].resolved.heeds_sockets ||
        search->finder->placer->snap->nodes.v[search->node].restricted_cores)
        return false; /* the victims may be on different sockets */
    if (text_equal(a->job->owner, owner) != text_equal(b->job->owner, owner))
        return false;
    return freed[a->victim] == freed[b->victim] &&
           a->job->request.options == b->job->request.options &&
           text_equal(a->job->partition, b->job->partition);
}

/* Past the budget, take the node's victims only in their order, from first on, in growing
 * strides. */
static void hurry_to_most(struct search *search, int first, int capacity)
{
    int taken_before = search->taken.n;

    for (int next = first; next < search->node_victims.n && capacity < search->most_capacity;) {
        int stride = MAX(search->taken.n / STRIDE_DIVISOR, 1);
        int end = MIN(next + stride, search->node_victims.n);
        int new_capacity;

        while (next < end)
            take(search, next++);
        new_capacity = capacity_now(search);
        if (new_capacity > capacity)
            record(search, new_capacity);
        capacity = new_capacity;
    }
    while (search->taken.n > taken_before)
        give_back_last(search);
    search->is_cut_short |= search->node_victims.n - first > 1;
}

/* Try to add each of the node's victims from first on. Among victims that are alike, the cheaper go
 * first. */
static void explore(struct search *search, int first, int capacity)
{
    for (int i = first; i < search->node_victims.n && capacity < search->most_capacity; i++) {
        int new_capacity;

        if (search->steps_left < 0 && search->has_found_most) {
            search->is_cut_short = true;
            return;
        }
        if (search->steps_left < 0) {
            hurry_to_most(search, i, capacity);
            return;
        }
        if (i > first &&
            are_alike(search, &search->node_victims.v[i - 1], &search->node_victims.v[i]))
            continue;
        if (i > first && capacity_without_all_from(search, i) <= capacity)
            return;
        take(search, i);
        new_capacity = capacity_now(search);
        if (new_capacity > capacity)
            record(search, new_capacity);
        explore(search, i + 1, new_capacity);
        give_back_last(search);
    }
}

static int compare_node_victims(const void *a, const void *b)
{
    const struct node_victim *x = a, *y = b;

    if (x->cpus != y->cpus)
        return ORDER(y->cpus, x->cpus);
    if (x->gpus != y->gpus)
        return ORDER(y->gpus, x->gpus);
    if (x->mib != y->mib)
        return ORDER(y->mib, x->mib);
    return x->cost != y->cost ? ORDER(x->cost, y->cost) : ORDER(x->victim, y->victim);
}

static void add_node_victim(struct search *search, int victim)
{
    const struct victims *victims = search->finder->victims;
    const struct snapshot *snap = victims->snap;
    const struct allocations *allocations = &snap->nodes.v[search->node].allocations;
    const struct ints *in_block = placer_jobs_in_block_of(search->finder->placer, search->node);
    bool bars_block = in_block && ints_sorted_contain(in_block, victim);
    struct node_victim node_victim = { victim, &snap->jobs.v[victim],
                                       .cost = victims->lost_cpu_s[victim] };

    for (int i = 0; i < allocations->n; i++) {
        const struct resources *held = allocations->v[i].resources;

        if (victims->victim_of[allocations->v[i].job] != victim)
            continue;
        node_victim.cpus += resources_at_least(held, RESOURCE_CPU);
        node_victim.mib += resources_at_least(held, RESOURCE_MEMORY);
        node_victim.gpus += resources_at_least(held, RESOURCE_GPU);
        if (node_victim.job->allocations.n == 1 && !node_victim.job->het_id && !bars_block)
            node_victim.held = held;
    }
    vec_push(&search->node_victims, node_victim);
}

static void find_node_victims(struct search *search)
{
    struct ints victims = { 0 };

    victims_add_on_node(search->finder->victims, search->node, &victims);
    for (int i = 0; i < victims.n; i++)
        add_node_victim(search, victims.v[i]);
    vec_sort(&search->node_victims, compare_node_victims);
    free(victims.v);
}

static bool wants_whole_nodes(const struct placer *placer)
{
    for (int i = 0; i < placer->components.n; i++) {
        const struct resolved_request *resolved = &placer->components.v[i].resolved;

        if (!(resolved->sharing & REQUEST_EXCLUSIVE) || resolved->may_overlap_jobs)
            return false;
    }
    return true;
}

/* For a whole node, every victim that holds CPUs must go, and there is no need to try fewer. */
static void find_options(struct search *search)
{
    bool takes_all = wants_whole_nodes(search->finder->placer);
    int capacity = search->least_capacity;

    while (takes_all && search->taken.n < search->node_victims.n &&
           search->node_victims.v[search->taken.n].cpus > 0)
        take(search, search->taken.n);
    if (search->taken.n > 0)
        capacity = search->taken.n == search->node_victims.n ? search->most_capacity
                                                             : capacity_now(search);
    if (capacity > search->least_capacity)
        record(search, capacity);
    explore(search, search->taken.n, capacity);
    while (search->taken.n > 0)
        give_back_last(search);
}

struct node_options node_options_find(struct option_finder *finder, int node, enum measure measure)
{
    struct search search = { finder, node, measure, .steps_left = finder->steps_per_node };
    struct node_options result = { 0 };

    find_node_victims(&search);
    search.least_capacity = capacity_now(&search);
    search.most_capacity = search.least_capacity;
    if (search.node_victims.n > 0)
        search.most_capacity = capacity_without_all_from(&search, 0);
    if (search.most_capacity > search.least_capacity)
        find_options(&search);
    for (int i = 0; i < search.found.n; i++) {
        vec_push(&result.options, search.found.v[i].option);
        free(search.found.v[i].shared.v);
    }
    result.capacity = search.least_capacity;
    result.is_complete = !search.is_cut_short;
    free(search.found.v);
    free(search.node_victims.v);
    free(search.taken.v);
    return result;
}
