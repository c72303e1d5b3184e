/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/preempt/preempt_caveats.h"

#include "analyse/placement/limits.h"
#include "analyse/preempt/preempt_rules.h"
#include "util/text.h"

static void add_hidden_jobs(struct notes *caveats, const struct snapshot *snap)
{
    int node_count = 0;

    for (int i = 0; i < snap->nodes.n; i++) {
        if (resources_at_least(snap->nodes.v[i].hidden, RESOURCE_CPU) > 0)
            node_count++;
    }
    if (node_count > 0)
        notes_add(caveats, "Incomplete: hidden jobs are on %d node%s, left out here.", node_count,
                  text_plural(node_count));
    else if (snap->cluster.private_data & PRIVATE_JOBS)
        notes_add(caveats, "Incomplete, unless you are an operator: PrivateData keeps other "
                           "users' jobs hidden.");
}

static void add_missing_records(struct notes *caveats, const char *what)
{
    notes_add(caveats, "Incomplete: the input has no %s, so no job counts as preemptable.", what);
}

static void add_preempt_type(struct notes *caveats, const struct snapshot *snap)
{
    enum preempt_type type = preempt_rules_type(snap);

    if (type == PREEMPT_OFF)
        notes_add(caveats, "Preemption is off on this cluster, so only idle nodes count.");
    else if (type == PREEMPT_BY_QOS && snap->qos.n == 0)
        add_missing_records(caveats, "QOS");
    else if (type == PREEMPT_BY_PARTITION && snap->partitions.n == 0)
        add_missing_records(caveats, "partitions");
}

static void add_partition_states(struct notes *caveats, const struct snapshot *snap,
                                 const char *names)
{
    for (int i = 0; i < snap->partitions.n; i++) {
        const struct partition *partition = &snap->partitions.v[i];

        if (text_in_list(names, ',', partition->name) && !limits_partition_is_up(partition))
            notes_add(caveats, "Partition %s is %s.", partition->name, partition->state);
    }
}

void preempt_caveats_add(struct notes *caveats, const struct snapshot *snap,
                         const struct job_request *request)
{
    const char *reason = request->waiting ? request->waiting->reason : NULL;

    add_hidden_jobs(caveats, snap);
    add_preempt_type(caveats, snap);
    add_partition_states(caveats, snap, request->components.v[0].partition);
    if (reason && !text_in_list("Resources Priority", ' ', reason))
        notes_add(caveats, "The job also waits for another reason: %.80s.", reason);
}
