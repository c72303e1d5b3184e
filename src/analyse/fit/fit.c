/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/fit.h"

#include "analyse/fit/fit_holds.h"
#include "analyse/fit/fit_time.h"
#include "analyse/placement/caveats.h"

/* The job in one of its partitions. */
struct attempt {
    struct fit *fit;
    const struct node_reservations *reservations_of;
    const struct job_request *request;
    const char *partition;
    unsigned doubts; /* those that have left an answer open, in any partition so far */
};

static struct placer *create_placer(const struct attempt *attempt, bool is_hopeful, int64_t delay_s)
{
    struct placer *placer = placer_create(attempt->fit->scopes, attempt->reservations_of,
                                          attempt->request, attempt->partition, is_hopeful);

    if (delay_s != 0)
        placer_set_time(placer, delay_s);
    return placer;
}

/* Undecided if it fits only where the doubts are settled for it. */
static enum answer judge(struct attempt *attempt, struct placer *cautious, int64_t delay_s)
{
    enum answer answer = placer_can_start(cautious);
    struct placer *hopeful;

    if (answer == ANSWER_YES || cautious->outlook.doubts == 0)
        return answer;
    hopeful = create_placer(attempt, true, delay_s);
    if (placer_can_start(hopeful) != ANSWER_NO) {
        attempt->doubts |= cautious->outlook.doubts | hopeful->outlook.doubts;
        answer = ANSWER_UNDECIDED;
    }
    placer_destroy(hopeful);
    return answer;
}

/* Keep the earliest time of all partitions. */
static void look_ahead(struct fit *fit, struct placer *placer)
{
    int64_t before_s = fit->latest_start_s == NONE ? INT64_MAX : fit->latest_start_s;
    int64_t start_s;

    if (!placer_partitions_are_up(placer))
        return;
    start_s = fit_time_latest_start(placer, before_s);
    if (start_s != NONE)
        fit->latest_start_s = start_s;
}

/* For a job that does not fit now, or may not. */
static enum verdict explain(struct attempt *attempt, struct placer *now, enum answer fits_now)
{
    struct placer *idle = create_placer(attempt, false, WHEN_IDLE);
    enum answer fits_idle = judge(attempt, idle, WHEN_IDLE);
    bool is_never = fits_idle == ANSWER_NO;
    bool fits_elsewhere = attempt->fit->options.n > 0; /* then nobody asks why not, or when */

    if (!fits_elsewhere)
        funnels_add(&attempt->fit->funnels, is_never ? idle : now);
    placer_destroy(idle);
    if (is_never)
        return FITS_NEVER;
    if (!fits_elsewhere)
        look_ahead(attempt->fit, now);
    return fits_now == ANSWER_NO && fits_idle == ANSWER_YES ? FITS_LATER : FITS_UNKNOWN;
}

static enum verdict try_partition(struct attempt *attempt)
{
    struct fit *fit = attempt->fit;
    struct placer *placer = create_placer(attempt, false, 0);
    enum answer fits_now = judge(attempt, placer, 0);
    enum verdict verdict = FITS_NOW;

    if (fits_now == ANSWER_YES)
        fit_options_add(&fit->options, placer, attempt->partition);
    else
        verdict = explain(attempt, placer, fits_now);
    if (verdict != FITS_NEVER && caveats_add_unmodelled(&fit->caveats, placer))
        verdict = FITS_UNKNOWN;
    placer_destroy(placer);
    return verdict;
}

void fit_find(struct fit *fit, const struct snapshot *snap, const struct job_request *request)
{
    const struct names *partitions = &fit->partitions.strings;
    struct node_reservations *reservations_of = node_reservations_find(snap);
    struct attempt attempt = { .fit = fit, .reservations_of = reservations_of, .request = request };

    fit->scopes = scopes_create(snap);
    fit->latest_start_s = NONE;
    job_request_partitions(request, &fit->partitions);
    for (int i = 0; i < partitions->n; i++) {
        enum verdict verdict;

        attempt.partition = partitions->v[i];
        verdict = try_partition(&attempt);
        fit->verdict = MAX(fit->verdict, verdict);
    }
    if (fit->options.n > 0) {
        funnels_release(&fit->funnels);
        fit->latest_start_s = NONE;
        fit_options_rank(&fit->options);
    } else {
        fit_smaller_find(&fit->smaller, fit->scopes, reservations_of, request, partitions);
    }
    if (fit->verdict == FITS_UNKNOWN)
        caveats_add_doubts(&fit->caveats, attempt.doubts);
    if (fit->verdict != FITS_NEVER)
        caveats_add_missing_listings(&fit->caveats, snap);
    fit_holds_collect(&fit->holds, snap, request);
    caveats_add_switch_wait(&fit->caveats, snap, request);
    node_reservations_free(reservations_of, snap);
}

void fit_release(struct fit *fit)
{
    notes_release(&fit->holds);
    fit_options_release(&fit->options);
    funnels_release(&fit->funnels);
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
