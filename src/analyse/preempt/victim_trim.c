/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The job is held to the nodes that it gets with all the victims gone. Then one victim after
 * another is spared, the costliest first, if the job still fits there. A running sum of what those
 * nodes offer mostly tells that, from a look at the victim's own nodes. */
#include "analyse/preempt/victim_trim.h"

#include <stdlib.h>

#include "util/xalloc.h"

enum {
    CROWDED = 64 /* with more jobs than this, a look at a node is no small step */
};

/* A victim on one of the held nodes. */
struct presence {
    double cost;
    int victim;
    int position; /* of the node among the held ones */
};

struct presences VEC_OF(struct presence);

struct trimmer {
    struct victim_trial *trial;
    int64_t budget;
    const struct ints *held_nodes;
    struct offer *offers;        /* of each held node */
    int64_t sums[MEASURE_COUNT]; /* of those offers */
};

static int compare_presences(const void *a, const void *b)
{
    const struct presence *x = a, *y = b;

    return x->cost != y->cost ? ORDER(y->cost, x->cost) : ORDER(x->victim, y->victim);
}

/* The costliest victim comes first, and the presences of one victim follow one another. victims are
 * in rising order. */
static struct presences find_presences(const struct trimmer *trimmer, const struct ints *victims)
{
    const struct victims *all = trimmer->trial->victims;
    struct presences presences = { 0 };
    struct ints there = { 0 };

    for (int position = 0; position < trimmer->held_nodes->n; position++) {
        there.n = 0;
        victims_add_on_node(all, trimmer->held_nodes->v[position], &there);
        for (int i = 0; i < there.n; i++) {
            int victim = there.v[i];

            if (ints_sorted_contain(victims, victim))
                vec_push(&presences,
                         (struct presence){ all->lost_cpu_s[victim], victim, position });
        }
    }
    vec_sort(&presences, compare_presences);
    free(there.v);
    return presences;
}

/* The offer to the first component that can use the node, or a refusal. */
static struct offer offer_to_any(struct placer *placer, int node)
{
    struct offer offer = component_offer(placer->components.v, node);

    for (int i = 1; i < placer->components.n && offer.cause != CAUSE_NONE; i++)
        offer = component_offer(&placer->components.v[i], node);
    return offer;
}

/* sign is 1 to add the offer, and -1 to take it off. */
static void add_to_sums(struct trimmer *trimmer, struct offer offer, int64_t sign)
{
    if (offer.cause != CAUSE_NONE)
        return;
    trimmer->sums[MEASURE_NODES] += sign;
    trimmer->sums[MEASURE_TASKS] += sign * offer.tasks;
    trimmer->sums[MEASURE_GPUS] += sign * offer.gpus;
}

static void set_offer(struct trimmer *trimmer, int position, struct offer offer)
{
    add_to_sums(trimmer, trimmer->offers[position], -1);
    trimmer->offers[position] = offer;
    add_to_sums(trimmer, offer, 1);
}

static void find_offers(struct trimmer *trimmer)
{
    const struct ints *nodes = trimmer->held_nodes;

    trimmer->offers = xcalloc((size_t)nodes->n, sizeof *trimmer->offers);
    for (int i = 0; i < nodes->n; i++) {
        trimmer->offers[i] = offer_to_any(trimmer->trial->placer, nodes->v[i]);
        add_to_sums(trimmer, trimmer->offers[i], 1);
    }
}

/* Take or spare the victim that has these presences. */
static void set_victim(struct trimmer *trimmer, const struct presence *presences, int count,
                       bool is_taken)
{
    victim_trial_set(trimmer->trial, presences->victim, is_taken);
    for (int i = 0; i < count; i++) {
        int position = presences[i].position;
        int node = trimmer->held_nodes->v[position];

        set_offer(trimmer, position, offer_to_any(trimmer->trial->placer, node));
    }
}

static bool is_past_budget(const struct trimmer *trimmer)
{
    return trimmer->trial->placer->effort.steps > trimmer->budget;
}

static bool is_on_crowded_node(const struct trimmer *trimmer, const struct presence *presences,
                               int count)
{
    const struct snapshot *snap = trimmer->trial->placer->snap;

    for (int i = 0; i < count; i++) {
        int node = trimmer->held_nodes->v[presences[i].position];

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

/* Returns false, and leaves the victim taken, if the job may need that. */
static bool try_to_spare(struct trimmer *trimmer, const struct presence *presences, int count)
{
    int64_t node_count_before = trimmer->sums[MEASURE_NODES];

    if (is_past_budget(trimmer) && is_on_crowded_node(trimmer, presences, count))
        return false;
    set_victim(trimmer, presences, count, false);
    if (still_fits(trimmer, node_count_before))
        return true;
    set_victim(trimmer, presences, count, true);
    return false;
}

/* Spare each victim that can be spared, and append the others to needed. */
static void spare_victims(struct trimmer *trimmer, const struct presences *presences,
                          struct ints *needed)
{
    for (int first = 0, count; first < presences->n; first += count) {
        const struct presence *own = &presences->v[first];

        count = 1;
        while (first + count < presences->n && own[count].victim == own->victim)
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
    struct presences presences;
    struct ints needed = { 0 };

    ints_sort(victims);
    victim_trial_set_all(trial, victims, true);
    victim_trial_fits_on(trial, trial->nodes, &placement);
    ints_copy(held_nodes, &placement.nodes);
    find_offers(&trimmer);
    presences = find_presences(&trimmer, victims);
    spare_victims(&trimmer, &presences, &needed);
    victim_trial_set_all(trial, victims, false);
    ints_copy(victims, &needed);
    ints_sort(victims);
    free(needed.v);
    free(presences.v);
    free(trimmer.offers);
    placement_release(&placement);
}
