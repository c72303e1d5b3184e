/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/job_request.h"

#include <stdlib.h>
#include <string.h>

#include "model/filter.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

static const struct job *find_pending_job(const struct snapshot *snap, const char *id,
                                          struct error *err)
{
    struct ints found = { 0 };
    const struct job *job;

    if (filter_find_jobs(snap, id, &found, err) < 0)
        return NULL;
    job = &snap->jobs.v[found.v[0]];
    for (int i = 1; i < found.n && job->state.phase != JOB_WAITING; i++)
        job = &snap->jobs.v[found.v[i]];
    free(found.v);
    if (job->state.phase != JOB_WAITING) {
        error_format(err, "job %s is %s, not pending", id, job->state.text);
        return NULL;
    }
    return job;
}

int job_request_of_job(struct job_request *request, const struct snapshot *snap, const char *id,
                       const char *partition, struct error *err)
{
    const struct job *job = find_pending_job(snap, id, err);

    if (!job)
        return -1;
    if (hostlist_count(job->request.excluded, err) < 0)
        return error_at(err, "job %s", id);
    *request = (struct job_request){
        .node_count = MAX(job->node_count, 1),
        .partitions = text_or(partition, job->partition),
        .qos = job->qos,
        .priority = job->priority,
        .excluded = job->request.excluded,
        .job = job,
    };
    for (enum resource_kind kind = RESOURCE_CPU; kind <= RESOURCE_GPU; kind++) {
        int64_t total = resources_at_least(job->total, kind);

        request->per_node[kind] = howmany(total, request->node_count);
    }
    return 0;
}

void job_request_partitions(const struct job_request *request, struct strtab *names)
{
    char *copy = xstrdup(text_or(request->partitions, ""));
    char *rest;

    for (char *name = strtok_r(copy, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        strtab_add(names, name);
    free(copy);
}

/* An input without records of partitions still names them on its nodes. */
static bool is_known_partition(const struct snapshot *snap, const char *name)
{
    if (snapshot_lookup(snap, KIND_PARTITION, name))
        return true;
    for (int i = 0; i < snap->nodes.n; i++) {
        if (text_in_list(snap->nodes.v[i].partitions, ',', name))
            return true;
    }
    return false;
}

static int check_partitions(const struct names *names, const struct snapshot *snap,
                            struct error *err)
{
    const char *hint = snap->partitions.n ? "" : "; add the output of \"scontrol show partition\"";

    if (names->n == 0)
        return error_set(err, "no partition is named; give one with -p");
    for (int i = 0; i < names->n; i++) {
        if (!is_known_partition(snap, names->v[i]))
            return error_set(err, "unknown partition \"%s\"%s", names->v[i], hint);
    }
    return 0;
}

int job_request_check(const struct job_request *request, const struct snapshot *snap,
                      struct error *err)
{
    struct strtab partitions = { 0 };
    int rc;

    job_request_partitions(request, &partitions);
    rc = check_partitions(&partitions.strings, snap, err);
    strtab_release(&partitions);
    if (rc < 0)
        return -1;
    if (snap->qos.n > 0 && !snapshot_lookup(snap, KIND_QOS, request->qos))
        return error_set(err, "unknown QOS \"%s\"; name one with --qos", text_or(request->qos, ""));
    return 0;
}

/* Slurm powers a node up for a job, unless it is reserved. */
static bool takes_jobs(const struct node *node)
{
    bool is_powered_down = node->state.flags & NODE_FLAG_POWERED_DOWN;
    bool is_reserved = node->state.flags & (NODE_FLAG_RESERVED | NODE_FLAG_MAINTENANCE);

    if (node->condition == NODE_OFF)
        return is_powered_down && !is_reserved;
    return node->condition == NODE_UP;
}

static bool is_large_enough(const struct node *node, const struct job_request *request)
{
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++) {
        if (node_total(node, kind) < request->per_node[kind])
            return false;
    }
    return true;
}

bool *job_request_usable_nodes(const struct job_request *request, const struct snapshot *snap,
                               const char *partition)
{
    bool *usable = snapshot_partition_members(snap, partition);
    struct ints excluded = { 0 };

    for (int i = 0; i < snap->nodes.n; i++) {
        const struct node *node = &snap->nodes.v[i];
        bool has_hidden_job = resources_at_least(node->hidden, RESOURCE_CPU) > 0;

        if (has_hidden_job || !takes_jobs(node) || !is_large_enough(node, request))
            usable[i] = false;
    }
    snapshot_find_hosts(snap, request->excluded, &excluded, NULL);
    for (int i = 0; i < excluded.n; i++)
        usable[excluded.v[i]] = false;
    free(excluded.v);
    return usable;
}
