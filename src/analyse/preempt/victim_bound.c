/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nodes with the same ways form a site. The search sees only the sites and victims on the nodes at
 * hand, numbered anew from 0, so that its work does not grow with the cluster. */
#include "analyse/preempt/victim_bound.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/preempt/victim_search.h"
#include "util/xalloc.h"

enum {
    NOT_YET_KNOWN = -1,
    NO_SITE = -2,          /* no victim helps */
    WAYS_BUDGET_FACTOR = 4 /* a node may take this many times its part, as few need all of it */
};

/* New numbers from 0 for a few of many items. */
struct numbering {
    struct ints items; /* by new number */
    int *number_of;    /* each item, or -1 */
};

struct node_summary {
    int site;
    int worth, most_gain;
    bool is_complete;
};

struct victim_bounder {
    struct way_finder finder;
    enum measure measure;
    struct node_summary *summaries;   /* of each node */
    struct VEC_OF(struct ways) sites; /* the ways of each */
    struct strtab site_keys;

    /* For the search at hand, and empty between searches: */
    struct numbering search_sites, search_victims;
};

/* The number of item, which is added if it is new. */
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

    bounder->finder = (struct way_finder){
        .placer = placer,
        .victims = victims,
        .fates = xcalloc((size_t)snap->jobs.n, sizeof(enum fate)),
        .steps_per_node = budget / MAX(snap->nodes.n, 1) * WAYS_BUDGET_FACTOR,
    };
    memcpy(bounder->finder.fates, placer->fates, (size_t)snap->jobs.n * sizeof(enum fate));
    bounder->measure = measure;
    bounder->summaries = xcalloc((size_t)snap->nodes.n, sizeof *bounder->summaries);
    for (int node = 0; node < snap->nodes.n; node++)
        bounder->summaries[node].site = NOT_YET_KNOWN;
    bounder->search_sites.number_of = ints_filled(snap->nodes.n, -1);
    bounder->search_victims.number_of = ints_filled(snap->jobs.n, -1);
    return bounder;
}

void victim_bounder_destroy(struct victim_bounder *bounder)
{
    if (!bounder)
        return;
    for (int i = 0; i < bounder->sites.n; i++)
        ways_release(&bounder->sites.v[i]);
    free(bounder->sites.v);
    free(bounder->finder.fates);
    free(bounder->summaries);
    strtab_release(&bounder->site_keys);
    numbering_release(&bounder->search_sites);
    numbering_release(&bounder->search_victims);
    free(bounder);
}

/* The site with these ways, which this takes over. */
static int find_site(struct victim_bounder *bounder, struct ways ways)
{
    struct ints key = { 0 };
    int site;

    for (int i = 0; i < ways.n; i++) {
        vec_push(&key, ways.v[i].gain);
        vec_push(&key, ways.v[i].victims.n);
        ints_append(&key, &ways.v[i].victims);
    }
    site = strtab_add_ints(&bounder->site_keys, &key);
    if (site == bounder->sites.n)
        vec_push(&bounder->sites, ways);
    else
        ways_release(&ways);
    free(key.v);
    return site;
}

static const struct node_summary *summary_of(struct victim_bounder *bounder, int node)
{
    struct node_summary *summary = &bounder->summaries[node];
    struct node_ways found;

    if (summary->site != NOT_YET_KNOWN)
        return summary;
    found = node_ways_find(&bounder->finder, node, bounder->measure);
    summary->worth = found.worth;
    summary->is_complete = found.is_complete;
    for (int i = 0; i < found.ways.n; i++)
        summary->most_gain = MAX(summary->most_gain, found.ways.v[i].gain);
    summary->site = found.ways.n > 0 ? find_site(bounder, found.ways) : NO_SITE;
    return summary;
}

static void add_site_to_problem(struct victim_bounder *bounder, struct victim_problem *problem,
                                const struct ways *ways, int64_t node_count)
{
    for (int w = 0; w < ways->n; w++) {
        const struct ints *victims = &ways->v[w].victims;
        struct way way = {
            .gain = (int)MIN(ways->v[w].gain * node_count, problem->needed),
            .first_of_site = problem->ways.n - w,
        };

        for (int i = 0; i < victims->n; i++) {
            int victim = numbering_add(&bounder->search_victims, victims->v[i]);

            if (victim == problem->costs.n)
                vec_push(&problem->costs, bounder->finder.victims->lost_cpu_s[victims->v[i]]);
            vec_push(&way.victims, victim);
        }
        vec_push(&problem->ways, way);
    }
}

static void fill_problem(struct victim_bounder *bounder, struct victim_problem *problem,
                         const struct ints *nodes)
{
    const struct ints *sites = &bounder->search_sites.items;
    int *node_counts = ints_filled(nodes->n, 0);

    for (int i = 0; i < nodes->n; i++) {
        int site = bounder->summaries[nodes->v[i]].site;

        if (site != NO_SITE)
            node_counts[numbering_add(&bounder->search_sites, site)]++;
    }
    for (int i = 0; i < sites->n; i++)
        add_site_to_problem(bounder, problem, &bounder->sites.v[sites->v[i]], node_counts[i]);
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
    numbering_clear(&bounder->search_sites);
    numbering_clear(&bounder->search_victims);
    victim_problem_release(&problem);
    return is_proven;
}

bool victim_bound_find(struct victim_bounder *bounder, const struct ints *nodes, int64_t *budget,
                       struct victim_bound *bound)
{
    int64_t lacking = placer_needed(bounder->finder.placer, bounder->measure);
    int64_t most_gain = 0;
    bool has_all_ways = true;
    bool is_proven;

    for (int i = 0; i < nodes->n && lacking > 0; i++) {
        const struct node_summary *summary = summary_of(bounder, nodes->v[i]);

        lacking -= summary->worth;
        most_gain += summary->most_gain;
        has_all_ways &= summary->is_complete;
    }
    if (lacking > most_gain)
        return false;
    if (lacking <= 0) {
        bound->is_lowest = true;
        return true;
    }
    is_proven = search(bounder, nodes, (int)lacking, budget, &bound->victims);
    bound->is_lowest = is_proven && has_all_ways;
    return true;
}
