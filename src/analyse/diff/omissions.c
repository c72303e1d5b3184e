/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The signs that a snapshot has only left a record out. */
#include "analyse/diff/comparison.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

#define STILL_IN_USE "its nodes are in use by a job that is not shown"
#define STILL_NAMED "other records name it"
#define MAYBE_PRIVATE "PrivateData may hide it"
#define MAYBE_CUT "the listing may be incomplete"

struct omissions {
    const struct snapshot *snap, *other;
    bool lists_nodes;
    const char *why_associations_lack; /* NULL if snap has all associations */
    /* other lists partitions and snap does not; the manual saves partitions behind the jobs */
    bool lacks_partitions;
    bool has_hidden_use;     /* CPUs or memory are in use by no job that is shown */
    bool lacks_running_job;  /* a job runs only in other, and its nodes have hidden use in snap */
    bool lacks_job_in_range; /* the id of such a job lies between ids that snap has */
    bool has_one_owner;      /* all jobs of both snapshots have the same owner */
    struct strtab owners;    /* of the jobs that are shown */

    /* The names that snap's records of other kinds mention. */
    struct strtab hosts, partitions, reservations;
};

static bool has_private_jobs(const struct snapshot *snap)
{
    return (snap->cluster.private_data & PRIVATE_JOBS) && snap->cluster.all_jobs_are_shown != 1;
}

/* Memory may be all that a suspended job leaves to be seen. */
static bool has_hidden_memory(const struct node *node)
{
    return resources_at_least(node->hidden, RESOURCE_MEMORY) > 0;
}

/* Whether the key sorts before all of the snapshot's records of a kind, or behind all. */
static bool is_before_all(const struct snapshot *snap, enum kind kind, const char *key)
{
    return snapshot_count(snap, kind) == 0 ||
           natsort_compare(key, record_key(snapshot_record(snap, kind, 0))) < 0;
}

static bool is_behind_all(const struct snapshot *snap, enum kind kind, const char *key)
{
    int count = snapshot_count(snap, kind);

    return count == 0 ||
           natsort_compare(key, record_key(snapshot_record(snap, kind, count - 1))) > 0;
}

/* What the nodes of snap tell of a job that runs in the other snapshot. */
enum trace {
    TRACE_NONE,   /* the job's nodes are idle */
    TRACE_SHARED, /* the nodes run other jobs, with which the job could share CPUs */
    TRACE_UNTOLD, /* the nodes are not listed, or do not tell their use */
    TRACE_FOUND   /* some of the nodes have use that no job explains */
};

static enum trace trace_on(const struct node *node)
{
    if (node && node_has_hidden_jobs(node))
        return TRACE_FOUND;
    if (!node || node_is_bare(node) || (node->unknown_use & KIND_BIT(RESOURCE_CPU)))
        return TRACE_UNTOLD;
    return node->allocations.n > 0 ? TRACE_SHARED : TRACE_NONE;
}

static enum trace trace_of(const struct omissions *omissions, const struct job *job)
{
    enum trace trace = job->allocations.n > 0 ? TRACE_NONE : TRACE_UNTOLD;

    for (int i = 0; i < job->allocations.n; i++) {
        const char *host = omissions->other->nodes.v[job->allocations.v[i].node].name;
        enum trace on_node = trace_on(snapshot_lookup(omissions->snap, KIND_NODE, host));

        trace = MAX(trace, on_node);
    }
    return trace;
}

/* Whether the job was submitted only after snap was taken. */
static bool is_younger(const struct snapshot *snap, const struct job *job)
{
    if (moment_is_known(snap->cluster.time) && moment_is_known(job->submit_time))
        return moment_minus(job->submit_time, snap->cluster.time) > 0;
    return snap->cluster.next_job_id > 0 && text_number(job->id) >= snap->cluster.next_job_id;
}

/* A snapshot does not say who took it. A user who sees one job of an owner sees all jobs of that
 * owner. A user who sees several owners, and a job for every CPU in use, is an operator. */
static bool may_be_private(const struct omissions *omissions, const struct job *job)
{
    if (!has_private_jobs(omissions->snap))
        return false;
    if (job->owner && strtab_find(&omissions->owners, job->owner) >= 0)
        return false;
    return omissions->has_hidden_use || omissions->owners.strings.n < 2;
}

/* Whether both snapshots are what one user sees, and snap is more than "scontrol show job ID". */
static bool is_view_of_one_user(const struct omissions *omissions)
{
    if (!has_private_jobs(omissions->snap) || omissions->lacks_partitions)
        return false;
    return omissions->snap->jobs.n > 1 && omissions->has_one_owner;
}

/* scontrol lists jobs by rising ids, so a listing that is cut lacks the last jobs, or the first.
 * Use that no job explains is only a weak sign: a job may have started between two calls. */
static bool may_be_cut_off(const struct omissions *omissions, const struct job *job)
{
    if (is_behind_all(omissions->snap, KIND_JOB, job->id))
        return omissions->has_hidden_use || omissions->lacks_partitions || !omissions->lists_nodes;
    if (is_before_all(omissions->snap, KIND_JOB, job->id))
        return omissions->lacks_running_job;
    return omissions->lacks_job_in_range;
}

static const char *explain_job(const struct omissions *omissions, const struct job *job)
{
    enum trace trace = job->state.phase == JOB_ACTIVE ? trace_of(omissions, job) : TRACE_UNTOLD;

    if (omissions->snap->cluster.all_jobs_are_shown == 1 || is_younger(omissions->snap, job))
        return NULL;
    if (job->state.phase == JOB_ENDED || trace == TRACE_NONE)
        return NULL;
    if (may_be_private(omissions, job))
        return trace == TRACE_SHARED ? NULL : MAYBE_PRIVATE;
    if (is_view_of_one_user(omissions)) /* the hidden use is that of the other users */
        return NULL;
    if (trace == TRACE_FOUND)
        return STILL_IN_USE;
    return may_be_cut_off(omissions, job) ? MAYBE_CUT : NULL;
}

static const char *explain_node(const struct omissions *omissions, const struct node *node)
{
    if (strtab_find(&omissions->hosts, node->name) >= 0)
        return STILL_NAMED;
    if (omissions->lacks_partitions && omissions->lists_nodes &&
        is_behind_all(omissions->snap, KIND_NODE, node->name))
        return MAYBE_CUT;
    return NULL;
}

static const char *explain_reservation(const struct omissions *omissions,
                                       const struct reservation *reservation)
{
    const struct cluster *cluster = &omissions->snap->cluster;
    bool is_operator = (cluster->private_data & PRIVATE_JOBS) && cluster->all_jobs_are_shown == 1;
    bool is_over = moment_is_known(cluster->time) && moment_is_known(reservation->end_time) &&
                   moment_minus(cluster->time, reservation->end_time) > 0;

    if (strtab_find(&omissions->reservations, reservation->name) >= 0)
        return STILL_NAMED;
    if (!(cluster->private_data & PRIVATE_RESERVATIONS) || is_operator || is_over)
        return NULL;
    return MAYBE_PRIVATE;
}

/* NULL if the snapshot lacks the account that has no parent. */
static const char *root_account(const struct snapshot *snap)
{
    for (int i = 0; i < snap->associations.n; i++) {
        if (!snap->associations.v[i].user && !snap->associations.v[i].parent)
            return snap->associations.v[i].account;
    }
    return NULL;
}

/* Every cluster has the account root, with the user root in it. A listing of some accounts or users
 * lacks one of the two, and so does what a user sees under PrivateData=usage. */
static const char *explain_associations(const struct snapshot *snap)
{
    const char *root = root_account(snap);

    for (int i = 0; root && i < snap->associations.n; i++) {
        if (snap->associations.v[i].user && text_equal(snap->associations.v[i].account, root))
            return NULL;
    }
    return snap->cluster.private_data & PRIVATE_USAGE ? MAYBE_PRIVATE : MAYBE_CUT;
}

const char *omissions_explain(const struct omissions *omissions, enum kind kind, const void *record)
{
    const char *key = record_key(record);

    switch (kind) {
    case KIND_JOB:
        return explain_job(omissions, record);
    case KIND_NODE:
        return explain_node(omissions, record);
    case KIND_PARTITION:
        return strtab_find(&omissions->partitions, key) >= 0 ? STILL_NAMED : NULL;
    case KIND_RESERVATION:
        return explain_reservation(omissions, record);
    case KIND_ASSOCIATION:
        return omissions->why_associations_lack;
    default:
        return NULL;
    }
}

bool omissions_touch_node(const struct omissions *omissions, const struct node *node)
{
    for (int i = 0; i < node->allocations.n; i++) {
        const struct job *job = &omissions->other->jobs.v[node->allocations.v[i].job];

        if (snapshot_find(omissions->snap, KIND_JOB, job->id) < 0 && explain_job(omissions, job))
            return true;
    }
    return false;
}

bool omissions_lists_nodes(const struct omissions *omissions)
{
    return omissions->lists_nodes;
}

bool omissions_lists_switches(const struct omissions *omissions)
{
    int64_t lacked = omissions->other->cluster.listings & ~omissions->snap->cluster.listings;

    if (omissions->snap->network.switches.n > 0)
        return true;
    return !(lacked & (LISTING_CONFIG | LISTING_JOBS | LISTING_PARTITIONS));
}

/* Note the hosts of a list that the other snapshot has as nodes. */
static void note_hosts(struct omissions *omissions, const char *list)
{
    struct hostlist_walk walk;

    hostlist_begin(&walk, list);
    for (const char *host = hostlist_next(&walk); host; host = hostlist_next(&walk)) {
        if (snapshot_find(omissions->other, KIND_NODE, host) >= 0)
            strtab_add(&omissions->hosts, host);
    }
}

static bool lacks_a_node(const struct snapshot *snap, const struct snapshot *other)
{
    for (int i = 0; i < other->nodes.n; i++) {
        if (snapshot_find(snap, KIND_NODE, other->nodes.v[i].name) < 0)
            return true;
    }
    return false;
}

/* A topology.conf may still name a node that is gone, so the topology counts only if there are no
 * partitions. */
static void note_named_hosts(struct omissions *omissions)
{
    const struct snapshot *snap = omissions->snap;
    int64_t room = MAX_MENTIONS; /* no limit bounds the sum of the partitions' lists */
    struct error cannot_happen;

    for (int i = 0; i < snap->partitions.n && room > 0; i++) {
        note_hosts(omissions, snap->partitions.v[i].nodelist);
        room -= hostlist_count(snap->partitions.v[i].nodelist, &cannot_happen);
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        if (job_is_on_nodes(&snap->jobs.v[i]))
            note_hosts(omissions, snap->jobs.v[i].nodelist);
    }
    for (int i = 0; i < snap->stray_hosts->n && snap->partitions.n == 0; i++)
        strtab_add(&omissions->hosts, snap->stray_hosts->v[i]);
}

static void survey_nodes(struct omissions *omissions)
{
    for (int i = 0; i < omissions->snap->nodes.n; i++) {
        const struct node *node = &omissions->snap->nodes.v[i];

        omissions->lists_nodes |= !node_is_bare(node);
        omissions->has_hidden_use |= node_has_hidden_jobs(node) || has_hidden_memory(node);
        strtab_add_items(&omissions->partitions, node->partitions);
    }
}

static void survey_jobs(struct omissions *omissions)
{
    const struct snapshot *snap = omissions->snap, *other = omissions->other;

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        if (job->owner)
            strtab_add(&omissions->owners, job->owner);
        if (job->reservation && job_is_on_nodes(job))
            strtab_add(&omissions->reservations, job->reservation);
    }
    omissions->has_one_owner = omissions->owners.strings.n == 1;
    for (int i = 0; i < other->jobs.n && omissions->has_one_owner; i++)
        omissions->has_one_owner =
            text_equal(other->jobs.v[i].owner, omissions->owners.strings.v[0]);
}

static void trace_running_jobs(struct omissions *omissions)
{
    const struct snapshot *snap = omissions->snap, *other = omissions->other;

    for (int i = 0; i < other->jobs.n; i++) {
        const struct job *job = &other->jobs.v[i];

        if (job->state.phase != JOB_ACTIVE || snapshot_find(snap, KIND_JOB, job->id) >= 0)
            continue;
        if (is_younger(snap, job) || trace_of(omissions, job) != TRACE_FOUND)
            continue;
        omissions->lacks_running_job = true;
        if (!is_before_all(snap, KIND_JOB, job->id) && !is_behind_all(snap, KIND_JOB, job->id))
            omissions->lacks_job_in_range = true;
    }
}

struct omissions *omissions_create(const struct snapshot *snap, const struct snapshot *other)
{
    struct omissions *omissions = xcalloc(1, sizeof *omissions);

    omissions->snap = snap;
    omissions->other = other;
    omissions->lacks_partitions =
        snapshot_lists(other, KIND_PARTITION) && !snapshot_lists(snap, KIND_PARTITION);
    omissions->why_associations_lack = explain_associations(snap);
    survey_nodes(omissions);
    survey_jobs(omissions);
    if (omissions->has_hidden_use)
        trace_running_jobs(omissions);
    if (lacks_a_node(snap, other))
        note_named_hosts(omissions);
    return omissions;
}

void omissions_destroy(struct omissions *omissions)
{
    strtab_release(&omissions->owners);
    strtab_release(&omissions->hosts);
    strtab_release(&omissions->partitions);
    strtab_release(&omissions->reservations);
    free(omissions);
}
