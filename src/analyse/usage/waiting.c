/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/usage/waiting.h"

#include "model/wait_reason.h"
#include "util/natsort.h"
#include "util/text.h"

static struct waiting_count count_of_job(const struct snapshot *snap, const struct job *job)
{
    struct moment now = snap->cluster.time;
    struct waiting_count count = {
        .partition = snap->cluster.private_data & PRIVATE_PARTITIONS ? NULL : job->partition,
        .reason = wait_reason_code(job->reason),
        .jobs = job_task_count(job),
        .oldest_s = NONE,
    };

    if (moment_is_known(now) && moment_is_known(job->submit_time))
        count.oldest_s = MAX(moment_minus(now, job->submit_time), 0);
    return count;
}

static int compare_counts(const void *a, const void *b)
{
    const struct waiting_count *x = a, *y = b;
    int order = natsort_compare(text_or(x->partition, ""), text_or(y->partition, ""));

    return order != 0 ? order : natsort_compare(x->reason, y->reason);
}

static void add_count(struct waiting_count *sum, const struct waiting_count *part)
{
    bool is_age_known = sum->oldest_s != NONE && part->oldest_s != NONE;

    sum->jobs += part->jobs;
    sum->oldest_s = is_age_known ? MAX(sum->oldest_s, part->oldest_s) : NONE;
}

struct waiting_counts waiting_count(const struct snapshot *snap)
{
    struct waiting_counts counts = { 0 };
    int kept = 0;

    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].state.phase == JOB_WAITING)
            vec_push(&counts, count_of_job(snap, &snap->jobs.v[i]));
    }
    vec_sort(&counts, compare_counts);
    for (int i = 0; i < counts.n; i++) {
        if (kept > 0 && compare_counts(&counts.v[kept - 1], &counts.v[i]) == 0)
            add_count(&counts.v[kept - 1], &counts.v[i]);
        else
            counts.v[kept++] = counts.v[i];
    }
    counts.n = kept;
    return counts;
}
