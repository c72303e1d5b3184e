/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The nearest smaller requests. A bisection finds the largest size of each change that fits in some
 * partition. A placer is costly both to make and to keep, so the partitions take turns. Each
 * partition runs the bisections anew, and is asked only about sizes that are not yet known to fit
 * elsewhere. The turns end when every partition has refused the sizes at which the bisections
 * failed. */
#include "analyse/fit/smaller.h"

#include <stdlib.h>

#include "analyse/placement/caveats.h"
#include "model/job.h"

/* Trials of changes to one job. */
struct trials {
    struct scopes *scopes;
    struct timeline *timeline;
    const struct names *partitions;
    struct change_basis basis;
    struct job_request request; /* has one component: the job as last changed */
    int partition;              /* whose turn it is */
    struct placer *placer;      /* in that partition; NULL until needed */
    bool has_new_fit;           /* a size has been found to fit in this turn */
};

/* The search for the size of one change. */
struct bisection {
    const struct request_change *change;
    struct VEC_OF(int64_t) fitting; /* the sizes that are known to fit */
    int64_t largest;                /* as of the last turn; 0 if none fits */
};

struct bisections VEC_OF(struct bisection);

static void drop_placer(struct trials *trials)
{
    placer_destroy(trials->placer);
    trials->placer = NULL;
}

static bool is_all_modelled(const struct placer *placer)
{
    struct notes caveats = { 0 };
    bool has_caveats = caveats_add_unmodelled(&caveats, placer, 0);

    notes_release(&caveats);
    return !has_caveats;
}

static void apply(struct trials *trials, const struct request_change *change, int64_t size)
{
    trials->request.components.v[0] = request_change_apply(change, size, &trials->basis);
}

/* As apply(), with what Slurm fills in for the partition whose turn it is. */
static void apply_in_partition(struct trials *trials, const struct request_change *change,
                               int64_t size)
{
    const struct smaller_terms *terms = trials->basis.terms;

    apply(trials, change, size);
    if (terms)
        terms->complete(terms->context, trials->partition, trials->request.components.v);
}

static struct placer *create_placer(const struct trials *trials)
{
    return placer_create(trials->scopes, trials->timeline, &trials->request,
                         trials->partitions->v[trials->partition], ASSUME_WORST);
}

static bool passes(const struct trials *trials, struct placer *placer)
{
    const struct smaller_terms *terms = trials->basis.terms;

    if (terms)
        return terms->starts(terms->context, trials->partition, placer);
    return is_all_modelled(placer) && placer_can_start(placer) == PICK_FOUND;
}

static bool fits_in_partition(struct trials *trials, const struct request_change *change,
                              int64_t size)
{
    bool fits;

    apply_in_partition(trials, change, size);
    if (!change->is_resizing)
        drop_placer(trials);
    if (trials->placer)
        placer_resize(trials->placer);
    else
        trials->placer = create_placer(trials);
    fits = passes(trials, trials->placer);
    if (!change->is_resizing)
        drop_placer(trials);
    return fits;
}

/* Whether the size fits in the partition whose turn it is, or is known to fit in another. */
static bool fits_with(struct trials *trials, struct bisection *bisection, int64_t size)
{
    for (int i = 0; i < bisection->fitting.n; i++) {
        if (bisection->fitting.v[i] == size)
            return true;
    }
    if (!fits_in_partition(trials, bisection->change, size))
        return false;
    vec_push(&bisection->fitting, size);
    trials->has_new_fit = true;
    return true;
}

/* The largest size below the job's own that fits; 0 if none does. */
static int64_t find_largest_size(struct trials *trials, struct bisection *bisection)
{
    const struct request_change *change = bisection->change;
    int64_t too_large = change->size(&trials->basis);
    int64_t fitting = change->least_size ? change->least_size(&trials->basis) : 1;

    if (too_large <= fitting || !fits_with(trials, bisection, fitting))
        return 0;
    while (too_large - fitting > 1) {
        int64_t size = fitting + (too_large - fitting) / 2;

        if (fits_with(trials, bisection, size))
            fitting = size;
        else
            too_large = size;
    }
    return fitting;
}

/* If a job has fewer tasks than -w has nodes, Slurm gives it any of the listed nodes from 23.02 on,
 * but the first ones before. A list of just the nodes that have room means the same to every
 * release. */
static const char *narrowed_nodelist(struct trials *trials, const struct request_change *change,
                                     int64_t size)
{
    const char *required = request_change_apply(change, size, &trials->basis).request.required;
    bool is_settled = !required;

    for (int i = 0; i < trials->partitions->n && !is_settled; i++) {
        struct placement placement = { 0 };
        struct strbuf nodes = { 0 };
        struct placer *placer;

        trials->partition = i;
        apply_in_partition(trials, change, size);
        placer = create_placer(trials);
        is_settled = passes(trials, placer);
        if (is_settled && !component_needs_all_required(placer->components.v)) {
            placer_place(placer, ANY_SCOPE, &placement);
            snapshot_format(placer->snap, KIND_NODE, &placement.nodes, &nodes);
            required = pool_text(&trials->basis.pool, nodes.data);
        }
        strbuf_release(&nodes);
        placement_release(&placement);
        placer_destroy(placer);
    }
    return required;
}

static void take_turns(struct trials *trials, struct bisections *bisections)
{
    const struct names *partitions = trials->partitions;
    int turns_left = partitions->n;

    for (int turn = 0; turns_left > 0; turn++) {
        trials->partition = turn % partitions->n;
        trials->has_new_fit = false;
        for (int i = 0; i < bisections->n; i++)
            bisections->v[i].largest = find_largest_size(trials, &bisections->v[i]);
        drop_placer(trials);
        turns_left = trials->has_new_fit ? partitions->n - 1 : turns_left - 1;
    }
}

static void add_request(struct smaller_requests *found, struct trials *trials,
                        const struct request_change *change, int64_t size)
{
    struct strbuf options = { 0 };
    const char *required;

    if (size > 0 && change->with_margin)
        size = change->with_margin(&trials->basis, size);
    if (size == 0)
        return;
    required = narrowed_nodelist(trials, change, size);
    apply(trials, change, size);
    trials->request.components.v[0].request.required = required;
    request_format(&options, trials->request.components.v);
    vec_push(found, (struct smaller_request){ change->name, strbuf_detach(&options) });
}

static void try_changes(struct smaller_requests *found, struct trials *trials,
                        const struct request_change *changes, int count)
{
    struct bisections bisections = { 0 };

    for (int i = 0; i < count; i++)
        vec_push(&bisections, (struct bisection){ .change = &changes[i] });
    take_turns(trials, &bisections);
    for (int i = 0; i < count; i++) {
        add_request(found, trials, &changes[i], bisections.v[i].largest);
        free(bisections.v[i].fitting.v);
    }
    free(bisections.v);
}

void smaller_requests_find(struct smaller_requests *found, struct scopes *scopes,
                           struct timeline *timeline, const struct job_request *request,
                           const struct names *partitions, const struct smaller_terms *terms)
{
    struct job job = request->components.v[0];
    struct trials trials = { .scopes = scopes, .timeline = timeline, .partitions = partitions };
    int change_count = 0;

    if (request->components.n > 1 || (job.id && scopes->snap->cluster.gaps & GAP_REQUESTS))
        return;
    change_basis_init(&trials.basis, &job, scopes->snap, partitions->v[0]);
    trials.basis.terms = terms;
    trials.request = job_request_copy(request);
    while (request_changes[change_count].name)
        change_count++;
    try_changes(found, &trials, request_changes, change_count);
    if (found->n == 0)
        try_changes(found, &trials, &request_change_all, 1);
    job_request_release(&trials.request);
    change_basis_release(&trials.basis);
}

void smaller_requests_release(struct smaller_requests *found)
{
    for (int i = 0; i < found->n; i++)
        free(found->v[i].options);
    free(found->v);
}
