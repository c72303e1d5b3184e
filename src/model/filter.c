/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/filter.h"

#include <stdlib.h>

#include "model/filter_nodes.h"
#include "util/text.h"
#include "util/xalloc.h"

bool filter_is_empty(const struct filter *filter)
{
    bool names_jobs = filter->job || filter->users;

    return !names_jobs && !filter->partitions && !filter->states && !filter->switches &&
           !filter->hosts;
}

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
    return error_set(
        err, "unknown job \"%.80s\"%s", id,
        snap->cluster.private_data & PRIVATE_JOBS ? "; PrivateData hides other users' jobs" : "");
}

static int find_named_jobs(const struct filter *filter, const struct snapshot *snap,
                           struct ints *jobs, struct error *err)
{
    int exact = snapshot_find(snap, KIND_JOB, filter->job);
    struct strtab ids = { 0 };
    int rc = 0;

    if (filter->job_is_exact && exact < 0)
        return error_set(err, "unknown job \"%.80s\"", filter->job);
    if (filter->job_is_exact) {
        vec_push(jobs, exact);
        return 0;
    }
    strtab_add_items(&ids, filter->job);
    if (ids.strings.n == 0)
        rc = filter_find_jobs(snap, filter->job, jobs, err);
    for (int i = 0; i < ids.strings.n && rc == 0; i++)
        rc = filter_find_jobs(snap, ids.strings.v[i], jobs, err);
    strtab_release(&ids);
    return rc;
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

static bool is_in_any_partition(const struct job *job, const struct names *partitions)
{
    for (int i = 0; i < partitions->n; i++) {
        if (text_in_list(job->partition, ',', partitions->v[i]))
            return true;
    }
    return false;
}

/* Set has_job, without regard to nodes. */
static int mark_jobs(const struct filter *filter, const struct snapshot *snap, bool *has_job,
                     struct error *err)
{
    struct strtab partitions = { 0 };
    struct ints named = { 0 };
    int rc = filter->job ? find_named_jobs(filter, snap, &named, err) : 0;

    strtab_add_items(&partitions, filter->partitions);
    for (int i = 0; i < named.n; i++)
        has_job[named.v[i]] = true;
    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        has_job[i] |= !filter->job;
        if (filter->users && !(job->owner && text_in_list(filter->users, ',', job->owner)))
            has_job[i] = false;
        if (filter->partitions && !is_in_any_partition(job, &partitions.strings))
            has_job[i] = false;
    }
    free(named.v);
    strtab_release(&partitions);
    return rc;
}

/* The nodes that the jobs are on or, if they were named and all have ended, were on. Returns the
 * first of the jobs, or NULL. */
static const struct job *add_nodes_of_jobs(const struct filter *filter, const struct snapshot *snap,
                                           const bool *has_job, struct ints *nodes)
{
    const struct job *first = NULL;
    bool have_all_ended;

    for (int i = snap->jobs.n - 1; i >= 0; i--) {
        if (has_job[i]) {
            first = &snap->jobs.v[i];
            job_add_nodes(first, nodes);
        }
    }
    have_all_ended = filter->job && nodes->n == 0;
    for (int i = 0; i < snap->jobs.n && have_all_ended; i++) {
        if (has_job[i])
            snapshot_find_hosts(snap, snap->jobs.v[i].nodelist, nodes, NULL);
    }
    return first;
}

static int keep_nodes_of_jobs(const struct filter *filter, const struct snapshot *snap,
                              struct selection *selection, struct error *err)
{
    struct ints nodes = { 0 };
    const struct job *first = add_nodes_of_jobs(filter, snap, selection->has_job, &nodes);

    if (filter->job && first && nodes.n == 0)
        return explain_no_nodes(first, filter->job, err);
    filter_nodes_keep(snap, selection->has_node, &nodes);
    free(nodes.v);
    return 0;
}

static bool is_on_chosen_node(const struct job *job, const struct snapshot *snap,
                              const bool *has_node)
{
    struct ints nodes = { 0 };
    bool is_on_one = false;

    for (int i = 0; i < job->allocations.n; i++)
        is_on_one |= has_node[job->allocations.v[i].node];
    if (job->state.phase == JOB_ENDED)
        snapshot_find_hosts(snap, job->nodelist, &nodes, NULL);
    for (int i = 0; i < nodes.n; i++)
        is_on_one |= has_node[nodes.v[i]];
    free(nodes.v);
    return is_on_one;
}

static void list_chosen(const struct filter *filter, const struct snapshot *snap,
                        struct selection *selection)
{
    bool chooses_nodes = filter->hosts || filter->states || filter->switches;

    for (int i = 0; i < snap->nodes.n; i++) {
        if (selection->has_node[i])
            vec_push(&selection->nodes, i);
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        if (selection->has_job[i] && chooses_nodes)
            selection->has_job[i] = is_on_chosen_node(&snap->jobs.v[i], snap, selection->has_node);
        if (selection->has_job[i] && (filter->job || filter->users))
            vec_push(&selection->jobs, i);
    }
}

int filter_apply(const struct filter *filter, const struct snapshot *snap,
                 struct selection *selection, struct error *err)
{
    selection->has_node = xcalloc((size_t)snap->nodes.n, sizeof *selection->has_node);
    selection->has_job = xcalloc((size_t)snap->jobs.n, sizeof *selection->has_job);
    if (filter_nodes_mark(filter, snap, selection, err) < 0)
        return -1;
    if (mark_jobs(filter, snap, selection->has_job, err) < 0)
        return -1;
    if ((filter->job || filter->users) && keep_nodes_of_jobs(filter, snap, selection, err) < 0)
        return -1;
    list_chosen(filter, snap, selection);
    return 0;
}

void selection_release(struct selection *selection)
{
    free(selection->nodes.v);
    free(selection->has_node);
    free(selection->has_job);
    free(selection->jobs.v);
    strtab_release(&selection->absent);
    *selection = (struct selection){ 0 };
}
