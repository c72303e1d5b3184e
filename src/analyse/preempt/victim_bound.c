/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nodes with the same options form a group. A search sees only the groups and victims on the nodes
 * at hand, numbered anew from 0, so that the work does not grow with the cluster. */
#include "analyse/preempt/victim_bound.h"

#include <stdlib.h>

#include "util/xalloc.h"

enum {
    NOT_YET_KNOWN = -1,
    NO_GROUP = -2,            /* no victim helps */
    OPTIONS_BUDGET_FACTOR = 4 /* few nodes use up their share, so each gets so many times more */
};

/* New numbers from 0 for a few of many items. */
struct numbering {
    struct ints items; /* by new number */
    int *number_of;    /* for each item, or -1 */
};

struct node_summary {
    int group;
    int capacity, most_gain;
    bool is_complete;
};

struct victim_bounder {
    struct option_finder finder;
    enum measure measure;
    struct node_summary *summaries;              /* of each node */
    struct VEC_OF(struct victim_options) groups; /* the options of each group */
    struct strtab group_keys;

    /* For the search at hand, and empty between searches: */
    struct numbering search_groups, search_victims;
};

/* The new number of an item. An item that has none yet gets the next. */
static int numbering_add(struct numbering *numbering, int item)
{
    if (numbering->number_of[item] < 0) {
        numbering->number_of[item] = numbering->items.n;
        vec_push(&numbering->items, item);
    }
    return numbering->number_of[item];
}

static void numbering_clear(struct numbering *numbering)
{
    for (int i = 0; i < numbering->items.n; i++)
        numbering->number_of[numbering->items.v[i]] = -1;
    numbering->items.n = 0;
}

static void numbering_release(struct numbering *numbering)
{
    free(numbering->items.v);
    free(numbering->number_of);
}

struct victim_bounder *victim_bounder_create(struct placer *placer, const struct victims *victims,
                                             enum measure measure, int64_t budget)
{
    const struct snapshot *snap = placer->snap;
    struct victim_bounder *bounder = xcalloc(1, sizeof *bounder);

    bounder->finder = (struct option_finder){
        .placer = placer,
        .victims = victims,
        .steps_per_node = budget / MAX(snap->nodes.n, 1) * OPTIONS_BUDGET_FACTOR,
    };
    bounder->measure = measure;
    bounder->summaries = xcalloc((size_t)snap->nodes.n, sizeof *bounder->summaries);
    for (int node = 0; node < snap->nodes.n; node++)
        bounder->summaries[node].group = NOT_YET_KNOWN;
    bounder->search_groups.number_of = ints_filled(snap->nodes.n, -1);
    bounder->search_victims.number_of = ints_filled(snap->jobs.n, -1);
    return bounder;
}

void victim_bounder_destroy(struct victim_bounder *bounder)
{
    if (!bounder)
        return;
    for (int i = 0; i < bounder->groups.n; i++)
        victim_options_release(&bounder->groups.v[i]);
    free(bounder->groups.v);
    free(bounder->summaries);
    strtab_release(&bounder->group_keys);
    numbering_release(&bounder->search_groups);
    numbering_release(&bounder->search_victims);
    free(bounder);
}

/* The group with these options. The function takes over the options. */
static int find_group(struct victim_bounder *bounder, struct victim_options options)
{
    struct ints key = { 0 };
    int group;

    for (int i = 0; i < options.n; i++) {
        vec_push(&key, options.v[i].gain);
        vec_push(&key, options.v[i].victims.n);
        ints_append(&key, &options.v[i].victims);
    }
    group = strtab_add_ints(&bounder->group_keys, &key);
    if (group == bounder->groups.n)
        vec_push(&bounder->groups, options);
    else
        victim_options_release(&options);
    free(key.v);
    return group;
}

static const struct node_summary *summary_of(struct victim_bounder *bounder, int node)
{
    struct node_summary *summary = &bounder->summaries[node];
    struct node_options found;

    if (summary->group != NOT_YET_KNOWN)
        return summary;
    found = node_options_find(&bounder->finder, node, bounder->measure);
    summary->capacity = found.capacity;
    summary->is_complete = found.is_complete;
    for (int i = 0; i < found.options.n; i++)
        summary->most_gain = MAX(summary->most_gain, found.options.v[i].gain);
    summary->group = found.options.n > 0 ? find_group(bounder, found.options) : NO_GROUP;
    return summary;
}

static void add_group_to_problem(struct victim_bounder *bounder, struct victim_problem *problem,
                                 const struct victim_options *options, int64_t node_count)
{
    for (int o = 0; o < options->n; o++) {
        const struct ints *victims = &options->v[o].victims;
        struct victim_option option = {
            .gain = (int)MIN(options->v[o].gain * node_count, problem->needed),
            .first_of_group = problem->options.n - o,
        };

        for (int i = 0; i < victims->n; i++) {
            int victim = numbering_add(&bounder->search_victims, victims->v[i]);

            if (victim == problem->costs.n)
                vec_push(&problem->costs, bounder->finder.victims->lost_cpu_s[victims->v[i]]);
            vec_push(&option.victims, victim);
        }
        vec_push(&problem->options, option);
    }
}

static void fill_problem(struct victim_bounder *bounder, struct victim_problem *problem,
                         const struct ints *nodes)
{
    const struct ints *groups = &bounder->search_groups.items;
    int *node_counts = ints_filled(nodes->n, 0);

    for (int i = 0; i < nodes->n; i++) {
        int group = bounder->summaries[nodes->v[i]].group;

        if (group != NO_GROUP)
            node_counts[numbering_add(&bounder->search_groups, group)]++;
    }
    for (int i = 0; i < groups->n; i++)
        add_group_to_problem(bounder, problem, &bounder->groups.v[groups->v[i]], node_counts[i]);
    free(node_counts);
}

/* Returns whether the victims are proven to be the cheapest. */
static bool search(struct victim_bounder *bounder, const struct ints *nodes, int needed,
                   int64_t *budget, struct ints *victims)
{
    struct victim_problem problem = { .needed = needed };
    bool is_proven;

    fill_problem(bounder, &problem, nodes);
    is_proven = victim_search(&problem, budget, victims);
    for (int i = 0; i < victims->n; i++)
        victims->v[i] = bounder->search_victims.items.v[victims->v[i]];
    ints_sort_unique(victims);
    numbering_clear(&bounder->search_groups);
    numbering_clear(&bounder->search_victims);
    victim_problem_release(&problem);
    return is_proven;
}

bool victim_bound_find(struct victim_bounder *bounder, const struct ints *nodes, int64_t *budget,
                       struct victim_bound *bound)
{
    int64_t lacking = placer_needed(bounder->finder.placer, bounder->measure);
    int64_t most_gain = 0;
    bool has_all_options = true;
    bool is_proven;

    for (int i = 0; i < nodes->n && lacking > 0; i++) {
        const struct node_summary *summary = summary_of(bounder, nodes->v[i]);

        lacking -= summary->capacity;
        most_gain += summary->most_gain;
        has_all_options &= summary->is_complete;
    }
    if (lacking > most_gain)
        return false;
    if (lacking <= 0) {
        bound->is_lowest = true;
        return true;
    }
    is_proven = search(bounder, nodes, (int)lacking, budget, &bound->victims);
    bound->is_lowest = is_proven && has_all_options;
    return true;
}
