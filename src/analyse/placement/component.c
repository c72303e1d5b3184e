/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/component.h"

#include <stdlib.h>

#include "analyse/placement/node_access.h"
#include "util/xalloc.h"

struct node_memo {
    struct room room;
    struct offer offer;
    bool has_room, has_offer;
};

static void find_required(struct component *component)
{
    const struct snapshot *snap = component->finder->snap;

    snapshot_find_hosts(snap, component->job->request.required, &component->required, NULL);
    ints_sort_unique(&component->required);
    component->is_required = xcalloc((size_t)snap->nodes.n, sizeof *component->is_required);
    for (int i = 0; i < component->required.n; i++)
        component->is_required[component->required.v[i]] = true;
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

    for (int i = 0; i < snap->nodes.n; i++) {
        const struct node *node = &snap->nodes.v[i];

        if (!component->members[i])
            continue;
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
    size_t node_count = (size_t)finder->snap->nodes.n;
    struct error not_modelled; /* caveats.c tells of that */

    *component = (struct component){
        .job = job,
        .finder = finder,
        .members = snapshot_partition_members(finder->snap, partition),
        .access = xcalloc(node_count, sizeof *component->access),
        .memos = xcalloc(node_count, sizeof *component->memos),
    };
    component->partition = partition;
    constraint_parse(&component->constraint, job->request.features, &not_modelled);
    find_required(component);
    component->largest = find_largest(component);
    component_resize(component);
}

void component_release(struct component *component)
{
    constraint_release(&component->constraint);
    free(component->required.v);
    free(component->is_required);
    free(component->partition);
    free(component->members);
    free(component->access);
    free(component->memos);
}

void component_set_time(struct component *component, int64_t delay_s)
{
    node_access_find(component->access, component->finder->snap, &component->needs,
                     component->members, &component->constraint, delay_s,
                     component->finder->outlook);
}

void component_resize(struct component *component)
{
    component->needs = resolve(component);
    needs_raise_shares(&component->needs, component->largest);
    for (int i = 0; i < component->finder->snap->nodes.n; i++)
        component->memos[i].has_offer = false;
}

void component_forget_room(struct component *component, int node)
{
    component->memos[node].has_room = false;
    component->memos[node].has_offer = false;
}

bool component_needs_all_required(const struct component *component)
{
    return component->required.n <= component->needs.extent.max_nodes;
}

static enum cause check_access(const struct component *component, int node)
{
    bool takes_no_others = component->required.n >= MAX(component->needs.extent.max_nodes, 1);

    if (component->access[node] != CAUSE_PARTITION && takes_no_others &&
        !component->is_required[node])
        return CAUSE_EXCLUDED;
    return component->access[node];
}

/* A feature that is not active takes a reboot, and so an empty node. */
static struct offer make_offer(const struct component *component, const struct node *node,
                               const struct room *room)
{
    if (node->active_features && room->has_running_job &&
        !constraint_is_met(&component->constraint, node->active_features, ANY_CHOICE))
        return (struct offer){ .cause = CAUSE_FEATURE };
    return offer_of(&component->needs, node, room);
}

struct offer component_offer(struct component *component, int node)
{
    const struct node *record = &component->finder->snap->nodes.v[node];
    struct node_memo *memo = &component->memos[node];
    enum cause barrier = check_access(component, node);

    if (barrier != CAUSE_NONE)
        return (struct offer){ .cause = barrier };
    if (!memo->has_room)
        memo->room = room_find(component->finder, &component->needs, record);
    if (!memo->has_offer)
        memo->offer = make_offer(component, record, &memo->room);
    memo->has_room = true;
    memo->has_offer = true;
    return memo->offer;
}

struct offer component_offer_if(struct component *component, int node, const enum fate *fates)
{
    struct room_finder *finder = component->finder;
    const struct node *record = &finder->snap->nodes.v[node];
    const enum fate *real_fates = finder->fates;
    enum cause barrier = check_access(component, node);
    struct room room;

    if (barrier != CAUSE_NONE)
        return (struct offer){ .cause = barrier };
    finder->fates = fates;
    room = room_find(finder, &component->needs, record);
    finder->fates = real_fates;
    return make_offer(component, record, &room);
}

bool component_node_has_lost_job(const struct component *component, int node)
{
    return component->memos[node].room.has_lost_job;
}
