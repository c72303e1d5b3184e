/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/route/route_forward.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/route/route_switch.h"
#include "analyse/route/route_width.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    FIRST_SENDER = -1
};

/* Nodes that one sender must reach, by rising rank. All lists are parts of one array. */
struct host_list {
    int sender; /* a rank, or FIRST_SENDER */
    int *nodes;
    int count;
};

struct host_lists VEC_OF(struct host_list);

struct forwarding {
    const struct snapshot *snap;
    const struct route_rules *rules;
    struct route_switch *router; /* NULL unless the rules go by switch */
    int *rank_of;                /* each node of the snapshot that is to be reached */
    int *parents;
    struct host_lists pending; /* a stack, as a narrow tree is too deep for recursion */
};

/* A node of a list, while that is being sorted into groups. */
struct grouped_node {
    int group, position, node;
};

static struct host_list part_of(const struct host_list *list, int first, int count)
{
    return (struct host_list){
        .sender = list->sender,
        .nodes = list->nodes + first,
        .count = count,
    };
}

static void add_branch(struct forwarding *forwarding, struct host_list branch)
{
    int head = forwarding->rank_of[branch.nodes[0]];
    struct host_list rest = part_of(&branch, 1, branch.count - 1);

    forwarding->parents[head] = branch.sender;
    rest.sender = head;
    if (rest.count > 0)
        vec_push(&forwarding->pending, rest);
}

static int compare_grouped_nodes(const void *a, const void *b)
{
    const struct grouped_node *x = a, *y = b;

    if (x->group != y->group)
        return ORDER(x->group, y->group);
    return ORDER(x->position, y->position);
}

/* groups has a number for each node of the list. Reorder the list so that each group is one part
 * of it, and return those parts. The caller frees the vector. */
static struct host_lists split_into_groups(const struct host_list *list, const int *groups)
{
    struct grouped_node *sorted = xcalloc((size_t)list->count, sizeof *sorted);
    struct host_lists parts = { 0 };

    for (int i = 0; i < list->count; i++)
        sorted[i] =
            (struct grouped_node){ .group = groups[i], .position = i, .node = list->nodes[i] };
    vec_qsort(sorted, list->count, sizeof *sorted, compare_grouped_nodes);
    for (int i = 0; i < list->count; i++) {
        list->nodes[i] = sorted[i].node;
        if (i == 0 || sorted[i].group != sorted[i - 1].group)
            vec_push(&parts, part_of(list, i, 0));
        parts.v[parts.n - 1].count++;
    }
    free(sorted);
    return parts;
}

static void cut_by_width(struct forwarding *forwarding, const struct host_list *list)
{
    int first = 0;

    for (int branch = 0; first < list->count; branch++) {
        int left = list->count - first;
        int size = route_width_branch_size(forwarding->rules, list->count, branch, left);

        add_branch(forwarding, part_of(list, first, size));
        first += size;
    }
}

static void cut_by_switch(struct forwarding *forwarding, const struct host_list *list)
{
    int *branch_numbers = route_switch_branches(forwarding->router, list->nodes, list->count);
    struct host_lists branches = split_into_groups(list, branch_numbers);

    for (int i = 0; i < branches.n; i++)
        add_branch(forwarding, branches.v[i]);
    free(branches.v);
    free(branch_numbers);
}

/* For each node of the list, a number for the first of its partitions. The caller frees that. */
static int *number_first_partitions(const struct snapshot *snap, const struct host_list *list)
{
    int *numbers = xcalloc((size_t)list->count, sizeof *numbers);
    struct strtab names = { 0 };

    for (int i = 0; i < list->count; i++) {
        const char *partitions = text_or(snap->nodes.v[list->nodes[i]].partitions, "");
        char *first = xcheck(strndup(partitions, strcspn(partitions, ",")));

        numbers[i] = strtab_add(&names, first);
        free(first);
    }
    strtab_release(&names);
    return numbers;
}

/* Nodes that are in no partition are reached directly. */
static void cut_one_partition(struct forwarding *forwarding, const struct host_list *list)
{
    if (!forwarding->snap->nodes.v[list->nodes[0]].partitions) {
        for (int i = 0; i < list->count; i++)
            add_branch(forwarding, part_of(list, i, 1));
    } else if (forwarding->rules->cuts_partitions) {
        cut_by_width(forwarding, list);
    } else {
        add_branch(forwarding, *list);
    }
}

static void cut_by_partition(struct forwarding *forwarding, const struct host_list *list)
{
    int *partition_numbers = number_first_partitions(forwarding->snap, list);
    struct host_lists partitions = split_into_groups(list, partition_numbers);

    for (int i = 0; i < partitions.n; i++)
        cut_one_partition(forwarding, &partitions.v[i]);
    free(partitions.v);
    free(partition_numbers);
}

static bool goes_by_switch(const struct forwarding *forwarding, const struct host_list *list)
{
    if (!forwarding->rules->by_switch)
        return false;
    if (list->sender == FIRST_SENDER && forwarding->rules->first_cut_by_width)
        return false;
    return !route_switch_is_one_leaf(forwarding->router, list->nodes, list->count);
}

static void cut(struct forwarding *forwarding, const struct host_list *list)
{
    if (goes_by_switch(forwarding, list))
        cut_by_switch(forwarding, list);
    else if (list->sender == FIRST_SENDER && forwarding->rules->by_partition)
        cut_by_partition(forwarding, list);
    else
        cut_by_width(forwarding, list);
}

void route_forward(const struct snapshot *snap, const struct route_rules *rules,
                   const struct ints *nodes, int *parents)
{
    struct forwarding forwarding = {
        .snap = snap,
        .rules = rules,
        .rank_of = xcalloc((size_t)snap->nodes.n, sizeof(int)),
        .parents = parents,
    };
    struct ints all = { 0 };

    if (rules->by_switch)
        forwarding.router = route_switch_create(&snap->network, rules->lone_leaf_forwards);
    for (int rank = 0; rank < nodes->n; rank++)
        forwarding.rank_of[nodes->v[rank]] = rank;
    ints_copy(&all, nodes);
    cut(&forwarding, &(struct host_list){ .sender = FIRST_SENDER, .nodes = all.v, .count = all.n });
    while (forwarding.pending.n > 0) {
        struct host_list next = forwarding.pending.v[forwarding.pending.n - 1];

        forwarding.pending.n--;
        cut(&forwarding, &next);
    }
    route_switch_destroy(forwarding.router);
    free(forwarding.rank_of);
    free(forwarding.pending.v);
    free(all.v);
}
