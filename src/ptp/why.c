/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/why.h"

#include <stdlib.h>

#include "analyse/fit/front.h"
#include "analyse/fit/one_line.h"
#include "util/xalloc.h"

#define NOT_JUDGED "not judged, as you have many waiting jobs; ask \"lml_slurm fit -j\""

/* A poll comes every minute, on a login node that others use too. */
enum {
    MAX_JUDGED_JOBS = 50,
    BUDGET = 50000000 /* in steps, which take about a second */
};

bool why_is_shown(const struct view *view)
{
    const struct view_column *column = view_find_column(&view->tables[TABLE_INACTIVE], COLUMN_WHY);

    return column && column->active;
}

static void judge_first_jobs(struct view *view, const struct snapshot *snap, struct front *front)
{
    struct strbuf line = { 0 };

    front->forecaster.skips_advice = true;
    for (int i = 0; i < MAX_JUDGED_JOBS; i++) {
        const struct job *job = front_next(front, BUDGET);

        if (!job)
            break;
        strbuf_truncate(&line, 0);
        one_line_format(&line, &front->forecaster, job);
        view->why_of_job[job - snap->jobs.v] = strtab_intern(&view->strings, line.data);
    }
    strbuf_release(&line);
}

void why_fill(struct view *view, const struct snapshot *snap)
{
    bool *is_callers = xcalloc((size_t)snap->jobs.n, sizeof *is_callers);
    struct front front;

    for (int i = 0; i < snap->jobs.n; i++)
        is_callers[i] = view_is_callers(view, &snap->jobs.v[i]);
    front = front_create(snap, is_callers);
    view->why_of_job = xcalloc((size_t)snap->jobs.n, sizeof *view->why_of_job);
    for (int i = 0; i < front.jobs.n; i++)
        view->why_of_job[front.jobs.v[i]] = NOT_JUDGED;
    judge_first_jobs(view, snap, &front);
    front_release(&front);
    free(is_callers);
}
