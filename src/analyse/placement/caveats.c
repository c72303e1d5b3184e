/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/caveats.h"

#include "analyse/placement/preempt_rules.h"
#include "util/text.h"

static void note_hidden_jobs(struct notes *caveats, const struct snapshot *snap)
{
    int node_count = 0;

    for (int i = 0; i < snap->nodes.n; i++) {
        if (resources_at_least(snap->nodes.v[i].hidden, RESOURCE_CPU) > 0)
            node_count++;
    }
    if (node_count > 0)
        notes_add(caveats, "Incomplete: hidden jobs are on %d node%s, left out here.", node_count,
                  text_plural(node_count));
    else if (snap->cluster.private_data)
        notes_add(caveats, "Incomplete, unless you are an operator: PrivateData keeps other "
                           "users' jobs hidden.");
}

static void note_missing_records(struct notes *caveats, const char *what)
{
    notes_add(caveats, "Incomplete: the input has no %s, so no job counts as preemptable.", what);
}

static void note_preemption(struct notes *caveats, const struct snapshot *snap)
{
    enum preempt_type type = preempt_rules_type(snap);

    if (type == PREEMPT_OFF)
        notes_add(caveats, "Preemption is off on this cluster, so only idle nodes count.");
    else if (type == PREEMPT_BY_QOS && snap->qos.n == 0)
        note_missing_records(caveats, "QOS");
    else if (type == PREEMPT_BY_PARTITION && snap->partitions.n == 0)
        note_missing_records(caveats, "partitions");
}

static void note_partition_states(struct notes *caveats, const struct snapshot *snap,
                                  const struct job_request *request)
{
    for (int i = 0; i < snap->partitions.n; i++) {
        const struct partition *partition = &snap->partitions.v[i];

        if (!text_in_list(request->partitions, ',', partition->name))
            continue;
        if (partition->state && !text_equal(partition->state, "UP"))
            notes_add(caveats, "Partition %s is %s.", partition->name, partition->state);
    }
}

static void note_constraint(struct notes *caveats, const char *what, const char *value)
{
    if (value)
        notes_add(caveats, "Incomplete: the job's constraint of %s (%.80s) is not modelled.", what,
                  value);
}

static void note_job(struct notes *caveats, const struct job *job)
{
    note_constraint(caveats, "features", job->request.features);
    note_constraint(caveats, "licenses", job->request.licenses);
    note_constraint(caveats, "required nodes", job->request.required);
    note_constraint(caveats, "reservation", job->reservation);
    if (job->het_id)
        notes_add(caveats, "Incomplete: only component %s of the job is placed.", job->label);
    if (job->reason && !text_in_list("Resources Priority", ' ', job->reason))
        notes_add(caveats, "The job also waits for another reason: %.80s.", job->reason);
}

void caveats_collect(struct notes *caveats, const struct snapshot *snap,
                     const struct job_request *request)
{
    note_hidden_jobs(caveats, snap);
    note_preemption(caveats, snap);
    note_partition_states(caveats, snap, request);
    if (request->job)
        note_job(caveats, request->job);
}
