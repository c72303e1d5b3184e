/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/policy.h"

#include <stdlib.h>

#include "analyse/policy/access.h"
#include "util/text.h"
#include "util/xalloc.h"

static struct job_accounts check_component(struct policy *policy, const struct job_request *request,
                                           int component)
{
    const struct job *job = &request->components.v[component];
    char *partition = job_request_partition_of(request, component, policy->partition);
    struct job_accounts accounts =
        job_accounts_find(policy->snap, request, job, partition, &policy->findings);

    access_check(policy->snap, request, job, partition, &accounts, &policy->findings);
    free(partition);
    return accounts;
}

/* Ordinary users are shown at most the reservations that they may use, and so none of root's. */
static bool may_have_hidden_reservations(const struct snapshot *snap)
{
    if (snap->withheld & PRIVATE_RESERVATIONS)
        return true;
    if (!(snap->cluster.private_data & PRIVATE_RESERVATIONS) || snap->cluster.is_read_by_admin == 1)
        return false;
    for (int i = 0; i < snap->reservations.n; i++) {
        if (text_equal(snap->reservations.v[i].users, "root"))
            return false;
    }
    return true;
}

void policy_note_hidden_records(const struct snapshot *snap, struct notes *unknowns)
{
    if (may_have_hidden_reservations(snap))
        notes_add(unknowns, "Reservations are hidden (PrivateData=reservations). One may "
                            "begin before the job would end.");
    if (snap->cluster.private_data & PRIVATE_PARTITIONS && snap->partitions.n == 0)
        notes_add(unknowns,
                  "Partitions are hidden (PrivateData=partitions), and with them their limits.");
}

struct policy *policy_create(const struct snapshot *snap, const struct job_request *request,
                             const char *partition)
{
    struct policy *policy = xcalloc(1, sizeof *policy);

    policy->snap = snap;
    policy->partition = partition;
    policy->accounts = check_component(policy, request, 0);
    for (int i = 1; i < request->components.n; i++) {
        struct job_accounts accounts = check_component(policy, request, i);

        job_accounts_release(&accounts);
    }
    policy->limits = limits_find(snap, &policy->accounts, &policy->findings);
    policy->counts_use = policy->limits.list.n > 0;
    policy_note_hidden_records(snap, &policy->findings.unknowns);
    policy->request = job_request_copy(request);
    policy_fill_in(policy, policy->request.components.v);
    return policy;
}

void policy_destroy(struct policy *policy)
{
    if (!policy)
        return;
    job_request_release(&policy->request);
    limits_release(&policy->limits);
    job_accounts_release(&policy->accounts);
    findings_release(&policy->findings);
    pool_release(&policy->pool);
    free(policy);
}

static bool admits(const struct snapshot *snap, const struct job_request *request, const char *name)
{
    struct job_request single = job_request_copy(request);
    struct policy *policy;
    bool is_admitted;

    single.components.v[0].partition = name;
    policy = policy_create(snap, &single, name);
    is_admitted = !findings_have(&policy->findings, WAIT_ACCESS);
    policy_destroy(policy);
    job_request_release(&single);
    return is_admitted;
}

static void add_name(struct strbuf *names, const char *name)
{
    strbuf_separate(names, ",");
    strbuf_puts(names, name);
}

void policy_list_partitions(struct strbuf *names, const struct snapshot *snap,
                            const struct job_request *request)
{
    for (int i = 0; i < snap->partitions.n; i++) {
        if (admits(snap, request, snap->partitions.v[i].name))
            add_name(names, snap->partitions.v[i].name);
    }
    if (names->len > 0)
        return;
    for (int i = 0; i < snap->partitions.n; i++)
        add_name(names, snap->partitions.v[i].name);
}

void policy_fill_in(const struct policy *policy, struct job *job)
{
    const struct partition *partition =
        snapshot_lookup(policy->snap, KIND_PARTITION, policy->partition);
    bool has_time = job->id || job->limit_s > 0 || (partition && partition->default_time_s > 0);

    job->account = policy->accounts.account;
    job->qos = policy->accounts.qos_name;
    if (!has_time && limits_max_time_s(&policy->limits) > 0)
        job->limit_s = limits_max_time_s(&policy->limits);
}

void policy_cap_nodes(const struct policy *policy, struct job *job)
{
    const struct partition *partition =
        snapshot_lookup(policy->snap, KIND_PARTITION, policy->partition);
    int64_t most = limits_max_nodes(&policy->limits);
    struct request *request = &job->request;

    if (request->max_nodes <= 0 && partition && partition->max_nodes != NONE &&
        most >= partition->max_nodes)
        return;
    if (most >= MAX(request->min_nodes, 1) &&
        (request->max_nodes <= 0 || most < request->max_nodes))
        request->max_nodes = most;
}

enum pick_result policy_place(struct policy *policy, struct placer *placer, struct demand *demand)
{
    struct placement placement = { 0 };
    enum pick_result result = placer_start(placer, &placement);

    if (result == PICK_FOUND) {
        *demand = (struct demand){ placer, .node_count = placement.nodes.n };
        if (policy->counts_use)
            demand->use = tres_use_of_placed(&policy->pool, placer, &placement);
    }
    placement_release(&placement);
    return result;
}
