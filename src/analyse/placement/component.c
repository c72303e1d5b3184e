/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/component.h"

#include <stdlib.h>

#include "analyse/placement/node_access.h"
#include "util/xalloc.h"

/* What every question looks at. The room, which is far larger, is kept apart. */
struct node_memo {
    const struct feature_match *features;
    struct offer offer;
    bool is_required, is_excluded;
    bool has_room, has_offer;
    bool has_lost_job; /* as in its room */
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
    component->rooms = xcalloc((size_t)members->n, sizeof *component->rooms);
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
        memo->features = constraint_match(&component->constraint, snap->nodes.v[node].features);
    }
    free(excluded.v);
}

static struct needs resolve(const struct component *component)
{
    return needs_resolve(component->job, component->finder->snap, component->partition,
                         component->required.n, component->finder->outlook);
}

static struct largest_node find_largest(const struct component *component)
{
    const struct snapshot *snap = component->finder->snap;
    struct needs needs = resolve(component);
    const struct gres_need *per_job = needs_per_job(&needs);
    struct largest_node largest = { 0 };

    for (int i = 0; i < component->members.n; i++) {
        const struct node *node = &snap->nodes.v[component->members.v[i]];

        largest.cpus = MAX(largest.cpus, node_total(node, RESOURCE_CPU));
        if (per_job)
            largest.gres =
                MAX(largest.gres, room_gres_total(component->finder, node, &per_job->pattern));
    }
    return largest;
}

void component_init(struct component *component, const struct job *job, char *partition,
                    struct room_finder *finder)
{
    struct error not_modelled; /* caveats.c tells of that */

    *component = (struct component){ .job = job, .finder = finder };
    component->partition = partition;
    constraint_parse(&component->constraint, job->request.features, &not_modelled);
    find_members(component);
    match_members(component);
    component->largest = find_largest(component);
    component_resize(component);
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
    free(component->rooms);
}

void component_set_time(struct component *component,
                        const struct node_reservations *reservations_of, int64_t delay_s)
{
    struct effort *effort = component->finder->effort;

    effort->steps += component->finder->snap->reservations.n;
    for (int i = 0; i < component->members.n; i++)
        effort->steps += 1 + reservations_of[component->members.v[i]].n;
    node_access_find(component->access, &component->members, component->finder->snap,
                     reservations_of, &component->needs, delay_s, component->finder->outlook);
}

void component_resize(struct component *component)
{
    component->needs = resolve(component);
    needs_raise_shares(&component->needs, component->largest);
    for (int i = 0; i < component->members.n; i++)
        component->memos[i].has_offer = false;
}

void component_forget_room(struct component *component, int node)
{
    struct node_memo *memo = memo_of(component, node);

    if (!memo)
        return;
    memo->has_room = false;
    memo->has_offer = false;
}

bool component_needs_all_required(const struct component *component)
{
    return component->required.n <= component->needs.extent.max_nodes;
}

static enum cause check_access(const struct component *component, const struct node_memo *memo)
{
    bool takes_no_others = component->required.n >= MAX(component->needs.extent.max_nodes, 1);
    enum cause access;

    if (!memo)
        return CAUSE_PARTITION;
    if (memo->is_excluded || (takes_no_others && !memo->is_required))
        return CAUSE_EXCLUDED;
    access = component->access[memo - component->memos];
    if (access == CAUSE_NONE && !memo->features->is_met)
        return CAUSE_FEATURE;
    return access;
}

/* A feature that is not active takes a reboot, and so an empty node. */
static struct offer make_offer(struct component *component, const struct node *node,
                               const struct room *room)
{
    if (node->active_features && room->has_running_job &&
        !constraint_match(&component->constraint, node->active_features)->is_met)
        return (struct offer){ .cause = CAUSE_FEATURE };
    return offer_of(&component->needs, node, room);
}

static void find_offer(struct component *component, int node, struct node_memo *memo)
{
    const struct node *record = &component->finder->snap->nodes.v[node];
    struct room *room = &component->rooms[memo - component->memos];

    if (!memo->has_room)
        *room = room_find(component->finder, &component->needs, record);
    memo->offer = make_offer(component, record, room);
    memo->has_lost_job = room->has_lost_job;
    memo->has_room = true;
    memo->has_offer = true;
}

struct offer component_offer(struct component *component, int node)
{
    struct node_memo *memo = memo_of(component, node);
    enum cause barrier = check_access(component, memo);

    if (barrier != CAUSE_NONE)
        return (struct offer){ .cause = barrier };
    if (!memo->has_offer)
        find_offer(component, node, memo);
    return memo->offer;
}

struct offer component_offer_if(struct component *component, int node, const enum fate *fates)
{
    struct room_finder *finder = component->finder;
    const struct node *record = &finder->snap->nodes.v[node];
    const enum fate *real_fates = finder->fates;
    enum cause barrier = check_access(component, memo_of(component, node));
    struct room room;

    if (barrier != CAUSE_NONE)
        return (struct offer){ .cause = barrier };
    finder->fates = fates;
    room = room_find(finder, &component->needs, record);
    finder->fates = real_fates;
    return make_offer(component, record, &room);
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
