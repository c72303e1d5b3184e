/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/fit_smaller.h"

#include <stdlib.h>

#include "analyse/placement/caveats.h"
#include "analyse/placement/request_change.h"
#include "model/request_text.h"
#include "util/xalloc.h"

/* Trials of changes to one job. */
struct trials {
    struct scopes *scopes;
    const struct names *partitions;
    struct change_basis basis;
    struct job_request request; /* its one component is the job as last changed */
    struct placer **placers;    /* for each partition; NULL until it is needed */
};

static void drop_placers(struct trials *trials)
{
    for (int i = 0; i < trials->partitions->n; i++) {
        placer_destroy(trials->placers[i]);
        trials->placers[i] = NULL;
    }
}

static bool is_all_modelled(const struct placer *placer)
{
    struct notes caveats = { 0 };
    bool has_caveats = caveats_add_unmodelled(&caveats, placer);

    notes_release(&caveats);
    return !has_caveats;
}

/* The placer of a partition, for the job as last changed. */
static struct placer *placer_in(struct trials *trials, int partition)
{
    struct placer **placer = &trials->placers[partition];

    if (*placer)
        placer_resize(*placer);
    else
        *placer = placer_create(trials->scopes, &trials->request, trials->partitions->v[partition],
                                false);
    return *placer;
}

static void apply(struct trials *trials, const struct request_change *change, int64_t size)
{
    trials->request.components.v[0] = request_change_apply(change, size, &trials->basis);
}

static bool fits_with(struct trials *trials, const struct request_change *change, int64_t size)
{
    bool fits = false;

    apply(trials, change, size);
    if (!change->is_resizing)
        drop_placers(trials);
    for (int i = 0; i < trials->partitions->n && !fits; i++) {
        struct placer *placer = placer_in(trials, i);

        fits = is_all_modelled(placer) && placer_can_start(placer) == ANSWER_YES;
    }
    if (!change->is_resizing)
        drop_placers(trials);
    return fits;
}

/* The largest size below the job's own that fits; 0 if none does. */
static int64_t find_largest_size(struct trials *trials, const struct request_change *change)
{
    int64_t too_large = change->size(&trials->basis);
    int64_t fitting = change->least_size ? change->least_size(&trials->basis) : 1;

    if (too_large <= fitting || !fits_with(trials, change, fitting))
        return 0;
    while (too_large - fitting > 1) {
        int64_t size = fitting + (too_large - fitting) / 2;

        if (fits_with(trials, change, size))
            fitting = size;
        else
            too_large = size;
    }
    return fitting;
}

/* A job with fewer tasks than -w has nodes gets any of those from Slurm 23.02, but the first ones
 * before. A list of just the nodes that have room means the same to every release. */
static void narrow_nodelist(struct trials *trials)
{
    struct request *request = &trials->request.components.v[0].request;
    bool is_settled = !request->required;

    for (int i = 0; i < trials->partitions->n && !is_settled; i++) {
        struct placer *placer =
            placer_create(trials->scopes, &trials->request, trials->partitions->v[i], false);
        struct placement placement = { 0 };
        struct strbuf nodes = { 0 };

        is_settled = is_all_modelled(placer) && placer_can_start(placer) == ANSWER_YES;
        if (is_settled && !component_needs_all_required(placer->components.v)) {
            placer_place(placer, ANY_SCOPE, &placement);
            snapshot_format(placer->snap, KIND_NODE, &placement.nodes, &nodes);
            request->required = pool_text(&trials->basis.pool, nodes.data);
        }
        strbuf_release(&nodes);
        placement_release(&placement);
        placer_destroy(placer);
    }
}

static void try_change(struct smaller_requests *found, struct trials *trials,
                       const struct request_change *change)
{
    int64_t size = find_largest_size(trials, change);
    struct strbuf options = { 0 };

    if (size > 0 && change->with_margin)
        size = change->with_margin(&trials->basis, size);
    if (size == 0)
        return;
    apply(trials, change, size);
    narrow_nodelist(trials);
    request_format(&options, trials->request.components.v);
    vec_push(found, (struct smaller_request){ change->name, strbuf_detach(&options) });
}

void fit_smaller_find(struct smaller_requests *found, struct scopes *scopes,
                      const struct job_request *request, const struct names *partitions)
{
    struct job job = request->components.v[0];
    struct trials trials = { .scopes = scopes, .partitions = partitions };

    if (request->components.n > 1 || (job.id && !snapshot_has_format(scopes->snap, 2)))
        return;
    change_basis_init(&trials.basis, &job, scopes->snap, partitions->v[0]);
    trials.placers = xcalloc((size_t)partitions->n, sizeof(struct placer *));
    vec_push(&trials.request.components, job);
    for (const struct request_change *change = request_changes; change->name; change++)
        try_change(found, &trials, change);
    if (found->n == 0)
        try_change(found, &trials, &request_change_all);
    drop_placers(&trials);
    free(trials.placers);
    job_request_release(&trials.request);
    change_basis_release(&trials.basis);
}

void fit_smaller_release(struct smaller_requests *found)
{
    for (int i = 0; i < found->n; i++)
        free(found->v[i].options);
    free(found->v);
}
