/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/front.h"

#include <stdlib.h>

#include "util/text.h"

/* Beside its placers, judging a job takes some passes over all records. */
enum {
    STEPS_FOR_EACH_RECORD = 16
};

struct waiting_job {
    int place; /* in the job's partition, from 0 */
    int64_t priority;
    int index;
};

struct waiting_jobs VEC_OF(struct waiting_job);

static int compare_turns(const void *a, const void *b)
{
    const struct waiting_job *x = a, *y = b;

    if (x->place != y->place)
        return ORDER(x->place, y->place);
    return x->priority != y->priority ? ORDER(y->priority, x->priority) : ORDER(x->index, y->index);
}

/* The jobs are sorted by priority. */
static void number_within_partitions(struct waiting_jobs *jobs, const struct snapshot *snap)
{
    struct strtab partitions = { 0 };
    int *counts = ints_filled(jobs->n, 0);

    for (int i = 0; i < jobs->n; i++) {
        const char *partition = text_or(snap->jobs.v[jobs->v[i].index].partition, "");

        jobs->v[i].place = counts[strtab_add(&partitions, partition)]++;
    }
    free(counts);
    strtab_release(&partitions);
}

struct front front_create(const struct snapshot *snap, const bool *is_wanted)
{
    struct waiting_jobs waiting = { 0 };
    struct front front = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        if (is_wanted[i] && job->state.phase == JOB_WAITING)
            vec_push(&waiting, (struct waiting_job){ .priority = job->priority, .index = i });
    }
    vec_sort(&waiting, compare_turns);
    number_within_partitions(&waiting, snap);
    vec_sort(&waiting, compare_turns);
    for (int i = 0; i < waiting.n; i++)
        vec_push(&front.jobs, waiting.v[i].index);
    free(waiting.v);
    if (front.jobs.n > 0)
        front.forecaster = forecaster_create(snap);
    return front;
}

void front_release(struct front *front)
{
    forecaster_release(&front->forecaster);
    free(front->jobs.v);
}

bool front_charge(struct front *front, int64_t budget)
{
    const struct timeline *timeline = front->forecaster.timeline;
    int64_t record_count = timeline->snap->nodes.n + timeline->snap->jobs.n;

    if (timeline->steps + front->charged_count * record_count * STEPS_FOR_EACH_RECORD > budget)
        return false;
    front->charged_count++;
    return true;
}

const struct job *front_next(struct front *front, int64_t budget)
{
    if (front->taken_count == front->jobs.n || !front_charge(front, budget))
        return NULL;
    return &front->forecaster.timeline->snap->jobs.v[front->jobs.v[front->taken_count++]];
}
