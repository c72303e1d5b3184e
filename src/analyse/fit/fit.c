/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/fit.h"

#include <stdlib.h>

#include "analyse/placement/caveats.h"
#include "model/job.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

static void add_reason(struct notes *blockers, const struct job *job)
{
    const char *words = wait_reason_in_words(job->reason);

    if (!job->reason || text_equal(job->reason, "Resources"))
        return;
    if (job->dependency && text_after(job->reason, "Dependency"))
        notes_add(blockers, "%s (%.200s)", text_or(words, "It waits for another job."),
                  job->dependency);
    else if (words)
        notes_add(blockers, "%s (%.200s)", words, job->reason);
    else
        notes_add(blockers, "Slurm gives this reason: %.200s", job->reason);
}

static bool shares_a_partition(const struct job *job, const struct strtab *partitions)
{
    struct strtab own = { 0 };
    bool shares = false;

    if (!job->partition || !strchr(job->partition, ','))
        return job->partition && strtab_find(partitions, job->partition) >= 0;
    strtab_add_items(&own, job->partition);
    for (int i = 0; i < own.strings.n && !shares; i++)
        shares = strtab_find(partitions, own.strings.v[i]) >= 0;
    strtab_release(&own);
    return shares;
}

/* Count the jobs that wait for nothing but their turn. Any of them may be ahead of a job that is
 * yet to be submitted. */
static int count_jobs_ahead(const struct snapshot *snap, const struct job_request *request)
{
    const struct job *own = request->waiting;
    struct strtab partitions = { 0 };
    int count = 0;

    job_request_partitions(request, &partitions);
    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        bool is_in_line =
            text_equal(job->reason, "Resources") || text_equal(job->reason, "Priority");

        if (job->state.phase != JOB_WAITING || !is_in_line)
            continue;
        if (own && job->priority <= own->priority)
            continue;
        count += shares_a_partition(job, &partitions);
    }
    strtab_release(&partitions);
    return count;
}

/* What holds the job back other than a lack of room: Slurm's reason, and the jobs ahead. */
static void find_blockers(struct notes *blockers, const struct snapshot *snap,
                          const struct job_request *request)
{
    int ahead = count_jobs_ahead(snap, request);

    if (request->waiting)
        add_reason(blockers, request->waiting);
    if (ahead > 0 && request->waiting)
        notes_add(blockers, "Its partition has %d waiting job%s of a higher priority.", ahead,
                  text_plural(ahead));
    else if (ahead > 0)
        notes_add(blockers, "Its partition has %d waiting job%s that may go first.", ahead,
                  text_plural(ahead));
}

static void count_leaves_and_boots(struct fit_option *option, const struct snapshot *snap)
{
    const struct ints *nodes = &option->placement.nodes;
    struct ints leaves = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        ints_append(&leaves, &snap->network.uplinks[nodes->v[i]]);
        if (snap->nodes.v[nodes->v[i]].state.flags & NODE_FLAG_POWERED_DOWN)
            option->powered_down_count++;
    }
    ints_sort_unique(&leaves);
    option->leaf_count = leaves.n;
    free(leaves.v);
}

static int count_usable(struct placer *placer, int scope)
{
    const struct ints *nodes = placer_nodes_in(placer, scope);
    int count = 0;

    for (int i = 0; i < nodes->n; i++)
        count += component_node_fit(placer->components.v, nodes->v[i]).cause == CAUSE_NONE;
    return count;
}

/* Returns whether the job fits there. */
static bool try_scope(struct fit_options *options, struct placer *placer, int scope,
                      const char *partition)
{
    struct fit_option option = { .partition = partition };

    if (placer_place(placer, scope, &option.placement) != PICK_FOUND) {
        placement_release(&option.placement);
        return false;
    }
    if (scope != ANY_SCOPE) {
        option.scope = &placer->scopes->list.v[scope];
        option.usable_count = count_usable(placer, scope);
    }
    count_leaves_and_boots(&option, placer->snap);
    vec_push(options, option);
    return true;
}

/* Add the places of a job that fits. They borrow the placer's scopes, and partition. */
static void add_options(struct fit_options *options, struct placer *placer, const char *partition)
{
    const struct scopes *scopes = placer->scopes;
    bool *fits = xcalloc((size_t)scopes->list.n, sizeof *fits);
    int count_before = options->n;

    placer->wants_best = true;
    for (int i = 0; i < placer->own_scopes.n; i++) {
        int index = placer->own_scopes.v[i];
        const struct scope *scope = &scopes->list.v[index];

        if (scope->same_as != index)
            fits[index] = fits[scope->same_as];
        else if (ints_any_marked(&scope->children, fits))
            fits[index] = true;
        else
            fits[index] = try_scope(options, placer, index, partition);
    }
    if (options->n == count_before)
        try_scope(options, placer, ANY_SCOPE, partition);
    free(fits);
}

/* The best option has the lowest switch, no node to boot, the fewest leaves, and then the tightest
 * fit, which leaves the large holes to large jobs. */
static int compare_options(const void *a, const void *b)
{
    const struct fit_option *x = a, *y = b;

    if (!x->scope != !y->scope)
        return ORDER(!x->scope, !y->scope);
    if (x->scope && x->scope->level != y->scope->level)
        return ORDER(x->scope->level, y->scope->level);
    if (x->powered_down_count != y->powered_down_count)
        return ORDER(x->powered_down_count, y->powered_down_count);
    if (x->leaf_count != y->leaf_count)
        return ORDER(x->leaf_count, y->leaf_count);
    if (x->placement.nodes.n != y->placement.nodes.n)
        return ORDER(x->placement.nodes.n, y->placement.nodes.n);
    if (x->usable_count != y->usable_count)
        return ORDER(x->usable_count, y->usable_count);
    if (x->scope != y->scope)
        return scopes_compare_names(x->scope, y->scope);
    return natsort_compare(x->partition, y->partition);
}

static void release_options(struct fit_options *options)
{
    for (int i = 0; i < options->n; i++)
        placement_release(&options->v[i].placement);
    free(options->v);
}

#define KEYS_WITHOUT_EFFECT                                                                        \
    "partition allow_groups allow_accounts deny_accounts tier preempt_mode grace"

/* A partition that was searched, and which of the fit's options and reasons are its own. */
struct tried_partition {
    const struct partition *record; /* NULL if the input lacks it */
    int first_option, option_end;
    int first_why_not, why_not_end;
};

/* The job in one of its partitions. */
struct attempt {
    struct fit *fit;
    struct timeline *timeline;
    const struct job_request *request;
    const char *partition;
    unsigned unknowns; /* that have left a verdict open, in any partition so far */
    struct VEC_OF(struct tried_partition) tried;
};

static struct placer *create_placer(const struct attempt *attempt, bool is_optimistic,
                                    int64_t delay_s)
{
    struct placer *placer = placer_create(attempt->fit->scopes, attempt->timeline, attempt->request,
                                          attempt->partition, is_optimistic);

    if (delay_s != 0)
        placer_set_time(placer, delay_s);
    return placer;
}

/* Undecided if the job fits only when the best is assumed. */
static enum pick_result judge(struct attempt *attempt, struct placer *pessimistic, int64_t delay_s)
{
    enum pick_result result = placer_can_start(pessimistic);
    struct placer *optimistic;

    if (result == PICK_FOUND || pessimistic->assumption.unknowns == 0)
        return result;
    optimistic = create_placer(attempt, true, delay_s);
    if (placer_can_start(optimistic) != PICK_IMPOSSIBLE) {
        attempt->unknowns |= pessimistic->assumption.unknowns | optimistic->assumption.unknowns;
        result = PICK_UNDECIDED;
    }
    placer_destroy(optimistic);
    return result;
}

/* Keep the earliest time of all partitions. */
static void look_ahead(struct fit *fit, struct placer *placer)
{
    int64_t before_s = fit->latest_start_s == NONE ? WHEN_IDLE : fit->latest_start_s;
    int64_t start_s;

    if (!placer_partitions_are_up(placer))
        return;
    start_s = fit_latest_start(placer, before_s);
    if (start_s != NONE)
        fit->latest_start_s = start_s;
}

/* For a job that does not fit now, or may not. */
static enum verdict explain(struct attempt *attempt, struct placer *now, enum pick_result fits_now)
{
    struct placer *idle = create_placer(attempt, false, WHEN_IDLE);
    enum pick_result fits_idle = judge(attempt, idle, WHEN_IDLE);
    bool is_never = fits_idle == PICK_IMPOSSIBLE;
    bool fits_elsewhere = attempt->fit->options.n > 0; /* then nobody asks why not, or when */

    if (!fits_elsewhere)
        why_nots_add(&attempt->fit->why_nots, is_never ? idle : now);
    placer_destroy(idle);
    if (is_never)
        return FITS_NEVER;
    if (!fits_elsewhere)
        look_ahead(attempt->fit, now);
    return fits_now == PICK_IMPOSSIBLE && fits_idle == PICK_FOUND ? FITS_LATER : FITS_UNKNOWN;
}

static enum verdict try_partition(struct attempt *attempt)
{
    struct fit *fit = attempt->fit;
    struct placer *placer = create_placer(attempt, false, 0);
    enum pick_result fits_now = judge(attempt, placer, 0);
    enum verdict verdict = FITS_NOW;

    if (fits_now == PICK_FOUND)
        add_options(&fit->options, placer, attempt->partition);
    else
        verdict = explain(attempt, placer, fits_now);
    if (verdict != FITS_NEVER && caveats_add_unmodelled(&fit->caveats, placer))
        verdict = FITS_UNKNOWN;
    placer_destroy(placer);
    return verdict;
}

/* Whether a job has just the same room in two partitions. Who may use a partition, and its place in
 * preemption, make no difference to that. */
static bool have_same_room(const struct partition *one, const struct partition *other)
{
    if (!one || !other || !one->nodelist)
        return false;
    if (one->max_cpus_per_node != NONE || one->topology) /* these go by the partition's name */
        return false;
    FOR_EACH_FIELD (field, KIND_PARTITION) {
        if (!field_equal(field, one, other) && !text_in_list(KEYS_WITHOUT_EFFECT, ' ', field->key))
            return false;
    }
    return true;
}

/* NULL if no partition that was tried has the same room as the attempt's. */
static const struct tried_partition *find_same_room(const struct attempt *attempt)
{
    const struct snapshot *snap = attempt->timeline->snap;
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, attempt->partition);

    for (int i = 0; i < attempt->tried.n && attempt->request->components.n == 1; i++) {
        if (have_same_room(attempt->tried.v[i].record, partition))
            return &attempt->tried.v[i];
    }
    return NULL;
}

static void copy_option(struct fit_options *options, int index, const char *partition)
{
    struct fit_option copy = options->v[index];
    struct ints nodes = { 0 };

    copy.partition = partition;
    copy.placement = (struct placement){ 0 };
    ints_copy(&copy.placement.nodes, &options->v[index].placement.nodes);
    ints_copy(&nodes, &copy.placement.nodes);
    vec_push(&copy.placement.of_component, nodes);
    vec_push(options, copy);
}

/* Give the attempt's partition what was found for another. Returns false if that cannot be done. */
static bool copy_result(struct attempt *attempt, const struct tried_partition *tried)
{
    struct fit *fit = attempt->fit;

    for (int i = tried->first_why_not; i < tried->why_not_end; i++) {
        if (why_not_names_partition(&fit->why_nots.v[i]))
            return false;
    }
    for (int i = tried->first_option; i < tried->option_end; i++)
        copy_option(&fit->options, i, attempt->partition);
    for (int i = tried->first_why_not; i < tried->why_not_end && fit->options.n == 0; i++)
        why_nots_add_copy(&fit->why_nots, i, attempt->partition);
    return true;
}

/* Sites often have many partitions on the same nodes, which differ only in who may use them. So a
 * search is made once for all partitions with the same room. searched gets the name if one is made.
 */
static void add_partition(struct attempt *attempt, struct names *searched)
{
    struct fit *fit = attempt->fit;
    const struct tried_partition *same = find_same_room(attempt);
    struct tried_partition tried = {
        .record = snapshot_lookup(attempt->timeline->snap, KIND_PARTITION, attempt->partition),
        .first_option = fit->options.n,
        .first_why_not = fit->why_nots.n,
    };
    enum verdict verdict;

    if (same && copy_result(attempt, same))
        return;
    verdict = try_partition(attempt);
    fit->verdict = MAX(fit->verdict, verdict);
    tried.option_end = fit->options.n;
    tried.why_not_end = fit->why_nots.n;
    vec_push(&attempt->tried, tried);
    vec_push(searched, attempt->partition);
}

void fit_find(struct fit *fit, const struct snapshot *snap, const struct job_request *request)
{
    const struct names *partitions = &fit->partitions.strings;
    struct timeline *timeline = timeline_create(snap);
    struct attempt attempt = { .fit = fit, .timeline = timeline, .request = request };
    struct names searched = { 0 };

    fit->scopes = scopes_create(snap);
    fit->latest_start_s = NONE;
    job_request_partitions(request, &fit->partitions);
    for (int i = 0; i < partitions->n; i++) {
        attempt.partition = partitions->v[i];
        add_partition(&attempt, &searched);
    }
    if (fit->options.n > 0) {
        why_nots_release(&fit->why_nots);
        fit->latest_start_s = NONE;
        vec_sort(&fit->options, compare_options);
    } else {
        fit_smaller_find(&fit->smaller, fit->scopes, timeline, request, &searched);
    }
    if (fit->verdict == FITS_UNKNOWN)
        caveats_add_unknowns(&fit->caveats, attempt.unknowns);
    if (fit->verdict != FITS_NEVER)
        caveats_add_missing_listings(&fit->caveats, snap);
    find_blockers(&fit->blockers, snap, request);
    caveats_add_switch_wait(&fit->caveats, snap, request);
    timeline_destroy(timeline);
    free(attempt.tried.v);
    free(searched.v);
}

void fit_release(struct fit *fit)
{
    notes_release(&fit->blockers);
    release_options(&fit->options);
    why_nots_release(&fit->why_nots);
    fit_smaller_release(&fit->smaller);
    notes_release(&fit->caveats);
    scopes_destroy(fit->scopes);
    strtab_release(&fit->partitions);
}

const char *fit_verdict_name(enum verdict verdict)
{
    static const char *const names[] = {
        [FITS_NEVER] = "never",
        [FITS_LATER] = "later",
        [FITS_UNKNOWN] = "unknown",
        [FITS_NOW] = "now",
    };

    return names[verdict];
}
