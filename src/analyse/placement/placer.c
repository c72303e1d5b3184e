/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/placer.h"

#include <stdlib.h>

#include "analyse/placement/licenses.h"
#include "util/xalloc.h"

enum {
    LOOKS_PER_BISECTION = 16 /* a bisection takes as long as looking at so many nodes */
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

        component_init(&component, request, i, partition, &placer->finder);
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
