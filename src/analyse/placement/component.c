/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/component.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/placement/neighbours.h"
#include "analyse/placement/node_access.h"
#include "util/hostlist.h"
#include "util/xalloc.h"

/* What every question looks at. The node's struct node_avail is far larger, and is kept apart. */
struct node_memo {
    const struct feature_match *features;
    struct node_fit node_fit;
    bool is_required, is_excluded;
    bool has_avail, has_fit;
    bool has_lost_job; /* copied from the node's struct node_avail */
};

/* NULL for a node outside the partition. */
static struct node_memo *memo_of(const struct component *component, int node)
{
    int number = component->member_number[node];

    return number > 0 ? &component->memos[number - 1] : NULL;
}

static void find_members(struct component *component)
{
    const struct snapshot *snap = component->finder->snap;
    struct ints *members = &component->members;

    snapshot_partition_nodes(snap, component->partition, members);
    component->member_number = xcalloc((size_t)snap->nodes.n, sizeof *component->member_number);
    component->access = xcalloc((size_t)members->n, sizeof *component->access);
    component->memos = xcalloc((size_t)members->n, sizeof *component->memos);
    component->avails = xcalloc((size_t)members->n, sizeof *component->avails);
    for (int i = 0; i < members->n; i++)
        component->member_number[members->v[i]] = i + 1;
}

/* What --nodelist, --exclude and --constraint say of each member. */
static void match_members(struct component *component)
{
    const struct snapshot *snap = component->finder->snap;
    const struct request *request = &component->job->request;
    struct ints excluded = { 0 };

    snapshot_find_hosts(snap, request->required, &component->required, NULL);
    snapshot_find_hosts(snap, request->excluded, &excluded, NULL);
    ints_sort_unique(&component->required);
    ints_sort(&excluded);
    for (int i = 0; i < component->members.n; i++) {
        int node = component->members.v[i];
        struct node_memo *memo = &component->memos[i];

        memo->is_required = ints_sorted_contain(&component->required, node);
        memo->is_excluded = ints_sorted_contain(&excluded, node);
        component->has_restricted_cores |= snap->nodes.v[node].restricted_cores != NULL;
        memo->features = constraint_match(&component->constraint, snap->nodes.v[node].features);
    }
    free(excluded.v);
}

static struct resolved_request resolve(const struct component *component)
{
    struct submitted_to to = { component->partition, component->partition_list };

    return request_resolve(component->job, component->finder->snap, to, component->required.n,
                           component->finder->assumption);
}

static struct largest_node find_largest(const struct component *component)
{
    const struct snapshot *snap = component->finder->snap;
    struct resolved_request resolved = resolve(component);
    const struct gres_need *per_job = resolved_per_job_gres(&resolved);
    struct largest_node largest = { 0 };

    for (int i = 0; i < component->members.n; i++) {
        const struct node *node = &snap->nodes.v[component->members.v[i]];

        largest.cpus = MAX(largest.cpus, node_total(node, RESOURCE_CPU));
        if (per_job)
            largest.gres = MAX(largest.gres,
                               node_avail_gres_total(component->finder, node, &per_job->pattern));
    }
    return largest;
}

/* Slurm tries a job with the features of --prefer, and then with those of --constraint. Where this
 * leaves the constraint empty, unmodelled.c tells that the features are not modelled. */
static void parse_features(struct component *component)
{
    const struct request *request = &component->job->request;
    struct error not_modelled;
    char *either;

    if (!request->features || !request->preferred) {
        constraint_parse(&component->constraint, request->features, &not_modelled);
        return;
    }
    either = xasprintf("[(%s)|(%s)]", request->preferred, request->features);
    if (!strpbrk(either + 1, "[*"))
        constraint_parse(&component->constraint, either, &not_modelled);
    free(either);
}

void component_init(struct component *component, const struct job_request *request, int index,
                    const char *partition, struct avail_finder *finder)
{
    const struct job *job = &request->components.v[index];

    *component = (struct component){ .job = job, .finder = finder };
    component->partition = job_request_partition_of(request, index, partition);
    component->partition_list =
        request->is_for_each_partition ? component->partition : job->partition;
    parse_features(component);
    find_members(component);
    match_members(component);
    component->largest = find_largest(component);
    component_resize(component);
    if (component->resolved.rows > 1)
        component->has_empty_row =
            node_cpus_leave_empty_row(finder, &component->resolved, &component->members);
    component->resolved.has_empty_row = component->has_empty_row;
}

void component_release(struct component *component)
{
    constraint_release(&component->constraint);
    free(component->required.v);
    free(component->partition);
    free(component->members.v);
    free(component->member_number);
    free(component->access);
    free(component->memos);
    free(component->avails);
}

void component_set_time(struct component *component, int64_t delay_s)
{
    const struct timeline *timeline = component->finder->timeline;
    struct effort *effort = component->finder->effort;

    effort->steps += component->finder->snap->reservations.n;
    for (int i = 0; i < component->members.n; i++) {
        int node = component->members.v[i];

        effort->steps += 1 + timeline->reservations_of[node].n + timeline->plans_of[node].n;
    }
    node_access_find(component->access, &component->members, timeline, &component->resolved,
                     delay_s, component->finder->assumption);
}

void component_resize(struct component *component)
{
    struct resolved_request *resolved = &component->resolved;
    bool do_cpus_follow_size;

    *resolved = resolve(component);
    resolved_raise_per_node(resolved, component->largest);
    resolved->has_empty_row = component->has_empty_row;
    do_cpus_follow_size =
        resolved->rows > 1 || resolved->heeds_sockets || component->has_restricted_cores;
    for (int i = 0; i < component->members.n; i++) {
        component->memos[i].has_fit = false;
        component->memos[i].has_avail &= !do_cpus_follow_size;
    }
}

void component_forget_avail(struct component *component, int node)
{
    struct node_memo *memo = memo_of(component, node);

    if (!memo)
        return;
    memo->has_avail = false;
    memo->has_fit = false;
}

bool component_needs_all_required(const struct component *component)
{
    return component->required.n <= component->resolved.size.max_nodes;
}

static enum cause check_access(const struct component *component, const struct node_memo *memo)
{
    bool takes_no_others = component->required.n >= MAX(component->resolved.size.max_nodes, 1);
    enum cause access;

    if (!memo)
        return CAUSE_PARTITION;
    if (memo->is_excluded || (takes_no_others && !memo->is_required))
        return CAUSE_EXCLUDED;
    access = component->access[memo - component->memos];
    if (access != CAUSE_NONE && access != CAUSE_PLANNED)
        return access;
    return memo->features->is_met ? CAUSE_NONE : CAUSE_FEATURE;
}

/* A plan is the cause only where the node could otherwise take a part of the job. */
static struct node_fit heed_plans(const struct component *component, const struct node_memo *memo,
                                  struct node_fit node_fit)
{
    if (node_fit.cause == CAUSE_NONE && component->access[memo - component->memos] == CAUSE_PLANNED)
        return (struct node_fit){ .cause = CAUSE_PLANNED };
    return node_fit;
}

/* At best the job can use all threads of the node, and at worst not the node at all. */
static struct node_fit fit_doubtful_threads(struct component *component, const struct node *node,
                                            const struct node_avail *avail)
{
    struct resolved_request with_all_threads = component->resolved;
    struct node_fit at_best;

    with_all_threads.threads_per_core = 0;
    with_all_threads.tasks_per_core = 0;
    at_best = node_fit_of(&with_all_threads, node, avail);
    if (at_best.cause == CAUSE_MEMORY) /* fewer threads need less memory */
        at_best = node_fit_of(&component->resolved, node, avail);
    if (at_best.cause != CAUSE_NONE || assume_best(component->finder->assumption, UNKNOWN_THREADS))
        return at_best;
    return (struct node_fit){ .cause = CAUSE_UNMODELLED };
}

/* A feature that is not active needs a reboot, and so an empty node. */
static struct node_fit make_node_fit(struct component *component, const struct node *node,
                                     const struct node_avail *avail)
{
    if (node->active_features && avail->has_running_job &&
        !constraint_match(&component->constraint, node->active_features)->is_met)
        return (struct node_fit){ .cause = CAUSE_FEATURE };
    if (component->resolved.has_doubtful_threads && node_threads_per_core(node) > 1)
        return fit_doubtful_threads(component, node, avail);
    return node_fit_of(&component->resolved, node, avail);
}

static void find_node_fit(struct component *component, int node, struct node_memo *memo)
{
    const struct node *record = &component->finder->snap->nodes.v[node];
    struct node_avail *avail = &component->avails[memo - component->memos];

    if (!memo->has_avail)
        *avail = node_avail_find(component->finder, &component->resolved, record);
    memo->node_fit = make_node_fit(component, record, avail);
    memo->has_lost_job = avail->has_lost_job;
    memo->has_avail = true;
    memo->has_fit = true;
}

struct node_fit component_node_fit(struct component *component, int node)
{
    struct node_memo *memo = memo_of(component, node);
    enum cause barrier = check_access(component, memo);

    if (barrier != CAUSE_NONE)
        return (struct node_fit){ .cause = barrier };
    if (!memo->has_fit)
        find_node_fit(component, node, memo);
    return heed_plans(component, memo, memo->node_fit);
}

bool component_is_kept_from(const struct component *component, int node)
{
    int number = component->member_number[node];

    return number == 0 || component->access[number - 1] != CAUSE_NONE;
}

struct node_fit component_try_node(struct component *component, int node, int64_t time_s)
{
    struct avail_finder *finder = component->finder;
    const struct node *record = &finder->snap->nodes.v[node];
    int64_t own_time_s = finder->time_s;
    enum cause barrier = check_access(component, memo_of(component, node));
    struct node_avail avail;

    if (barrier != CAUSE_NONE)
        return (struct node_fit){ .cause = barrier };
    finder->time_s = time_s;
    avail = node_avail_find(finder, &component->resolved, record);
    finder->time_s = own_time_s;
    return make_node_fit(component, record, &avail);
}

bool component_has_hidden_nodes(const struct component *component)
{
    const struct partition *partition = component->resolved.partition;
    struct error malformed;

    return partition &&
           component->finder->snap->cluster.scheduling.flags & SCHEDULING_HIDES_CLOUD_NODES &&
           hostlist_count(partition->nodelist, &malformed) > component->members.n;
}

bool component_has_member(const struct component *component, int node)
{
    return component->member_number[node] > 0;
}

bool component_requires(const struct component *component, int node)
{
    return component_has_member(component, node) && memo_of(component, node)->is_required;
}

const struct feature_match *component_features_of(const struct component *component, int node)
{
    return memo_of(component, node)->features;
}

bool component_node_has_lost_job(const struct component *component, int node)
{
    return memo_of(component, node)->has_lost_job;
}
