/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judging the jobs of a long queue. Each job's own holds, access and limits are checked. Room is
 * sought once for all jobs of one shape: for the first in line, and assuming the best. If even that
 * job has no room, none has. Otherwise only Slurm's reason and plan tell more than "unknown". */
#include "analyse/fit/job_list.h"

#include <assert.h>
#include <inttypes.h>

#include "analyse/policy/holds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define ASK_IN_FULL "The list is too long to work out this job's turn; \"fit -j\" does that."

/* What the jobs of one shape share in one partition. */
struct shared_room {
    struct policy *policy; /* of the first job */
    struct forecast forecast;
    struct placer *placer; /* NULL if the budget is spent */
    struct demand demand;  /* zeroed without a placer, and if the shape never fits */
    bool is_demand_least;  /* the demand is for the idle cluster, not for the free nodes */
};

struct judge {
    const struct forecaster *forecaster;
    const struct snapshot *snap;
    bool seeks_room;
};

/* --- Shapes */

/* Whether some nodes may be open to one user or account, and closed to another. */
static bool does_room_depend_on_user(const struct snapshot *snap)
{
    for (int i = 0; i < snap->nodes.n; i++) {
        if (snap->nodes.v[i].owner || snap->nodes.v[i].mcs_label)
            return true;
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].request.options & REQUEST_EXCLUSIVE_USER)
            return true;
    }
    for (int i = 0; i < snap->partitions.n; i++) {
        if (snap->partitions.v[i].flags & PARTITION_EXCLUSIVE_USER)
            return true;
    }
    for (int i = 0; i < snap->reservations.n; i++) {
        if (reservation_has_flag(&snap->reservations.v[i], "MAGNETIC"))
            return true;
    }
    return false;
}

/* The reasons from which the engine draws conclusions about a job's request. */
static const char *telling_reason(const struct job *job)
{
    const char *reason = text_or(job->reason, "None");

    return text_in_list("None Resources PartitionTimeLimit PartitionNodeLimit", ' ', reason)
               ? reason
               : "";
}

/* Append all that the search for room reads of the job. */
static void format_shape(struct strbuf *out, const struct job *job, bool with_user)
{
    const int64_t numbers[] = { job->request.options, job->node_count,
                                resources_count(job->total, RESOURCE_CPU),
                                resources_count(job->total, RESOURCE_GPU) };
    const char *const texts[] = { with_user ? job->owner : NULL, job->request.mcs_label,
                                  job->request.unmodelled, job->het_id, telling_reason(job) };
    struct job shape = *job;

    if (!with_user)
        shape.account = NULL;
    request_format(out, &shape);
    for (int i = 0; i < ARRAY_LEN(numbers); i++)
        strbuf_printf(out, "\n%" PRId64, numbers[i]);
    for (int i = 0; i < ARRAY_LEN(texts); i++)
        strbuf_printf(out, "\n%s", text_or(texts[i], ""));
}

struct shapes VEC_OF(struct ints);

/* Both the shapes and their jobs stay in the order of the line. */
static struct shapes find_shapes(const struct job_list *list, const struct ints *jobs,
                                 const struct snapshot *snap)
{
    bool with_user = does_room_depend_on_user(snap);
    struct shapes shapes = { 0 };
    struct strtab keys = { 0 };
    struct strbuf key = { 0 };

    for (int i = 0; i < jobs->n; i++) {
        int shape;

        strbuf_truncate(&key, 0);
        format_shape(&key, list->jobs.v[jobs->v[i]].request.waiting, with_user);
        shape = strtab_add(&keys, key.data);
        if (shape == shapes.n)
            vec_push(&shapes, (struct ints){ 0 });
        assert(shapes.v);
        vec_push(&shapes.v[shape], jobs->v[i]);
    }
    strbuf_release(&key);
    strtab_release(&keys);
    return shapes;
}

/* --- One job in one partition */

/* The first job's own limits are not the shape's, and Slurm gives --switches up after a while. */
static void open_room(struct shared_room *room, const struct judge *judge,
                      const struct job_request *request, const char *partition)
{
    const struct forecaster *forecaster = judge->forecaster;
    struct policy *policy = policy_create(judge->snap, request, partition);

    *room = (struct shared_room){ policy, { VERDICT_UNKNOWN, .start_s = NONE }, .placer = NULL };
    if (!judge->seeks_room)
        return;
    policy->limits.list.n = 0;
    policy->counts_use = true;
    policy->request.components.v[0].request.switches = NONE;
    room->placer = placer_create(forecaster->scopes, forecaster->timeline, &policy->request,
                                 partition, ASSUME_BEST);
    room->placer->takes_any_nodes = true;
    room->forecast = forecast_room_at_best(forecaster, policy, room->placer, &room->demand);
    room->is_demand_least = room->placer->is_idle;
    if (room->placer->is_idle)
        placer_set_time(room->placer, 0);
}

static void close_room(struct shared_room *room)
{
    placer_destroy(room->placer);
    forecast_release(&room->forecast);
    policy_destroy(room->policy);
}

/* A job that exceeds a limit on the free nodes may be within that limit on better nodes. */
static void check_limits(struct shared_room *room, const struct limits *limits,
                         struct findings *findings)
{
    if (!room->is_demand_least && !limits_allow(limits, &room->demand)) {
        placer_set_time(room->placer, WHEN_IDLE);
        policy_place(room->policy, room->placer, &room->demand);
        placer_set_time(room->placer, 0);
        room->is_demand_least = true;
    }
    room->demand.skips_times = true;
    limits_check(limits, &room->demand, true, findings);
}

static enum verdict verdict_of(const struct findings *own, const struct forecast *room)
{
    if (findings_lift_s(own) == NEVER_LIFTS || room->verdict == VERDICT_NEVER)
        return VERDICT_NEVER;
    if (own->may_be_refused)
        return VERDICT_UNKNOWN;
    return findings_hold_job_back(own) || room->verdict == VERDICT_LATER ? VERDICT_LATER
                                                                         : VERDICT_UNKNOWN;
}

static struct forecast judge_in(const struct judge *judge, struct shared_room *room,
                                const struct policy *policy)
{
    struct forecast forecast = { .start_s = NONE };
    struct findings *findings = &forecast.findings;

    holds_check(judge->forecaster->timeline, &policy->request, findings);
    findings_add_all(findings, &policy->findings);
    if (room->demand.placer)
        check_limits(room, &policy->limits, findings);
    forecast.verdict = verdict_of(findings, &room->forecast);
    findings_add_all(findings, &room->forecast.findings);
    if (forecast.verdict == VERDICT_UNKNOWN)
        notes_add(&findings->unknowns, ASK_IN_FULL);
    return forecast;
}

/* --- The jobs of one shape. One partition is tried at a time, so that only one placer exists. */

static void judge_in_partition(const struct judge *judge, struct job_list *list,
                               const struct ints *jobs, int partition)
{
    struct listed_job *first = &list->jobs.v[jobs->v[0]];
    struct shared_room room;

    open_room(&room, judge, &first->request, first->start.partitions.strings.v[partition]);
    for (int i = 0; i < jobs->n; i++) {
        struct listed_job *listed = &list->jobs.v[jobs->v[i]];
        struct policy *policy =
            policy_create(judge->snap, &listed->request, room.policy->partition);

        start_keep_if_best(&listed->start, judge_in(judge, &room, policy), policy);
        policy_destroy(policy);
    }
    close_room(&room);
}

static void judge_shape(const struct judge *judge, struct job_list *list, const struct ints *jobs)
{
    struct listed_job *first = &list->jobs.v[jobs->v[0]];

    job_request_partitions(&first->request, &first->start.partitions);
    for (int i = 0; i < first->start.partitions.strings.n; i++)
        judge_in_partition(judge, list, jobs, i);
    for (int i = 0; i < jobs->n; i++) {
        struct listed_job *listed = &list->jobs.v[jobs->v[i]];

        evidence_weigh_reason(&listed->start.forecast, listed->request.waiting, judge->snap);
    }
}

void job_list_judge_briefly(struct job_list *list, const struct ints *jobs, int64_t budget)
{
    const struct forecaster *forecaster = &list->front.forecaster;
    struct shapes shapes;

    if (jobs->n == 0)
        return;
    shapes = find_shapes(list, jobs, forecaster->timeline->snap);
    for (int i = 0; i < shapes.n; i++) {
        struct judge judge = { forecaster, forecaster->timeline->snap,
                               front_charge(&list->front, budget) };

        judge_shape(&judge, list, &shapes.v[i]);
    }
    ints_free_each(shapes.v, shapes.n);
}
