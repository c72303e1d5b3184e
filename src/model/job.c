/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/job.h"

#include "util/text.h"
#include "util/xalloc.h"

static const struct job_state known_states[] = {
    { "PENDING", JOB_WAITING, false },    { "RUNNING", JOB_ACTIVE, false },
    { "CONFIGURING", JOB_ACTIVE, false }, { "RESIZING", JOB_ACTIVE, false },
    { "SIGNALING", JOB_ACTIVE, false },   { "STOPPED", JOB_ACTIVE, false },
    { "SUSPENDED", JOB_PAUSED, false },   { "COMPLETING", JOB_ENDED, true },
    { "STAGE_OUT", JOB_ENDED, true },     { "COMPLETED", JOB_ENDED, false },
    { "CANCELLED", JOB_ENDED, false },    { "FAILED", JOB_ENDED, false },
    { "TIMEOUT", JOB_ENDED, false },      { "NODE_FAIL", JOB_ENDED, false },
    { "PREEMPTED", JOB_ENDED, false },    { "BOOT_FAIL", JOB_ENDED, false },
    { "DEADLINE", JOB_ENDED, false },     { "OUT_OF_MEMORY", JOB_ENDED, false },
    { "REVOKED", JOB_ENDED, false },
};

struct job_state job_state_parse(const char *text)
{
    struct job_state state = { .phase = JOB_WAITING };

    for (int i = 0; i < ARRAY_LEN(known_states); i++) {
        if (text_equal(text, known_states[i].text)) {
            state = known_states[i];
            break;
        }
    }
    state.text = text;
    return state;
}

bool job_is_on_nodes(const struct job *job)
{
    return job->state.phase == JOB_ACTIVE || job->state.phase == JOB_PAUSED;
}

bool job_may_hold_resources(const struct job *job)
{
    return job_is_on_nodes(job) || job->state.is_completing;
}

/* If *text starts with mark and a number, step over both and return the number. */
static int64_t scan_after(const char **text, char mark, int64_t otherwise)
{
    if (**text != mark)
        return otherwise;
    (*text)++;
    return **text ? text_scan_number(text) : otherwise;
}

/* An item of a list of tasks, such as "1,4-12:2%5". */
struct task_range {
    int64_t first, last, step;
};

/* Read an item, and step over it. A malformed item gives a range without tasks. */
static struct task_range scan_task_range(const char **list)
{
    struct task_range range = { .first = text_scan_number(list) };

    range.last = scan_after(list, '-', range.first);
    range.step = scan_after(list, ':', 1);
    if (range.first < 0 || range.last < range.first || range.step <= 0)
        return (struct task_range){ .first = 0, .last = -1, .step = 1 };
    return range;
}

static bool has_task(const char *list, int64_t task)
{
    for (;; list++) {
        struct task_range range = scan_task_range(&list);

        if (task >= range.first && task <= range.last && (task - range.first) % range.step == 0)
            return true;
        if (*list != ',')
            return false;
    }
}

struct array_tasks job_count_array_tasks(const char *list)
{
    struct array_tasks tasks = { .is_well_formed = true };

    for (;; list++) {
        struct task_range range = scan_task_range(&list);

        tasks.count = MIN(tasks.count + (range.last - range.first) / range.step + 1, INT32_MAX);
        tasks.highest = MAX(tasks.highest, range.last);
        tasks.is_well_formed &= range.last >= 0;
        if (*list != ',')
            break;
    }
    tasks.is_well_formed &= scan_after(&list, '%', 0) >= 0 && !*list;
    return tasks;
}

int64_t job_task_count(const struct job *job)
{
    return MAX(job_count_array_tasks(text_or(job->array_tasks, "")).count, 1);
}

bool job_has_several_tasks(const struct job *job)
{
    return job->array_tasks && strpbrk(job->array_tasks, ",-");
}

const char *job_label_of_whole(const struct job *job)
{
    return text_or(job->het_id, job->label);
}

/* The waiting tasks of an array share one record. */
static bool stands_for_task(const struct job *job, const char *id)
{
    const char *rest;

    if (!job->array_id || !job->array_tasks)
        return false;
    rest = text_after(id, job->array_id);
    if (!rest || *rest != '_')
        return false;
    return has_task(job->array_tasks, text_number(rest + 1));
}

bool job_answers_to(const struct job *job, const char *id)
{
    if (text_equal(job->id, id) || text_equal(job->label, id))
        return true;
    if (text_equal(job->array_id, id) || text_equal(job->het_id, id))
        return true;
    return stands_for_task(job, id);
}

int64_t job_run_time_s(const struct job *job, struct moment now)
{
    bool was_interrupted = moment_is_known(job->run_time);
    struct moment since = was_interrupted ? job->run_time : job->start_time;
    struct moment until = job->state.phase == JOB_ENDED ? job->end_time : now;
    int64_t before_s = was_interrupted ? MAX(job->run_s, 0) : 0;

    if (was_interrupted && job->state.phase == JOB_PAUSED)
        return before_s;
    if (!moment_is_known(since) || !moment_is_known(until))
        return NONE;
    return before_s + MAX(moment_minus(until, since), 0);
}

struct moment job_end_at_limit(const struct job *job)
{
    if (job->state.phase != JOB_ACTIVE || job->limit_s == NONE)
        return MOMENT_UNKNOWN;
    if (moment_is_known(job->run_time))
        return moment_plus(job->run_time, MAX(job->limit_s - MAX(job->run_s, 0), 0));
    return moment_plus(job->start_time, job->limit_s);
}

void job_add_nodes(const struct job *job, struct ints *nodes)
{
    if (!job_is_on_nodes(job))
        return;
    for (int i = 0; i < job->allocations.n; i++)
        vec_push(nodes, job->allocations.v[i].node);
}
