/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/filter.h"

#include <stdlib.h>

#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

int filter_find_jobs(const struct snapshot *snap, const char *id, struct ints *jobs,
                     struct error *err)
{
    int before = jobs->n;

    for (int i = 0; i < snap->jobs.n; i++) {
        if (job_answers_to(&snap->jobs.v[i], id))
            vec_push(jobs, i);
    }
    if (jobs->n > before)
        return 0;
    return error_set(err, "unknown job \"%.80s\"%s", id,
                     snap->cluster.private_data ? "; PrivateData hides other users' jobs" : "");
}

static int choose_jobs(const struct filter *filter, const struct snapshot *snap, struct ints *jobs,
                       struct error *err)
{
    int exact = snapshot_find(snap, KIND_JOB, filter->job);

    if (!filter->job_is_exact)
        return filter_find_jobs(snap, filter->job, jobs, err);
    if (exact < 0)
        return error_set(err, "unknown job \"%.80s\"", filter->job);
    vec_push(jobs, exact);
    return 0;
}

static int explain_no_nodes(const struct job *job, const char *id, struct error *err)
{
    const char *detail = "";

    if (job->state.phase == JOB_WAITING)
        detail = " yet";
    else if (job->nodelist)
        detail = " that we know";
    return error_set(err, "job %.80s is %s and has no nodes%s", id,
                     text_or(job->state.text, "waiting"), detail);
}

/* The nodes that the jobs are on or, if all have ended, were on. */
static int choose_by_job(const struct filter *filter, const struct snapshot *snap,
                         struct selection *selection, struct error *err)
{
    const struct ints *jobs = &selection->jobs;

    if (choose_jobs(filter, snap, &selection->jobs, err) < 0)
        return -1;
    for (int i = 0; i < jobs->n; i++)
        job_add_nodes(&snap->jobs.v[jobs->v[i]], &selection->nodes);
    if (selection->nodes.n > 0)
        return 0;
    for (int i = 0; i < jobs->n; i++)
        snapshot_find_hosts(snap, snap->jobs.v[jobs->v[i]].nodelist, &selection->nodes, NULL);
    if (selection->nodes.n > 0)
        return 0;
    return explain_no_nodes(&snap->jobs.v[jobs->v[0]], filter->job, err);
}

static int choose_by_hosts(const struct filter *filter, const struct snapshot *snap,
                           struct selection *selection, struct error *err)
{
    if (hostlist_count(filter->hosts, err) < 0)
        return -1;
    snapshot_find_hosts(snap, filter->hosts, &selection->nodes, &selection->absent);
    if (filter->hosts_may_be_absent)
        return 0;
    if (selection->absent.strings.n > 0)
        return error_set(err, "unknown host \"%s\"", selection->absent.strings.v[0]);
    if (selection->nodes.n == 0)
        return error_set(err, "the host list is empty");
    return 0;
}

static int choose_nodes(const struct filter *filter, const struct snapshot *snap,
                        struct selection *selection, struct error *err)
{
    if (filter->job)
        return choose_by_job(filter, snap, selection, err);
    if (filter->hosts)
        return choose_by_hosts(filter, snap, selection, err);
    for (int i = 0; i < snap->nodes.n; i++)
        vec_push(&selection->nodes, i);
    return 0;
}

int filter_apply(const struct filter *filter, const struct snapshot *snap,
                 struct selection *selection, struct error *err)
{
    if (choose_nodes(filter, snap, selection, err) < 0)
        return -1;
    ints_sort_unique(&selection->nodes);
    selection->has_node = xcalloc((size_t)snap->nodes.n, sizeof *selection->has_node);
    for (int i = 0; i < selection->nodes.n; i++)
        selection->has_node[selection->nodes.v[i]] = true;
    return 0;
}

void selection_release(struct selection *selection)
{
    free(selection->nodes.v);
    free(selection->has_node);
    free(selection->jobs.v);
    strtab_release(&selection->absent);
    *selection = (struct selection){ 0 };
}
