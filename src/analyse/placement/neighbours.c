/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/neighbours.h"

#include "util/text.h"

struct visit {
    struct avail_finder *finder;
    const struct snapshot *snap;
    const struct resolved_request *resolved;
    const struct node *node;
    bool has_hidden_jobs;
};

static bool is_barred_at_worst(const struct visit *visit, enum unknown unknown)
{
    return !assume_best(visit->finder->assumption, unknown);
}

static const struct partition *partition_of(const struct visit *visit, const struct job *job)
{
    return snapshot_lookup(visit->snap, KIND_PARTITION, job->partition);
}

/* A job that gang scheduling has suspended keeps its place on the node. */
static bool keeps_place(const struct visit *visit, int job)
{
    if (timeline_freed(visit->finder->timeline, job, visit->finder->time_s) == FREED_ALL)
        return false;
    return visit->snap->jobs.v[job].state.phase != JOB_PAUSED || visit->resolved->is_gang_scheduled;
}

/* --- Owners and labels */

/* Slurm rules out the nodes of other users and labels before it looks for victims. It takes back
 * only the nodes of a victim that has whole nodes. */
static bool claims_node(const struct visit *visit, int index)
{
    const struct job *job = &visit->snap->jobs.v[index];
    const struct job_span *span = &visit->finder->timeline->jobs[index];

    if (visit->finder->time_s >= span->end_s)
        return false;
    if (span->freed_early == FREED_NOTHING)
        return true;
    return !job->state.is_completing && !(job->request.options & REQUEST_EXCLUSIVE);
}

/* A job that is yet to be submitted may have no owner. */
static bool is_of_other_user(const struct visit *visit, const char *owner)
{
    if (!owner || !visit->resolved->job->owner)
        return is_barred_at_worst(visit, UNKNOWN_OWNER);
    return !text_equal(visit->resolved->job->owner, owner);
}

static bool keeps_users_apart(const struct visit *visit, const struct job *other)
{
    const struct partition *theirs;

    if ((visit->resolved->sharing | other->request.options) & REQUEST_EXCLUSIVE_USER)
        return true;
    theirs = partition_of(visit, other);
    return theirs && theirs->flags & PARTITION_EXCLUSIVE_USER;
}

/* For a node that has jobs. A job that goes by its label joins only jobs of that label, and no
 * other job joins those. */
static bool is_of_other_label(const struct visit *visit, int64_t options_of_jobs)
{
    const struct mcs_terms *mcs = &visit->resolved->mcs;
    const char *label = visit->node->mcs_label;

    if (!mcs->are_labels_shown)
        return (visit->resolved->sharing | options_of_jobs) & REQUEST_EXCLUSIVE_MCS &&
               is_barred_at_worst(visit, UNKNOWN_OWNER);
    if (label && (!mcs->may_go_by_label || (mcs->label && !text_equal(mcs->label, label))))
        return true;
    if (!label && !mcs->may_go_by_label)
        return false;
    return mcs->is_certain ? !label : is_barred_at_worst(visit, UNKNOWN_OWNER);
}

static bool is_kept_for_others(const struct visit *visit)
{
    const struct node *node = visit->node;
    bool has_jobs = visit->has_hidden_jobs;
    int64_t options_of_jobs = 0;

    for (int i = 0; i < node->allocations.n; i++) {
        const struct job *job = &visit->snap->jobs.v[node->allocations.v[i].job];

        if (!claims_node(visit, node->allocations.v[i].job))
            continue;
        if (keeps_users_apart(visit, job) && is_of_other_user(visit, job->owner))
            return true;
        has_jobs = true;
        options_of_jobs |= job->request.options;
    }
    if (visit->has_hidden_jobs &&
        (node->owner || visit->resolved->sharing & REQUEST_EXCLUSIVE_USER) &&
        is_of_other_user(visit, node->owner))
        return true;
    return has_jobs && is_of_other_label(visit, options_of_jobs);
}

/* --- OverSubscribe */

/* A job that may share CPUs joins no job that may not. And a job that may not share CPUs joins no
 * job of another partition that has several rows; from 23.11, only if some job there may share. */
static bool do_modes_clash(const struct visit *visit, const struct partition *theirs,
                           bool do_they_share)
{
    const struct resolved_request *resolved = visit->resolved;

    if (resolved->may_share_cpus)
        return !do_they_share;
    if (theirs == resolved->partition || partition_rows(theirs) < 2)
        return false;
    return do_they_share || !snapshot_may_be_since(visit->snap, "23.11");
}

static bool may_hidden_modes_clash(const struct visit *visit)
{
    for (int i = 0; i < visit->snap->partitions.n; i++) {
        const struct partition *theirs = &visit->snap->partitions.v[i];

        if (text_in_list(visit->node->partitions, ',', theirs->name) &&
            (do_modes_clash(visit, theirs, partition_shares_cpus(theirs, 0)) ||
             do_modes_clash(visit, theirs, partition_shares_cpus(theirs, REQUEST_OVERSUBSCRIBE))))
            return true;
    }
    return false;
}

static bool has_jobs_of_other_mode(const struct visit *visit)
{
    const struct allocations *allocations = &visit->node->allocations;

    if (!visit->resolved->do_any_jobs_share_cpus)
        return false;
    for (int i = 0; i < allocations->n; i++) {
        const struct job *job = &visit->snap->jobs.v[allocations->v[i].job];
        const struct partition *theirs = partition_of(visit, job);

        if (keeps_place(visit, allocations->v[i].job) &&
            do_modes_clash(visit, theirs, partition_shares_cpus(theirs, job->request.options)))
            return true;
    }
    return visit->has_hidden_jobs && may_hidden_modes_clash(visit) &&
           is_barred_at_worst(visit, UNKNOWN_SHARED_CPUS);
}

/* --- --exclusive=topo */

static bool is_block_taken(const struct visit *visit)
{
    bool takes_whole_blocks = visit->resolved->sharing & REQUEST_EXCLUSIVE_TOPO;
    int node = (int)(visit->node - visit->snap->nodes.v);
    const struct block_use *block = timeline_block_of(visit->finder->timeline, node);
    const struct ints *jobs;

    if (!block || visit->finder->time_s == WHEN_IDLE)
        return false;
    if (block->is_taken_by_hidden_job || (takes_whole_blocks && block->has_hidden_jobs))
        return true;
    jobs = takes_whole_blocks ? &block->jobs : &block->exclusive_jobs;
    for (int i = 0; i < jobs->n; i++) {
        visit->finder->effort->steps++;
        if (keeps_place(visit, jobs->v[i]))
            return true;
    }
    return false;
}

enum cause neighbours_bar_job(struct avail_finder *finder, const struct resolved_request *resolved,
                              const struct node *node)
{
    struct visit visit = { finder, finder->snap, resolved, node,
                           .has_hidden_jobs =
                               finder->time_s != WHEN_IDLE && node_has_hidden_jobs(node) };

    if (is_block_taken(&visit))
        return CAUSE_BLOCK;
    if (is_kept_for_others(&visit))
        return CAUSE_SHARING;
    return has_jobs_of_other_mode(&visit) ? CAUSE_OVERSUBSCRIPTION : CAUSE_NONE;
}
