/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/placer.h"

#include <assert.h>
#include <stdlib.h>

#include "analyse/placement/licenses.h"
#include "util/xalloc.h"

enum {
    FIRST_NODES_FOR_EACH = 8, /* node of the job */
    LOOKS_PER_BISECTION = 16  /* a bisection takes as long as looking at so many nodes */
};

/* Where to look. */
struct area {
    int scope;
    const struct ints *nodes; /* NULL for all of the scope's nodes */
};

static bool is_own_node(const struct placer *placer, int node)
{
    for (int i = placer->components.n - 1; i >= 0; i--) {
        if (component_has_member(&placer->components.v[i], node))
            return true;
    }
    return false;
}

/* Add the members of a component that is not yet among the placer's components. */
static void add_own_nodes(struct placer *placer, const struct ints *members)
{
    for (int i = 0; i < members->n; i++) {
        if (!is_own_node(placer, members->v[i]))
            vec_push(&placer->own_nodes, members->v[i]);
    }
}

struct placer *placer_create(struct scopes *scopes, struct timeline *timeline,
                             const struct job_request *request, const char *partition,
                             unsigned assumed_best)
{
    struct placer *placer = xcalloc(1, sizeof *placer);

    placer->snap = scopes->snap;
    placer->scopes = scopes;
    placer->timeline = timeline;
    placer->request = request;
    placer->effort.allowance = FULL_ALLOWANCE;
    placer->assumption.best = assumed_best;
    placer->finder = (struct avail_finder){ .snap = placer->snap,
                                            .timeline = timeline,
                                            .assumption = &placer->assumption,
                                            .effort = &placer->effort };
    for (int i = 0; i < request->components.n; i++) {
        struct component component;

        component_init(&component, &request->components.v[i],
                       job_request_partition_of(request, i, partition), &placer->finder);
        add_own_nodes(placer, &component.members);
        vec_push(&placer->components, component);
    }
    ints_sort(&placer->own_nodes);
    scopes_find_with(scopes, &placer->own_nodes, &placer->own_scopes);
    if (request->components.n > 1)
        placer->demand = ints_filled(placer->snap->nodes.n, 0);
    placer_set_time(placer, 0);
    return placer;
}

void placer_destroy(struct placer *placer)
{
    if (!placer)
        return;
    placer->timeline->steps += placer->effort.steps;
    for (int i = 0; i < placer->components.n; i++)
        component_release(&placer->components.v[i]);
    free(placer->components.v);
    avail_finder_release(&placer->finder);
    free(placer->endings.v);
    free(placer->demand);
    free(placer->own_nodes.v);
    free(placer->own_scopes.v);
    free(placer->lent.v);
    free(placer);
}

const struct ints *placer_nodes_in(struct placer *placer, int scope)
{
    const struct ints *in_scope = scopes_nodes(placer->scopes, scope);
    const struct ints *own = &placer->own_nodes;

    if (own->n == placer->snap->nodes.n)
        return in_scope;
    placer->lent.n = 0;
    if (own->n < in_scope->n / LOOKS_PER_BISECTION) {
        for (int i = 0; i < own->n; i++) {
            if (ints_sorted_contain(in_scope, own->v[i]))
                vec_push(&placer->lent, own->v[i]);
        }
    } else {
        for (int i = 0; i < in_scope->n; i++) {
            if (is_own_node(placer, in_scope->v[i]))
                vec_push(&placer->lent, in_scope->v[i]);
        }
    }
    return &placer->lent;
}

static bool wants_licenses(const struct job_request *request)
{
    for (int i = 0; i < request->components.n; i++) {
        if (request->components.v[i].request.licenses)
            return true;
    }
    return false;
}

const struct ints *placer_jobs_in_block_of(const struct placer *placer, int node)
{
    const struct block_use *block = timeline_block_of(placer->timeline, node);

    for (int i = 0; block && i < placer->components.n; i++) {
        if (placer->components.v[i].resolved.sharing & REQUEST_EXCLUSIVE_TOPO)
            return &block->jobs;
    }
    return block && block->exclusive_jobs.n > 0 ? &block->exclusive_jobs : NULL;
}

static void add_once(struct ints *jobs, bool *is_found, int job)
{
    if (!is_found[job])
        vec_push(jobs, job);
    is_found[job] = true;
}

static void find_jobs_on_own_nodes(const struct placer *placer, struct ints *jobs)
{
    const struct snapshot *snap = placer->snap;
    bool *is_found = xcalloc((size_t)snap->jobs.n, sizeof *is_found);
    const struct ints *last_in_block = NULL;

    jobs->n = 0;
    for (int i = 0; i < placer->own_nodes.n; i++) {
        const struct allocations *allocations = &snap->nodes.v[placer->own_nodes.v[i]].allocations;
        const struct ints *in_block = placer_jobs_in_block_of(placer, placer->own_nodes.v[i]);

        for (int a = 0; a < allocations->n; a++)
            add_once(jobs, is_found, allocations->v[a].job);
        for (int j = 0; in_block && in_block != last_in_block && j < in_block->n; j++)
            add_once(jobs, is_found, in_block->v[j]);
        last_in_block = in_block;
    }
    free(is_found);
}

void placer_find_jobs(const struct placer *placer, struct ints *jobs)
{
    const struct snapshot *snap = placer->snap;
    bool do_others_matter = wants_licenses(placer->request);

    find_jobs_on_own_nodes(placer, jobs);
    for (int i = 0; i < jobs->n && !do_others_matter; i++)
        do_others_matter = snap->jobs.v[jobs->v[i]].het_id != NULL;
    if (!do_others_matter)
        return;
    jobs->n = 0;
    for (int job = 0; job < snap->jobs.n; job++)
        vec_push(jobs, job);
}

static void forget_avail(struct placer *placer, int node)
{
    placer->effort.steps += placer->components.n;
    for (int i = 0; i < placer->components.n; i++)
        component_forget_avail(&placer->components.v[i], node);
}

static void forget_avails(struct placer *placer, const struct ints *nodes)
{
    for (int i = 0; i < nodes->n; i++)
        forget_avail(placer, nodes->v[i]);
}

/* Of the job's nodes, only those among nodes matter. */
static void forget_avails_of_job(struct placer *placer, int job, const struct ints *nodes)
{
    const struct allocations *allocations = &placer->snap->jobs.v[job].allocations;
    const struct ints *last_in_block = NULL;

    if (allocations->n > nodes->n) {
        forget_avails(placer, nodes);
        return;
    }
    for (int i = 0; i < allocations->n; i++) {
        int node = allocations->v[i].node;
        const struct ints *in_block = placer_jobs_in_block_of(placer, node);

        if (in_block && in_block != last_in_block)
            forget_avails(placer, timeline_block_of(placer->timeline, node)->nodes);
        forget_avail(placer, node);
        last_in_block = in_block;
    }
}

void placer_free_early(struct placer *placer, int job, enum freed freed, const struct ints *nodes)
{
    if (placer->timeline->jobs[job].freed_early == freed)
        return;
    timeline_free_early(placer->timeline, job, freed);
    forget_avails_of_job(placer, job, nodes);
}

static int compare_endings(const void *a, const void *b)
{
    const struct job_ending *x = a, *y = b;

    return x->end_s != y->end_s ? ORDER(x->end_s, y->end_s) : ORDER(x->job, y->job);
}

const struct job_endings *placer_endings(struct placer *placer)
{
    struct ints jobs = { 0 };

    if (placer->has_endings)
        return &placer->endings;
    placer_find_jobs(placer, &jobs);
    for (int i = 0; i < jobs.n; i++) {
        struct job_ending ending = { placer->timeline->jobs[jobs.v[i]].end_s, jobs.v[i] };

        if (ending.end_s != WHEN_IDLE)
            vec_push(&placer->endings, ending);
    }
    vec_sort(&placer->endings, compare_endings);
    placer->has_endings = true;
    free(jobs.v);
    return &placer->endings;
}

void placer_end_jobs_by(struct placer *placer, int64_t time_s)
{
    int64_t earlier_s = MIN(placer->finder.time_s, time_s);
    int64_t later_s = MAX(placer->finder.time_s, time_s);
    const struct job_endings *endings;

    placer->finder.time_s = time_s;
    if (earlier_s == later_s)
        return;
    if (later_s == WHEN_IDLE) {
        forget_avails(placer, &placer->own_nodes);
        return;
    }
    endings = placer_endings(placer);
    for (int i = 0; i < endings->n && endings->v[i].end_s <= later_s; i++) {
        if (endings->v[i].end_s > earlier_s)
            forget_avails_of_job(placer, endings->v[i].job, &placer->own_nodes);
    }
}

void placer_set_time(struct placer *placer, int64_t time_s)
{
    for (int i = 0; i < placer->components.n; i++)
        component_set_time(&placer->components.v[i], time_s);
    placer->time_s = time_s;
    placer->is_idle = time_s == WHEN_IDLE;
    placer_end_jobs_by(placer, time_s);
}

void placer_resize(struct placer *placer)
{
    for (int i = 0; i < placer->components.n; i++)
        component_resize(&placer->components.v[i]);
}

int64_t placer_needed(const struct placer *placer, enum measure measure)
{
    const struct job_size *first = &placer->components.v[0].resolved.size;
    int64_t nodes = 0;

    if (measure != MEASURE_NODES && placer->components.n > 1)
        return 0;
    if (measure != MEASURE_NODES)
        return measure == MEASURE_TASKS ? first->tasks : first->gpus;
    for (int i = 0; i < placer->components.n; i++)
        nodes += placer->components.v[i].resolved.size.min_nodes;
    return nodes;
}

int placer_check_limits(const struct placer *placer, struct breach *breach)
{
    for (int i = 0; i < placer->components.n; i++) {
        if (partition_limits_check(&placer->components.v[i].resolved, placer->snap, breach) < 0)
            return -1;
    }
    return 0;
}

int placer_check_licenses(struct placer *placer, struct error *why)
{
    return licenses_check(&placer->finder, placer->request, placer->time_s,
                          placer->components.v[0].resolved.limit_s, why);
}

bool placer_partitions_are_up(const struct placer *placer)
{
    if (placer->is_idle)
        return true;
    for (int i = 0; i < placer->components.n; i++) {
        if (!partition_starts_job(&placer->components.v[i].resolved))
            return false;
    }
    return true;
}

/* Spares a look at most nodes of a large scope. Only for a job whose number of nodes is fixed,
 * since any other job might need fewer nodes elsewhere. */
static bool fits_on_first_nodes(struct component *component, struct pick_terms terms,
                                struct ints *picked)
{
    const struct job_size *size = &component->resolved.size;
    struct ints first = *terms.nodes;

    if (size->min_nodes < size->max_nodes || size->min_nodes > first.n / (2 * FIRST_NODES_FOR_EACH))
        return false;
    first.n =
        (int)MAX(size->min_nodes * FIRST_NODES_FOR_EACH, first.n / (2 * FIRST_NODES_FOR_EACH));
    terms.nodes = &first;
    return component_pick(component, &terms, picked) == PICK_FOUND;
}

static enum pick_result pick_in_scope(struct placer *placer, struct component *component,
                                      struct area area, struct ints *picked)
{
    struct pick_terms terms = {
        .scopes = placer->scopes,
        .scope = &placer->scopes->list.v[area.scope],
        .nodes = area.nodes ? area.nodes : placer_nodes_in(placer, area.scope),
        .effort = &placer->effort,
        .demand = placer->demand,
        .wants_best = placer->wants_best,
    };

    if (placer->takes_any_nodes && fits_on_first_nodes(component, terms, picked))
        return PICK_FOUND;
    return component_pick(component, &terms, picked);
}

static enum pick_result pick_without_network(struct placer *placer, struct component *component,
                                             struct ints *picked)
{
    struct pick_terms terms = {
        .scopes = placer->scopes,
        .nodes = &component->members,
        .effort = &placer->effort,
        .demand = placer->demand,
    };

    return component_pick(component, &terms, picked);
}

/* A group of blocks may be too wide for a job, so the smaller groups are tried too. */
static enum pick_result pick_anywhere(struct placer *placer, struct component *component,
                                      struct ints *picked)
{
    const struct resolved_request *resolved = &component->resolved;
    enum pick_result best = PICK_IMPOSSIBLE;

    if (resolved->ignores_tree ||
        (resolved->has_other_topology && assume_best(&placer->assumption, UNKNOWN_NETWORK)))
        return pick_without_network(placer, component, picked);
    for (int i = 0; i < placer->own_scopes.n && best != PICK_FOUND; i++) {
        int index = placer->own_scopes.v[i];
        const struct scope *scope = &placer->scopes->list.v[index];
        enum pick_result result;

        if (scope->same_as != index || !(scope->is_top || scope->block_width > 0))
            continue;
        result = pick_in_scope(placer, component, (struct area){ .scope = index }, picked);
        best = MAX(best, result);
    }
    return best;
}

static enum pick_result pick(struct placer *placer, int index, struct area area,
                             struct ints *picked)
{
    struct component *component = &placer->components.v[index];

    if (area.scope == ANY_SCOPE)
        return pick_anywhere(placer, component, picked);
    return pick_in_scope(placer, component, area, picked);
}

/* Count for each node the components that could use it. Returns how many nodes any component could
 * use. */
static int count_demand(struct placer *placer, struct area area)
{
    const struct ints *nodes = area.nodes;
    int wanted_count = 0;

    if (!nodes)
        nodes = area.scope == ANY_SCOPE ? &placer->own_nodes : placer_nodes_in(placer, area.scope);
    placer->effort.steps += (int64_t)nodes->n * placer->components.n;
    for (int i = 0; i < nodes->n; i++)
        placer->demand[nodes->v[i]] = 0;
    for (int c = 0; c < placer->components.n; c++) {
        for (int i = 0; i < nodes->n; i++) {
            int node = nodes->v[i];

            if (component_node_fit(&placer->components.v[c], node).cause != CAUSE_NONE)
                continue;
            wanted_count += placer->demand[node] == 0;
            placer->demand[node]++;
        }
    }
    return wanted_count;
}

/* Let each component in turn, starting with first, pick among the nodes that the others have
 * left. */
static bool pick_in_turn(struct placer *placer, struct area area, int first,
                         struct placement *placement)
{
    count_demand(placer, area);
    for (int turn = 0; turn < placer->components.n; turn++) {
        int index = (first + turn) % placer->components.n;
        struct ints *picked = &placement->of_component.v[index];

        if (pick(placer, index, area, picked) != PICK_FOUND)
            return false;
        for (int i = 0; i < picked->n; i++)
            placer->demand[picked->v[i]] = NODE_IS_TAKEN;
    }
    return true;
}

/* Slurm gives each component nodes of its own. */
static enum pick_result pick_heterogeneous(struct placer *placer, struct area area,
                                           struct placement *placement)
{
    int64_t spare_nodes = count_demand(placer, area);

    for (int i = 0; i < placer->components.n; i++) {
        spare_nodes -= placer->components.v[i].resolved.size.min_nodes;
        if (spare_nodes < 0 || pick(placer, i, area, NULL) == PICK_IMPOSSIBLE)
            return PICK_IMPOSSIBLE;
    }
    for (int first = 0; first < placer->components.n; first++) {
        if (pick_in_turn(placer, area, first, placement))
            return PICK_FOUND;
        if (effort_is_spent(&placer->effort))
            break;
    }
    return PICK_UNDECIDED;
}

static void collect_nodes(struct placement *placement)
{
    placement->nodes.n = 0;
    for (int i = 0; i < placement->of_component.n; i++) {
        ints_sort_unique(&placement->of_component.v[i]);
        ints_append(&placement->nodes, &placement->of_component.v[i]);
    }
    ints_sort_unique(&placement->nodes);
}

static enum pick_result fill_placement(struct placer *placer, struct area area,
                                       struct placement *placement)
{
    enum pick_result result;

    assert(placer->components.n > 0);
    while (placement->of_component.n < placer->components.n)
        vec_push(&placement->of_component, (struct ints){ 0 });
    if (placer->components.n == 1)
        result = pick(placer, 0, area, placement->of_component.v);
    else
        result = pick_heterogeneous(placer, area, placement);
    if (result == PICK_FOUND)
        collect_nodes(placement);
    return result;
}

enum pick_result placer_place_on(struct placer *placer, int scope, const struct ints *nodes,
                                 struct placement *placement)
{
    struct area area = { scope, nodes };
    struct placement unwanted = { 0 };
    enum pick_result result;

    effort_begin_question(&placer->effort);
    if (!placement && placer->components.n == 1)
        result = pick(placer, 0, area, NULL);
    else
        result = fill_placement(placer, area, placement ? placement : &unwanted);
    if (result == PICK_UNDECIDED)
        placer->assumption.unknowns |= UNKNOWN_SEARCH;
    placement_release(&unwanted);
    return result;
}

enum pick_result placer_place(struct placer *placer, int scope, struct placement *placement)
{
    return placer_place_on(placer, scope, NULL, placement);
}

static bool may_fit_on_hidden_nodes(struct placer *placer)
{
    for (int i = 0; i < placer->components.n; i++) {
        if (component_has_hidden_nodes(&placer->components.v[i]))
            return assume_best(&placer->assumption, UNKNOWN_CLOUD_NODES);
    }
    return false;
}

enum pick_result placer_start(struct placer *placer, struct placement *placement)
{
    enum pick_result result;
    struct breach breach;
    struct error why;

    if (placer_check_limits(placer, &breach) < 0 || placer_check_licenses(placer, &why) < 0)
        return PICK_IMPOSSIBLE;
    if (!placer_partitions_are_up(placer))
        return PICK_IMPOSSIBLE;
    result = placer_place(placer, ANY_SCOPE, placement);
    return result == PICK_IMPOSSIBLE && may_fit_on_hidden_nodes(placer) ? PICK_UNDECIDED : result;
}

enum pick_result placer_can_start(struct placer *placer)
{
    return placer_start(placer, NULL);
}

void placement_release(struct placement *placement)
{
    ints_free_each(placement->of_component.v, placement->of_component.n);
    free(placement->nodes.v);
}
