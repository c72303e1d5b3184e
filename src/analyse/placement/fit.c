/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/fit.h"

#include "analyse/placement/caveats.h"
#include "analyse/placement/fit_holds.h"
#include "analyse/placement/fit_time.h"
#include "analyse/placement/licenses.h"
#include "analyse/placement/limits.h"

/* The job in one of its partitions. */
struct attempt {
    struct fit *fit;
    const struct job_request *request;
    const char *partition;
    unsigned doubts;
};

static bool are_partitions_up(const struct placer *placer)
{
    for (int i = 0; i < placer->components.n; i++) {
        if (!limits_partition_is_up(placer->components.v[i].needs.partition))
            return false;
    }
    return true;
}

static enum answer try_placer(const struct attempt *attempt, struct placer *placer, int64_t delay_s)
{
    const enum fate *fates = delay_s == WHEN_IDLE ? NULL : placer->fates;
    struct error why;

    if (placer_check_limits(placer, &why) < 0)
        return ANSWER_NO;
    if (licenses_check(placer->snap, attempt->request, fates, &placer->outlook, &why) < 0)
        return ANSWER_NO;
    if (delay_s != WHEN_IDLE && !are_partitions_up(placer))
        return ANSWER_NO;
    return placer_place(placer, ANY_SCOPE, NULL);
}

static struct placer *create_placer(const struct attempt *attempt, bool is_hopeful, int64_t delay_s)
{
    struct placer *placer =
        placer_create(attempt->fit->scopes, attempt->request, attempt->partition, is_hopeful);

    if (delay_s != 0)
        placer_set_time(placer, delay_s);
    return placer;
}

/* Undecided if it fits only where the doubts are settled for it. */
static enum answer judge(struct attempt *attempt, struct placer *cautious, int64_t delay_s)
{
    enum answer answer = try_placer(attempt, cautious, delay_s);
    struct placer *hopeful;

    if (answer == ANSWER_YES || cautious->outlook.doubts == 0)
        return answer;
    hopeful = create_placer(attempt, true, delay_s);
    if (try_placer(attempt, hopeful, delay_s) != ANSWER_NO) {
        attempt->doubts |= cautious->outlook.doubts | hopeful->outlook.doubts;
        answer = ANSWER_UNDECIDED;
    }
    placer_destroy(hopeful);
    return answer;
}

static void look_ahead(struct attempt *attempt, struct placer *placer)
{
    struct fit *fit = attempt->fit;
    int64_t start_s;

    if (!are_partitions_up(placer))
        return;
    start_s = fit_time_latest_start(placer, attempt->request);
    if (start_s != NONE && (fit->latest_start_s == NONE || start_s < fit->latest_start_s))
        fit->latest_start_s = start_s;
}

/* For a job that does not fit now, or may not. */
static enum verdict explain(struct attempt *attempt, struct placer *now, enum answer fits_now)
{
    struct placer *idle = create_placer(attempt, false, WHEN_IDLE);
    enum answer fits_idle = judge(attempt, idle, WHEN_IDLE);
    bool is_never = fits_idle == ANSWER_NO;

    funnels_add(&attempt->fit->funnels, is_never ? idle : now, attempt->request, is_never);
    placer_destroy(idle);
    if (is_never)
        return FITS_NEVER;
    look_ahead(attempt, now);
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
    struct attempt attempt = { .fit = fit, .request = request };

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
        fit_smaller_find(&fit->smaller, fit->scopes, request, partitions);
    }
    if (fit->verdict == FITS_UNKNOWN)
        caveats_add_doubts(&fit->caveats, attempt.doubts);
    if (fit->verdict != FITS_NEVER)
        caveats_add_missing_listings(&fit->caveats, snap);
    fit_holds_collect(&fit->holds, snap, request);
    fit_holds_add_switch_wait(&fit->caveats, snap, request);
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
