/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/filter.h"

#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/text.h"

/* Whether task is in a list such as "1,4-12:2%5". */
static bool has_task(const char *list, int64_t task)
{
    do {
        int64_t first = text_scan_number(&list), last = first, step = 1;

        if (*list == '-' && *++list)
            last = text_scan_number(&list);
        if (*list == ':' && *++list)
            step = text_scan_number(&list);
        if (first >= 0 && task >= first && task <= last && step > 0 && (task - first) % step == 0)
            return true;
    } while (*list++ == ',');
    return false;
}

static bool is_called(const struct job *job, const char *id)
{
    const char *task = job->array_id && job->array_tasks ? text_after(id, job->array_id) : NULL;

    if (task && *task == '_' && has_task(job->array_tasks, text_number(task + 1)))
        return true;
    return text_equal(job->id, id) || text_equal(job->label, id) || text_equal(job->array_id, id) ||
           text_equal(job->het_id, id);
}

int selection_find_jobs(struct selection *selection, const struct snapshot *snap, const char *id,
                        struct error *err)
{
    for (int i = 0; i < snap->jobs.n; i++) {
        if (is_called(&snap->jobs.v[i], id))
            vec_push(&selection->jobs, i);
    }
    if (selection->jobs.n == 0)
        return error_set(err, "unknown job \"%.80s\"%s", id,
                         snap->cluster.private_data ? "; PrivateData hides other users' jobs" : "");
    return 0;
}

void selection_add_job_nodes(struct ints *nodes, const struct snapshot *snap, int job)
{
    for (int i = 0; i < snap->jobs.v[job].share_count; i++)
        vec_push(nodes, snap->shares.v[snap->jobs.v[job].first_share + i].node);
}

/* Append the hosts that are nodes. Returns -1 and names the first that is not, if any. */
static int add_hosts(struct ints *nodes, const struct snapshot *snap, const char *hosts,
                     struct error *err)
{
    struct hostlist_walk walk;
    int rc = 0;

    hostlist_begin(&walk, hosts);
    for (const char *host; (host = hostlist_next(&walk));) {
        int node = snapshot_find(snap, KIND_NODE, host);

        if (node >= 0)
            vec_push(nodes, node);
        else if (rc == 0)
            rc = error_set(err, "unknown host \"%s\"", host);
    }
    return rc;
}

static int add_nodes_of_jobs(struct selection *selection, const struct snapshot *snap,
                             const char *id, struct error *err)
{
    const struct job *first = &snap->jobs.v[selection->jobs.v[0]];
    bool living;

    for (int i = 0; i < selection->jobs.n; i++)
        selection_add_job_nodes(&selection->nodes, snap, selection->jobs.v[i]);
    living = selection->nodes.n > 0;
    for (int i = 0; !living && i < selection->jobs.n; i++) /* where it ran, then */
        add_hosts(&selection->nodes, snap, snap->jobs.v[selection->jobs.v[i]].nodelist, err);
    ints_sort_unique(&selection->nodes);
    if (selection->nodes.n > 0)
        return 0;
    return error_set(err, "job %.80s is %s and has no nodes%s", id,
                     text_or(first->state, "waiting"),
                     first->phase == JOB_WAITING ? " yet"
                     : first->nodelist           ? " that we know"
                                                 : "");
}

int selection_of_job(struct selection *selection, const struct snapshot *snap, const char *id,
                     struct error *err)
{
    if (selection_find_jobs(selection, snap, id, err) < 0)
        return -1;
    return add_nodes_of_jobs(selection, snap, id, err);
}

int selection_of_hosts(struct selection *selection, const struct snapshot *snap, const char *hosts,
                       struct error *err)
{
    if (hostlist_count(hosts, err) < 0 || add_hosts(&selection->nodes, snap, hosts, err) < 0)
        return -1;
    ints_sort_unique(&selection->nodes);
    return selection->nodes.n ? 0 : error_set(err, "the host list is empty");
}

int selection_of_own_job(struct selection *selection, const struct snapshot *snap,
                         struct error *err)
{
    const char *hosts = getenv("SLURM_JOB_NODELIST"), *id = getenv("SLURM_JOB_ID");
    int job = snapshot_find(snap, KIND_JOB, id);

    if (hosts && *hosts)
        return selection_of_hosts(selection, snap, hosts, err) < 0
                   ? error_at(err, "SLURM_JOB_NODELIST")
                   : 0;
    if (!id || !*id) {
        selection_of_all(selection, snap);
        return 0;
    }
    if (job < 0)
        return error_set(err, "SLURM_JOB_ID: unknown job \"%.80s\"", id);
    vec_push(&selection->jobs, job); /* itself alone, though its id may be its array's too */
    return add_nodes_of_jobs(selection, snap, id, err);
}

void selection_of_all(struct selection *selection, const struct snapshot *snap)
{
    for (int i = 0; i < snap->nodes.n; i++)
        vec_push(&selection->nodes, i);
}

void selection_release(struct selection *selection)
{
    free(selection->nodes.v);
    free(selection->jobs.v);
    *selection = (struct selection){ 0 };
}
