/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A node's worth is how much of the job it can take, by one measure. The search tries the sets of
 * its victims, and keeps each that adds to the worth, unless another gains as much for less. */
#include "analyse/preempt/node_ways.h"

#include <stdlib.h>

#include "util/text.h"

enum {
    STEPS_PER_JOB = 16, /* of the node, for finding its worth once */
    STRIDE_DIVISOR = 4  /* past the budget, the victims that are tried grow by this part */
};

/* A victim, with what it holds on the node. */
struct holder {
    int victim;
    const struct job *job;
    const struct resources *held; /* NULL unless the victim is on this node alone */
    int64_t cpus, mib, gpus;
    double cost;
};

/* A way, as it is compared with the others. */
struct found_way {
    struct way way;
    struct ints shared;            /* those of its victims that are on other nodes too */
    struct victim_price own_price; /* of the rest */
};

struct search {
    struct way_finder *finder;
    int node;
    enum measure measure;
    struct VEC_OF(struct holder) holders; /* the largest first */
    struct ints taken;                    /* indices of holders */
    int least_worth, most_worth;          /* with no victim taken, and with all */
    struct VEC_OF(struct found_way) found;
    bool has_found_most, is_cut_short;
    int64_t steps_left;
};

static int worth_now(struct search *search)
{
    struct placer *placer = search->finder->placer;

    search->steps_left -= (int64_t)STEPS_PER_JOB * (search->holders.n + 1);
    for (int i = 0; i < placer->components.n; i++) {
        struct offer offer =
            component_offer_if(&placer->components.v[i], search->node, search->finder->fates);

        if (offer.cause != CAUSE_NONE)
            continue;
        if (search->measure == MEASURE_NODES)
            return 1;
        return search->measure == MEASURE_TASKS ? offer.tasks : offer.gpus;
    }
    return 0;
}

static void set_holder(struct search *search, int holder, bool is_taken)
{
    const struct victims *victims = search->finder->victims;

    for (int job = search->holders.v[holder].victim; job >= 0; job = victims->next_component[job]) {
        if (victims->fates[job] != FATE_STAYS)
            search->finder->fates[job] = is_taken ? victims->fates[job] : FATE_STAYS;
    }
}

static void take(struct search *search, int holder)
{
    set_holder(search, holder, true);
    vec_push(&search->taken, holder);
}

static void give_back_last(struct search *search)
{
    search->taken.n--;
    set_holder(search, search->taken.v[search->taken.n], false);
}

/* The worth if the holders from first on were taken too. */
static int worth_without_all_from(struct search *search, int first)
{
    int worth;

    for (int i = first; i < search->holders.n; i++)
        set_holder(search, i, true);
    worth = worth_now(search);
    for (int i = first; i < search->holders.n; i++)
        set_holder(search, i, false);
    return worth;
}

static bool is_subset(const struct ints *part, const struct ints *whole)
{
    for (int i = 0; i < part->n; i++) {
        if (!ints_contain(whole, part->v[i]))
            return false;
    }
    return true;
}

/* A victim that is on other nodes too may be taken for those anyway, so its price is left out. */
static bool is_as_good(const struct found_way *way, const struct found_way *other)
{
    return way->way.gain >= other->way.gain &&
           !victim_price_is_lower(other->own_price, way->own_price) &&
           is_subset(&way->shared, &other->shared);
}

static void release_found(struct found_way *found)
{
    free(found->way.victims.v);
    free(found->shared.v);
}

static struct found_way way_of_taken(const struct search *search, int worth)
{
    struct found_way found = { .way.gain = worth - search->least_worth };

    for (int i = 0; i < search->taken.n; i++) {
        const struct holder *holder = &search->holders.v[search->taken.v[i]];

        vec_push(&found.way.victims, holder->victim);
        if (holder->held) {
            found.own_price.count++;
            found.own_price.cost += holder->cost;
        } else {
            vec_push(&found.shared, holder->victim);
        }
    }
    ints_sort_unique(&found.way.victims);
    return found;
}

static void record(struct search *search, int worth)
{
    struct found_way found = way_of_taken(search, worth);
    int kept = 0;

    search->has_found_most |= worth == search->most_worth;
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

/* Whether it makes no difference to the node which of the two goes. Shares differ by their GPU. */
static bool are_alike(const struct search *search, const struct holder *a, const struct holder *b)
{
    const enum fate *fates = search->finder->victims->fates;
    const char *owner = search->finder->placer->components.v[0].needs.job->owner;

    if (!a->held || !b->held || a->cpus != b->cpus || a->mib != b->mib)
        return false;
    if (resources_find(a->held, RESOURCE_GRES) || !resources_have_same_gres(a->held, b->held))
        return false;
    if (text_equal(a->job->owner, owner) != text_equal(b->job->owner, owner))
        return false;
    return fates[a->victim] == fates[b->victim] &&
           a->job->request.options == b->job->request.options &&
           text_equal(a->job->partition, b->job->partition);
}

/* Past the budget, try only the holders in their order from the first on, in growing strides. */
static void hurry_to_most(struct search *search, int first, int worth)
{
    int taken_before = search->taken.n;

    for (int next = first; next < search->holders.n && worth < search->most_worth;) {
        int stride = MAX(search->taken.n / STRIDE_DIVISOR, 1);
        int end = MIN(next + stride, search->holders.n);
        int new_worth;

        while (next < end)
            take(search, next++);
        new_worth = worth_now(search);
        if (new_worth > worth)
            record(search, new_worth);
        worth = new_worth;
    }
    while (search->taken.n > taken_before)
        give_back_last(search);
    search->is_cut_short |= search->holders.n - first > 1;
}

/* Try to add each holder from the first on. Of those that are alike, the cheaper ones go first. */
static void explore(struct search *search, int first, int worth)
{
    for (int i = first; i < search->holders.n && worth < search->most_worth; i++) {
        int new_worth;

        if (search->steps_left < 0 && search->has_found_most) {
            search->is_cut_short = true;
            return;
        }
        if (search->steps_left < 0) {
            hurry_to_most(search, i, worth);
            return;
        }
        if (i > first && are_alike(search, &search->holders.v[i - 1], &search->holders.v[i]))
            continue;
        if (i > first && worth_without_all_from(search, i) <= worth)
            return;
        take(search, i);
        new_worth = worth_now(search);
        if (new_worth > worth)
            record(search, new_worth);
        explore(search, i + 1, new_worth);
        give_back_last(search);
    }
}

static int compare_holders(const void *a, const void *b)
{
    const struct holder *x = a, *y = b;

    if (x->cpus != y->cpus)
        return ORDER(y->cpus, x->cpus);
    if (x->gpus != y->gpus)
        return ORDER(y->gpus, x->gpus);
    if (x->mib != y->mib)
        return ORDER(y->mib, x->mib);
    return x->cost != y->cost ? ORDER(x->cost, y->cost) : ORDER(x->victim, y->victim);
}

static void add_holder(struct search *search, int victim)
{
    const struct victims *victims = search->finder->victims;
    const struct snapshot *snap = victims->snap;
    const struct allocations *allocations = &snap->nodes.v[search->node].allocations;
    struct holder holder = { victim, &snap->jobs.v[victim], .cost = victims->lost_cpu_s[victim] };

    for (int i = 0; i < allocations->n; i++) {
        const struct resources *held = allocations->v[i].resources;

        if (victims->victim_of[allocations->v[i].job] != victim)
            continue;
        holder.cpus += resources_at_least(held, RESOURCE_CPU);
        holder.mib += resources_at_least(held, RESOURCE_MEMORY);
        holder.gpus += resources_at_least(held, RESOURCE_GPU);
        if (holder.job->allocations.n == 1 && !holder.job->het_id)
            holder.held = held;
    }
    vec_push(&search->holders, holder);
}

static void find_holders(struct search *search)
{
    struct ints victims = { 0 };

    victims_add_on_node(search->finder->victims, search->node, &victims);
    for (int i = 0; i < victims.n; i++)
        add_holder(search, victims.v[i]);
    vec_sort(&search->holders, compare_holders);
    free(victims.v);
}

static bool wants_whole_nodes(const struct placer *placer)
{
    for (int i = 0; i < placer->components.n; i++) {
        int64_t sharing = placer->components.v[i].needs.sharing;

        if (!(sharing & REQUEST_EXCLUSIVE) || sharing & REQUEST_OVERSUBSCRIBE)
            return false;
    }
    return true;
}

/* For a whole node, all who hold CPUs must go, and there is no need to try fewer. */
static void find_ways(struct search *search)
{
    bool takes_all = wants_whole_nodes(search->finder->placer);
    int worth = search->least_worth;

    while (takes_all && search->taken.n < search->holders.n &&
           search->holders.v[search->taken.n].cpus > 0)
        take(search, search->taken.n);
    if (search->taken.n > 0)
        worth = search->taken.n == search->holders.n ? search->most_worth : worth_now(search);
    if (worth > search->least_worth)
        record(search, worth);
    explore(search, search->taken.n, worth);
    while (search->taken.n > 0)
        give_back_last(search);
}

struct node_ways node_ways_find(struct way_finder *finder, int node, enum measure measure)
{
    struct search search = { finder, node, measure, .steps_left = finder->steps_per_node };
    struct node_ways result = { 0 };

    find_holders(&search);
    search.least_worth = worth_now(&search);
    search.most_worth = search.least_worth;
    if (search.holders.n > 0)
        search.most_worth = worth_without_all_from(&search, 0);
    if (search.most_worth > search.least_worth)
        find_ways(&search);
    for (int i = 0; i < search.found.n; i++) {
        vec_push(&result.ways, search.found.v[i].way);
        free(search.found.v[i].shared.v);
    }
    result.worth = search.least_worth;
    result.is_complete = !search.is_cut_short;
    free(search.found.v);
    free(search.holders.v);
    free(search.taken.v);
    return result;
}
