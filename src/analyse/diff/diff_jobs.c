/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/diff/diff_jobs.h"

#include <string.h>

#include "util/text.h"

void diff_jobs_report_phase(struct differ *differ, const struct job *job, bool is_new)
{
    struct change change = { .kind = KIND_JOB, .key = is_new ? NULL : "state" };

    if (job->state.phase == JOB_WAITING) {
        change.verb = is_new ? CHANGE_SUBMITTED : CHANGE_REQUEUED;
    } else if (job->state.phase == JOB_ENDED) {
        change.verb = CHANGE_ENDED;
        change.after = job->state.text;
    } else {
        change.verb = CHANGE_STARTED;
        change.after = job->nodelist;
    }
    differ_report(differ, change, job);
}

/* Report that a job is on other nodes. Returns whether there was that to report. */
static bool compare_job_nodes(struct differ *differ, const struct job *old, const struct job *new)
{
    struct change change = { .kind = KIND_JOB,
                             .verb = CHANGE_MOVED,
                             .key = "nodelist",
                             .before = old->nodelist,
                             .after = new->nodelist };

    if (differ_same_hosts(differ, old->nodelist, new->nodelist) ||
        differ_ignores(differ, KIND_JOB, "nodelist"))
        return false;
    differ_report(differ, change, new);
    return true;
}

/* scontrol prints the blanks in a job's reason as underscores. */
static char as_printed(char c)
{
    return c == ' ' ? '_' : c;
}

static bool same_reason(const char *old, const char *new)
{
    size_t at = 0;

    if (!old || !new)
        return old == new;
    while (old[at] && as_printed(old[at]) == as_printed(new[at]))
        at++;
    return old[at] == new[at];
}

/* Whether the input tells what the job holds on each of its nodes. Without "scontrol -d" that is
 * only our estimate, and of a node that is not listed there is none. */
static bool is_placed(const struct job *job)
{
    for (int i = 0; i < job->allocations.n; i++) {
        const struct resource *cpus = resources_find(job->allocations.v[i].resources, RESOURCE_CPU);

        if (cpus && cpus->count > 0 && !cpus->ids)
            return false;
    }
    return job->allocations.n >= job->node_count;
}

static bool allocations_are_comparable(const struct job *old, const struct job *new)
{
    return !text_equal(old->nodelist, new->nodelist) || (is_placed(old) && is_placed(new));
}

/* Unless SLURM_BITSTR_LEN=0, scontrol ends a long list of tasks with "...". */
static bool is_shortened(const char *tasks, const char *whole)
{
    const char *dots = tasks ? strstr(tasks, "...") : NULL;

    return dots && whole && strncmp(tasks, whole, (size_t)(dots - tasks)) == 0;
}

void diff_jobs(struct differ *differ, const struct job *old, const struct job *new)
{
    bool stays_on_nodes = job_is_on_nodes(old) && job_is_on_nodes(new);
    bool has_new_phase = old->state.phase != new->state.phase;
    struct implied implied = NOTHING_IMPLIED;
    struct strbuf keys = { 0 };

    if (has_new_phase && !stays_on_nodes) {
        diff_jobs_report_phase(differ, new, false);
        implied.flags = FIELD_OF_PHASE | FIELD_OF_NODES;
    } else if (stays_on_nodes && compare_job_nodes(differ, old, new)) {
        implied.flags = FIELD_OF_NODES;
    } else if (has_new_phase || !stays_on_nodes || !allocations_are_comparable(old, new)) {
        strbuf_puts(&keys, "alloc alloc_memory alloc_gres"); /* as when it is suspended */
    }
    if (is_shortened(old->array_tasks, new->array_tasks) ||
        is_shortened(new->array_tasks, old->array_tasks))
        strbuf_puts(&keys, " array_tasks");
    if (same_reason(old->reason, new->reason))
        strbuf_puts(&keys, " reason");
    if (differ_count_differs(old->total, new->total, RESOURCE_MEMORY))
        strbuf_puts(&keys, " alloc_memory");
    if (differ_count_differs(old->total, new->total, RESOURCE_GPU))
        strbuf_puts(&keys, " alloc_gres");
    implied.keys = keys.data;
    differ_compare_fields(differ, KIND_JOB, old, new, implied);
    strbuf_release(&keys);
}
