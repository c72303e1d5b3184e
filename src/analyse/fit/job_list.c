/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/job_list.h"

#include <stdlib.h>

#include "analyse/policy/line.h"
#include "util/xalloc.h"

/* In steps: about 0.6 s for the jobs that are judged in full, and 5 s for the rest. */
#define FULL_BUDGET INT64_C(30000000)
#define BRIEF_BUDGET INT64_C(250000000)

/* The first wanted component stands for a heterogeneous job. */
static struct ints find_jobs(const struct snapshot *snap, const bool *is_wanted)
{
    struct strtab het_ids = { 0 };
    struct ints jobs = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        if (!is_wanted[i] || job->state.phase != JOB_WAITING ||
            (job->het_id && strtab_find(&het_ids, job->het_id) >= 0))
            continue;
        if (job->het_id)
            strtab_add(&het_ids, job->het_id);
        vec_push(&jobs, i);
    }
    strtab_release(&het_ids);
    line_sort(&jobs, snap);
    return jobs;
}

/* Returns false if the job cannot be judged, and is thus unknown. */
static bool add_job(struct job_list *list, const struct snapshot *snap, const struct job *job)
{
    struct listed_job listed = { .start.forecast = { VERDICT_UNKNOWN, .start_s = NONE } };
    struct error why;
    bool is_sound = job_request_as_listed(&listed.request, snap, job, &why) == 0;

    if (!is_sound)
        notes_add(&listed.start.forecast.findings.unknowns, "The job cannot be judged: %s.",
                  why.text);
    vec_push(&list->jobs, listed);
    return is_sound;
}

void job_list_judge(struct job_list *list, const struct snapshot *snap, const bool *is_wanted)
{
    const struct submit_test no_test = { TEST_NOT_RUN };
    struct ints jobs = find_jobs(snap, is_wanted), rest = { 0 };
    bool *can_be_judged = xcalloc((size_t)snap->jobs.n, sizeof *can_be_judged);
    int *position_of = ints_filled(snap->jobs.n, -1);
    const struct job *job;

    for (int i = 0; i < jobs.n; i++) {
        can_be_judged[jobs.v[i]] = add_job(list, snap, &snap->jobs.v[jobs.v[i]]);
        position_of[jobs.v[i]] = i;
    }
    list->front = front_create(snap, can_be_judged);
    list->front.forecaster.skips_advice = true;
    while ((job = front_next(&list->front, FULL_BUDGET))) {
        struct listed_job *listed = &list->jobs.v[position_of[job - snap->jobs.v]];

        listed->start = (struct start){ 0 };
        start_find(&listed->start, &list->front.forecaster, &listed->request, &no_test);
        listed->is_in_full = true;
    }
    for (int i = 0; i < jobs.n; i++) {
        if (can_be_judged[jobs.v[i]] && !list->jobs.v[i].is_in_full)
            vec_push(&rest, i);
    }
    job_list_judge_briefly(list, &rest, FULL_BUDGET + BRIEF_BUDGET);
    free(rest.v);
    free(position_of);
    free(can_be_judged);
    free(jobs.v);
}

void job_list_add_room(struct job_list *list, const struct snapshot *snap)
{
    for (int i = 0; i < list->jobs.n; i++) {
        struct listed_job *listed = &list->jobs.v[i];

        listed->has_room = listed->is_in_full;
        if (listed->has_room)
            room_find(&listed->room, snap, &listed->request, false);
    }
}

void job_list_release(struct job_list *list)
{
    for (int i = 0; i < list->jobs.n; i++) {
        room_release(&list->jobs.v[i].room);
        start_release(&list->jobs.v[i].start);
        job_request_release(&list->jobs.v[i].request);
    }
    free(list->jobs.v);
    front_release(&list->front);
}
