/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/job_request.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/placement/preempt_rules.h"
#include "model/filter.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

int job_request_of_job(struct job_request *request, const struct snapshot *snap, const char *id,
                       const char *partition, struct error *err)
{
    struct ints found = { 0 };
    const struct job *job;

    if (filter_find_jobs(snap, id, &found, err) < 0)
        return -1;
    job = &snap->jobs.v[found.v[0]];
    for (int i = 1; i < found.n && job->state.phase != JOB_WAITING; i++)
        job = &snap->jobs.v[found.v[i]];
    free(found.v);
    if (job->state.phase != JOB_WAITING)
        return error_set(err, "job %s is %s, not pending", id, job->state.text);
    *request = (struct job_request){ .node_count = job->node_count > 0 ? job->node_count : 1,
                                     .partitions = text_or(partition, job->partition),
                                     .qos = job->qos,
                                     .priority = job->priority,
                                     .excluded = job->excluded,
                                     .job = job };
    request->cpus = (resources_at_least(job->total, RESOURCE_CPU) + request->node_count - 1) /
                    request->node_count;
    request->gpus = (resources_at_least(job->total, RESOURCE_GPU) + request->node_count - 1) /
                    request->node_count;
    return hostlist_count(job->excluded, err) < 0 ? error_at(err, "job %s", id) : 0;
}

void job_request_partitions(const struct job_request *request, struct strtab *names)
{
    char *copy = xstrdup(text_or(request->partitions, "")), *rest;

    for (char *name = strtok_r(copy, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        strtab_add(names, name);
    free(copy);
}

static bool is_known_partition(const struct snapshot *snap, const char *name)
{
    for (int i = 0; i < snap->nodes.n; i++) {
        if (text_in_list(snap->nodes.v[i].partitions, ',', name))
            return true;
    }
    return snapshot_find(snap, KIND_PARTITION, name) >= 0;
}

int job_request_check(const struct job_request *request, const struct snapshot *snap,
                      struct error *err)
{
    struct strtab names = { 0 };
    int rc;

    job_request_partitions(request, &names);
    rc = names.strings.n ? 0 : error_set(err, "no partition is named; give one with -p");
    for (int i = 0; i < names.strings.n && rc == 0; i++) {
        if (!is_known_partition(snap, names.strings.v[i]))
            rc = error_set(err, "unknown partition \"%s\"%s", names.strings.v[i],
                           snap->partitions.n ? ""
                                              : "; add the output of \"scontrol show partition\"");
    }
    strtab_release(&names);
    if (rc == 0 && snap->qos.n && snapshot_find(snap, KIND_QOS, request->qos) < 0)
        rc = error_set(err, "unknown QOS \"%s\"; name one with --qos", text_or(request->qos, ""));
    return rc;
}

bool *job_request_usable_nodes(const struct job_request *request, const struct snapshot *snap,
                               const char *partition)
{
    bool *usable = snapshot_partition_members(snap, partition);
    struct ints excluded = { 0 };

    for (int i = 0; i < snap->nodes.n; i++) {
        const struct node *node = &snap->nodes.v[i];
        bool wakes = node->condition == NODE_OFF && (node->state.flags & NODE_FLAG_POWERED_DOWN) &&
                     !(node->state.flags & (NODE_FLAG_RESERVED | NODE_FLAG_MAINTENANCE));

        if ((node->condition != NODE_UP && !wakes) ||
            resources_at_least(node->hidden, RESOURCE_CPU) > 0 ||
            node_total(node, RESOURCE_CPU) < request->cpus ||
            (request->gpus > 0 && node_total(node, RESOURCE_GPU) < request->gpus))
            usable[i] = false;
    }
    snapshot_find_hosts(snap, request->excluded, &excluded, NULL);
    for (int i = 0; i < excluded.n; i++)
        usable[excluded.v[i]] = false;
    free(excluded.v);
    return usable;
}

static void add_job_caveats(const struct job *job, struct notes *caveats)
{
    const struct {
        const char *what, *value;
    } constraints[] = { { "features", job->features },
                        { "licenses", job->licenses },
                        { "required nodes", job->required },
                        { "reservation", job->reservation } };

    for (int i = 0; i < ARRAY_LEN(constraints); i++) {
        if (constraints[i].value)
            notes_add(caveats, "Incomplete: the job's constraint of %s (%.80s) is not modelled.",
                      constraints[i].what, constraints[i].value);
    }
    if (job->het_id)
        notes_add(caveats, "Incomplete: only component %s of the job is placed.", job->label);
    if (job->reason && !text_in_list("Resources Priority", ' ', job->reason))
        notes_add(caveats, "The job also waits for another reason: %.80s.", job->reason);
}

void job_request_caveats(const struct job_request *request, const struct snapshot *snap,
                         struct notes *caveats)
{
    const char *type = preempt_rules_type(snap);
    int hidden = 0;

    for (int i = 0; i < snap->nodes.n; i++)
        hidden += resources_at_least(snap->nodes.v[i].hidden, RESOURCE_CPU) > 0;
    if (hidden)
        notes_add(caveats, "Incomplete: hidden jobs are on %d node%s, left out here.", hidden,
                  text_plural(hidden));
    else if (snap->cluster.private_data)
        notes_add(caveats, "Incomplete, unless you are an operator: PrivateData keeps other "
                           "users' jobs hidden.");
    if (!text_equal(type, "qos") && !text_equal(type, "partition_prio"))
        notes_add(caveats, "Preemption is off on this cluster, so only idle nodes count.");
    else if (text_equal(type, "qos") ? snap->qos.n == 0 : snap->partitions.n == 0)
        notes_add(caveats, "Incomplete: the input has no %s, so no job counts as preemptable.",
                  text_equal(type, "qos") ? "QOS" : "partitions");
    for (int i = 0; i < snap->partitions.n; i++) {
        const struct partition *partition = &snap->partitions.v[i];

        if (text_in_list(request->partitions, ',', partition->name) && partition->state &&
            !text_equal(partition->state, "UP"))
            notes_add(caveats, "Partition %s is %s.", partition->name, partition->state);
    }
    if (request->job)
        add_job_caveats(request->job, caveats);
}
