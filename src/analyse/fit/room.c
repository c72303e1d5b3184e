/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/room.h"

#include <stdlib.h>

#include "analyse/fit/first_fit.h"
#include "analyse/placement/caveats.h"
#include "model/job.h"
#include "model/wait_reason.h"
#include "util/text.h"

static void add_reason(struct notes *holds, const struct job *job)
{
    const char *words = wait_reason_in_words(job->reason);

    if (!job->reason || text_equal(job->reason, "Resources"))
        return;
    if (job->dependency && text_after(job->reason, "Dependency"))
        notes_add(holds, "%s (%.200s)", text_or(words, "It waits for another job."),
                  job->dependency);
    else if (words)
        notes_add(holds, "%s (%.200s)", words, job->reason);
    else
        notes_add(holds, "Slurm gives this reason: %.200s", job->reason);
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
static void find_holds(struct notes *holds, const struct snapshot *snap,
                       const struct job_request *request)
{
    int ahead = count_jobs_ahead(snap, request);

    if (request->waiting)
        add_reason(holds, request->waiting);
    if (ahead > 0 && request->waiting)
        notes_add(holds, "Its partition has %d waiting job%s of a higher priority.", ahead,
                  text_plural(ahead));
    else if (ahead > 0)
        notes_add(holds, "Its partition has %d waiting job%s that may go first.", ahead,
                  text_plural(ahead));
}

#define KEYS_WITHOUT_EFFECT PARTITION_KEYS_OF_ACCESS " tier preempt_mode grace job_factor"

/* A partition that was searched, and which of the room's options and reasons are its own. */
struct tried_partition {
    const struct partition *record; /* NULL if the input lacks it */
    int first_option, option_end;
    int first_why_not, why_not_end;
};

/* The job in one of its partitions. */
struct attempt {
    struct room *room;
    struct timeline *timeline;
    const struct job_request *request;
    const char *partition;
    struct notes unknowns; /* that have left a verdict open, in any partition so far */
    bool heeds_switches;   /* in any partition so far */
    struct VEC_OF(struct tried_partition) tried;
};

static struct placer *create_placer(const struct attempt *attempt, unsigned assumed_best,
                                    int64_t delay_s)
{
    struct placer *placer = placer_create(attempt->room->scopes, attempt->timeline,
                                          attempt->request, attempt->partition, assumed_best);

    if (delay_s != 0)
        placer_set_time(placer, delay_s);
    return placer;
}

/* Whether the job fits at some time. */
struct question {
    const struct attempt *attempt;
    int64_t delay_s;
    unsigned unknowns; /* that any answer has met */
};

static int64_t fits_assuming(void *asked, unsigned assumed_best)
{
    struct question *question = asked;
    struct placer *placer = create_placer(question->attempt, assumed_best, question->delay_s);
    enum pick_result result = placer_can_start(placer);

    question->unknowns |= placer->assumption.unknowns;
    placer_destroy(placer);
    return result;
}

/* Undecided if the job fits only when the best is assumed. */
static enum pick_result judge(struct attempt *attempt, struct placer *pessimistic, int64_t delay_s)
{
    enum pick_result worst = placer_can_start(pessimistic);
    struct question question = { attempt, delay_s, pessimistic->assumption.unknowns };
    int64_t best;
    unsigned unknowns;

    if (worst == PICK_FOUND || question.unknowns == 0)
        return worst;
    best = fits_assuming(&question, ASSUME_BEST);
    if (best == PICK_IMPOSSIBLE)
        return worst;
    unknowns = unknowns_that_matter(question.unknowns, worst, best, fits_assuming, &question);
    caveats_add_unknowns(&attempt->unknowns, unknowns, pessimistic->snap, attempt->partition);
    return PICK_UNDECIDED;
}

/* Keep the earliest time of all partitions. */
static void look_ahead(struct room *room, struct placer *placer)
{
    int64_t before_s = room->latest_start_s == NONE ? WHEN_IDLE : room->latest_start_s;
    int64_t start_s;

    if (!placer_partitions_are_up(placer) || !moment_is_known(placer->snap->cluster.time))
        return;
    start_s = first_fit_s(placer, SOON_S, before_s);
    if (start_s != NONE)
        room->latest_start_s = start_s;
}

/* For a job that does not fit now, or may not. */
static enum verdict explain(struct attempt *attempt, struct placer *now, enum pick_result fits_now)
{
    struct placer *idle = create_placer(attempt, ASSUME_WORST, WHEN_IDLE);
    enum pick_result fits_idle = judge(attempt, idle, WHEN_IDLE);
    bool is_never = fits_idle == PICK_IMPOSSIBLE;
    bool fits_elsewhere = attempt->room->options.n > 0; /* then nobody asks why not, or when */

    if (!fits_elsewhere)
        why_nots_add(&attempt->room->why_nots, is_never ? idle : now);
    placer_destroy(idle);
    if (is_never)
        return VERDICT_NEVER;
    if (!fits_elsewhere)
        look_ahead(attempt->room, now);
    return fits_now == PICK_IMPOSSIBLE && fits_idle == PICK_FOUND ? VERDICT_LATER : VERDICT_UNKNOWN;
}

static enum verdict try_partition(struct attempt *attempt)
{
    struct room *room = attempt->room;
    struct placer *placer = create_placer(attempt, ASSUME_WORST, 0);
    enum pick_result fits_now = judge(attempt, placer, 0);
    enum verdict verdict =
        fits_now == PICK_FOUND ? VERDICT_NOW : explain(attempt, placer, fits_now);
    bool has_unmodelled = verdict == VERDICT_NEVER
                              ? caveats_add_unmodelled_help(&attempt->unknowns, placer)
                              : caveats_add_unmodelled(&attempt->unknowns, placer, 0);

    if (has_unmodelled)
        verdict = VERDICT_UNKNOWN;
    if (verdict == VERDICT_NOW)
        fit_options_add(&room->options, placer, attempt->partition);
    attempt->heeds_switches |= !placer->components.v[0].resolved.ignores_tree;
    placer_destroy(placer);
    return verdict;
}

/* NULL if no partition that was tried has the same room as the attempt's. */
static const struct tried_partition *find_same_room(const struct attempt *attempt)
{
    const struct snapshot *snap = attempt->timeline->snap;
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, attempt->partition);

    for (int i = 0; i < attempt->tried.n && attempt->request->components.n == 1; i++) {
        if (partitions_have_same_options(attempt->tried.v[i].record, partition,
                                         KEYS_WITHOUT_EFFECT))
            return &attempt->tried.v[i];
    }
    return NULL;
}

/* Give the attempt's partition what was found for another. Returns false if that cannot be done. */
static bool copy_result(struct attempt *attempt, const struct tried_partition *tried)
{
    struct room *room = attempt->room;

    for (int i = tried->first_why_not; i < tried->why_not_end; i++) {
        if (why_not_names_partition(&room->why_nots.v[i]))
            return false;
    }
    for (int i = tried->first_option; i < tried->option_end; i++)
        fit_options_add_copy(&room->options, &room->options.v[i], attempt->partition);
    for (int i = tried->first_why_not; i < tried->why_not_end && room->options.n == 0; i++)
        why_nots_add_copy(&room->why_nots, i, attempt->partition);
    return true;
}

/* If the attempt's partition needs a search of its own, add its name to searched. */
static void add_partition(struct attempt *attempt, struct names *searched)
{
    struct room *room = attempt->room;
    const struct tried_partition *same = find_same_room(attempt);
    struct tried_partition tried = {
        .record = snapshot_lookup(attempt->timeline->snap, KIND_PARTITION, attempt->partition),
        .first_option = room->options.n,
        .first_why_not = room->why_nots.n,
    };
    enum verdict verdict;

    if (same && copy_result(attempt, same))
        return;
    verdict = try_partition(attempt);
    room->verdict = MAX(room->verdict, verdict);
    tried.option_end = room->options.n;
    tried.why_not_end = room->why_nots.n;
    vec_push(&attempt->tried, tried);
    vec_push(searched, attempt->partition);
}

void room_find(struct room *room, const struct snapshot *snap, const struct job_request *request,
               bool with_smaller)
{
    const struct names *partitions = &room->partitions.strings;
    struct timeline *timeline = timeline_create(snap);
    struct attempt attempt = { .room = room, .timeline = timeline, .request = request };
    struct names searched = { 0 };

    room->scopes = scopes_create(snap);
    room->latest_start_s = NONE;
    job_request_partitions(request, &room->partitions);
    for (int i = 0; i < partitions->n; i++) {
        attempt.partition = partitions->v[i];
        add_partition(&attempt, &searched);
    }
    if (room->options.n > 0) {
        why_nots_release(&room->why_nots);
        room->latest_start_s = NONE;
        fit_options_sort(&room->options);
    } else if (with_smaller) {
        smaller_requests_find(&room->smaller, room->scopes, timeline, request, &searched, NULL);
    }
    if (room->verdict == VERDICT_UNKNOWN)
        notes_add_all(&room->caveats, "", &attempt.unknowns);
    if (room->verdict != VERDICT_NEVER)
        caveats_add_missing_listings(&room->caveats, snap);
    find_holds(&room->holds, snap, request);
    if (attempt.heeds_switches)
        caveats_add_switch_wait(&room->caveats, snap, request);
    notes_release(&attempt.unknowns);
    timeline_destroy(timeline);
    free(attempt.tried.v);
    free(searched.v);
}

void room_release(struct room *room)
{
    notes_release(&room->holds);
    fit_options_release(&room->options);
    why_nots_release(&room->why_nots);
    smaller_requests_release(&room->smaller);
    notes_release(&room->caveats);
    scopes_destroy(room->scopes);
    strtab_release(&room->partitions);
}
