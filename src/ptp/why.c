/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/why.h"

#include <stdlib.h>
#include <time.h>

#include "analyse/fit/one_line.h"
#include "util/xalloc.h"

#define NOT_JUDGED "not judged, as you have many waiting jobs; ask \"lml_slurm fit -j\""

/* A poll comes every minute, on a login node that others use too. */
enum {
    MAX_JUDGED_JOBS = 50,
    MAX_CPU_S = 1 /* no further job is begun after this */
};

struct waiting_job {
    int64_t priority;
    int index;
};

struct waiting_jobs VEC_OF(struct waiting_job);

bool why_is_shown(const struct view *view)
{
    const struct view_column *column = view_find_column(&view->tables[TABLE_INACTIVE], COLUMN_WHY);

    return column && column->active;
}

static int compare_turns(const void *a, const void *b)
{
    const struct waiting_job *x = a, *y = b;

    return x->priority != y->priority ? ORDER(y->priority, x->priority) : ORDER(x->index, y->index);
}

/* The highest priority comes first. The caller frees the vector. */
static struct waiting_jobs find_callers_jobs(const struct view *view, const struct snapshot *snap)
{
    struct waiting_jobs jobs = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        if (job->state.phase == JOB_WAITING && view_is_callers(view, job))
            vec_push(&jobs, (struct waiting_job){ job->priority, i });
    }
    vec_sort(&jobs, compare_turns);
    return jobs;
}

static void judge_first_jobs(struct view *view, const struct snapshot *snap,
                             const struct waiting_jobs *jobs)
{
    struct forecaster forecaster = forecaster_create(snap);
    clock_t deadline = clock() + MAX_CPU_S * CLOCKS_PER_SEC;
    struct strbuf line = { 0 };

    for (int i = 0; i < MIN(jobs->n, MAX_JUDGED_JOBS) && clock() < deadline; i++) {
        int index = jobs->v[i].index;

        strbuf_truncate(&line, 0);
        one_line_format(&line, snap, &forecaster, &snap->jobs.v[index]);
        view->why_of_job[index] = strtab_intern(&view->strings, line.data);
    }
    strbuf_release(&line);
    forecaster_release(&forecaster);
}

void why_fill(struct view *view, const struct snapshot *snap)
{
    struct waiting_jobs jobs = find_callers_jobs(view, snap);

    view->why_of_job = xcalloc((size_t)snap->jobs.n, sizeof *view->why_of_job);
    for (int i = 0; i < jobs.n; i++)
        view->why_of_job[jobs.v[i].index] = NOT_JUDGED;
    if (jobs.n > 0)
        judge_first_jobs(view, snap, &jobs);
    free(jobs.v);
}
