/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How each sender cuts its list of hosts into sublists: by width, by switch or by partition. */
#include "analyse/route/route.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

enum {
    FIRST_SENDER = -1,
    NO_SUBLIST = -1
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
    const struct network *network;
    const struct route_rules *rules;
    int *rank_of; /* for each node of the snapshot that is to be reached */
    int *parents;
    struct host_lists pending; /* a stack, as a narrow tree is too deep for recursion */

    /* For the cut by switch, with an element for each switch: */
    struct ints *below; /* the switches under that switch, at any depth */
    bool *is_marked;
    int *sublist_of; /* the first sublist that has the switch, or NO_SUBLIST */
};

/* A node of a list that is being sorted into groups. */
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

/* The sublist's sender reaches the first host, which must then reach the rest. */
static void add_sublist(struct forwarding *forwarding, struct host_list sublist)
{
    int head = forwarding->rank_of[sublist.nodes[0]];
    struct host_list rest = part_of(&sublist, 1, sublist.count - 1);

    forwarding->parents[head] = sublist.sender;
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

/* groups has a group number for each node of the list. Reorder the list so that the nodes of each
 * group are consecutive, and return a part of the list for each group. The caller frees the
 * vector. */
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

/* The size of a sublist, its first host included, when count hosts are cut evenly. Sublists are
 * numbered from 0. */
static int even_size(int width, int count, int sublist)
{
    int size = count / width;

    return sublist < count % width ? size + 1 : size;
}

/* In its first round, the greedy cut gives each sublist in turn width + 1 hosts. But once no more
 * hosts are left than sublists, each remaining sublist gets one host. */
static int first_round_size(int width, int sublist, int left)
{
    if (left <= width - sublist)
        return 1;
    return MIN(left, width + 1);
}

/* Further rounds add width hosts to each sublist in turn, until the extra hosts are used up. */
static int64_t later_rounds_size(int64_t width, int sublist, int64_t extra)
{
    int64_t per_round = width * width;
    int64_t from_full_rounds = extra / per_round * width;
    int64_t left_in_last_round = extra % per_round - sublist * width;

    if (left_in_last_round <= 0)
        return from_full_rounds;
    return from_full_rounds + MIN(left_in_last_round, width);
}

/* The size of a sublist in the greedy cut. left is the number of hosts that the earlier sublists
 * have not taken, and is at least 1. */
static int greedy_size(int width, int count, int sublist, int left)
{
    int64_t in_first_round = (int64_t)width * (width + 1);

    if (count <= in_first_round)
        return first_round_size(width, sublist, left);
    return width + 1 + (int)later_rounds_size(width, sublist, count - in_first_round);
}

static void cut_by_width(struct forwarding *forwarding, const struct host_list *list)
{
    int width = forwarding->rules->width;
    int first = 0;

    for (int sublist = 0; first < list->count; sublist++) {
        int left = list->count - first;
        int size = forwarding->rules->cut == ROUTE_CUT_EVEN
                       ? even_size(width, list->count, sublist)
                       : greedy_size(width, list->count, sublist, left);

        add_sublist(forwarding, part_of(list, first, size));
        first += size;
    }
}

static void mark_leaves(struct forwarding *forwarding, const int *nodes, int count)
{
    memset(forwarding->is_marked, 0, (size_t)forwarding->network->switches.n * sizeof(bool));
    for (int i = 0; i < count; i++) {
        const struct ints *leaves = &forwarding->network->uplinks[nodes[i]];

        for (int l = 0; l < leaves->n; l++)
            forwarding->is_marked[leaves->v[l]] = true;
    }
}

static bool has_two_marks(const struct forwarding *forwarding, const struct ints *switches)
{
    bool found_one = false;

    for (int i = 0; i < switches->n; i++) {
        if (!forwarding->is_marked[switches->v[i]])
            continue;
        if (found_one)
            return true;
        found_one = true;
    }
    return false;
}

static void move_marks_up(struct forwarding *forwarding)
{
    const struct ints *by_level = &forwarding->network->by_level;

    for (int i = 0; i < by_level->n; i++) {
        int sw = by_level->v[i];
        const struct ints *below = &forwarding->below[sw];

        if (!has_two_marks(forwarding, below))
            continue;
        for (int b = 0; b < below->n; b++)
            forwarding->is_marked[below->v[b]] = false;
        forwarding->is_marked[sw] = true;
    }
}

/* Put top and the switches under top into the sublist, unless they are in an earlier sublist. */
static void assign_subtree(struct forwarding *forwarding, int top, int sublist)
{
    const struct ints *below = &forwarding->below[top];

    if (forwarding->sublist_of[top] == NO_SUBLIST)
        forwarding->sublist_of[top] = sublist;
    for (int i = 0; i < below->n; i++) {
        if (forwarding->sublist_of[below->v[i]] == NO_SUBLIST)
            forwarding->sublist_of[below->v[i]] = sublist;
    }
}

/* Fill sublist_of from the marks. Returns how many sublists there are. */
static int number_sublists(struct forwarding *forwarding)
{
    const struct network *network = forwarding->network;
    int sublist_count = 0;

    for (int sw = 0; sw < network->switches.n; sw++)
        forwarding->sublist_of[sw] = NO_SUBLIST;
    for (int sw = 0; sw < network->switches.n; sw++) {
        const struct ints *children = &network->switches.v[sw].children;

        if (!forwarding->is_marked[sw])
            continue;
        for (int c = 0; c < children->n; c++)
            assign_subtree(forwarding, children->v[c], sublist_count + c);
        sublist_count += children->n;
        if (children->n == 0 && forwarding->rules->lone_leaf_forwards) {
            assign_subtree(forwarding, sw, sublist_count);
            sublist_count++;
        }
    }
    return sublist_count;
}

/* The first sublist that has a leaf of the node, or else own_sublist, which must be higher than the
 * numbers in sublist_of. */
static int sublist_of_node(const struct forwarding *forwarding, int node, int own_sublist)
{
    const struct ints *leaves = &forwarding->network->uplinks[node];
    int first = own_sublist;

    for (int i = 0; i < leaves->n; i++) {
        int sublist = forwarding->sublist_of[leaves->v[i]];

        if (sublist != NO_SUBLIST)
            first = MIN(first, sublist);
    }
    return first;
}

/* Slurm marks the leaves that hold the hosts. Then, from the bottom up, a switch with two or more
 * marked switches below takes over their marks. Each child of a marked switch gives one sublist,
 * and a host that is under no such child is a sublist by itself. From 26.05.2, a marked leaf gives
 * one sublist too.
 *
 * Hosts that share two leaves thus stay in one sublist at every step, and form a chain. */
static void cut_by_switch(struct forwarding *forwarding, const struct host_list *list)
{
    int *numbers = xcalloc((size_t)list->count, sizeof *numbers);
    struct host_lists sublists;
    int sublist_count;

    mark_leaves(forwarding, list->nodes, list->count);
    move_marks_up(forwarding);
    sublist_count = number_sublists(forwarding);
    for (int i = 0; i < list->count; i++)
        numbers[i] = sublist_of_node(forwarding, list->nodes[i], sublist_count + i);
    sublists = split_into_groups(list, numbers);
    for (int i = 0; i < sublists.n; i++)
        add_sublist(forwarding, sublists.v[i]);
    free(sublists.v);
    free(numbers);
}

/* For each node of the list, a number for the node's first partition. The caller frees the
 * array. */
static int *number_first_partitions(const struct snapshot *snap, const struct host_list *list)
{
    int *numbers = xcalloc((size_t)list->count, sizeof *numbers);
    struct strtab names = { 0 };

    for (int i = 0; i < list->count; i++) {
        const char *partitions = text_or(snap->nodes.v[list->nodes[i]].partitions, "");
        char *first = xstrndup(partitions, strcspn(partitions, ","));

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
            add_sublist(forwarding, part_of(list, i, 1));
    } else if (forwarding->rules->cuts_partitions) {
        cut_by_width(forwarding, list);
    } else {
        add_sublist(forwarding, *list);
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

/* Whether all the nodes are on the same leaf and on no other. Slurm cuts such a list by width. */
static bool is_on_one_leaf(const struct network *network, const struct host_list *list)
{
    for (int i = 0; i < list->count; i++) {
        const struct ints *leaves = &network->uplinks[list->nodes[i]];

        if (leaves->n != 1 || leaves->v[0] != network->uplinks[list->nodes[0]].v[0])
            return false;
    }
    return true;
}

static bool goes_by_switch(const struct forwarding *forwarding, const struct host_list *list)
{
    if (!forwarding->rules->by_switch)
        return false;
    if (list->sender == FIRST_SENDER && forwarding->rules->first_cut_by_width)
        return false;
    return !is_on_one_leaf(forwarding->network, list);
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

static void find_switches_below(struct forwarding *forwarding)
{
    struct network_walk walk = network_walk_begin(forwarding->network);

    for (int sw = 0; sw < forwarding->network->switches.n; sw++)
        network_switches_under(&walk, sw, &forwarding->below[sw]);
    network_walk_end(&walk);
}

void route_forward(struct route *route, const struct snapshot *snap)
{
    int switch_count = snap->network.switches.n;
    struct forwarding forwarding = {
        .snap = snap,
        .network = &snap->network,
        .rules = &route->rules,
        .rank_of = xcalloc((size_t)snap->nodes.n, sizeof(int)),
        .parents = route->parents,
        .below = xcalloc((size_t)switch_count, sizeof(struct ints)),
        .is_marked = xcalloc((size_t)switch_count, sizeof(bool)),
        .sublist_of = xcalloc((size_t)switch_count, sizeof(int)),
    };
    struct ints all = { 0 };

    if (route->rules.by_switch)
        find_switches_below(&forwarding);
    for (int rank = 0; rank < route->nodes.n; rank++)
        forwarding.rank_of[route->nodes.v[rank]] = rank;
    ints_copy(&all, &route->nodes);
    cut(&forwarding, &(struct host_list){ .sender = FIRST_SENDER, .nodes = all.v, .count = all.n });
    while (forwarding.pending.n > 0) {
        struct host_list next = forwarding.pending.v[forwarding.pending.n - 1];

        forwarding.pending.n--;
        cut(&forwarding, &next);
    }
    ints_free_each(forwarding.below, switch_count);
    free(forwarding.is_marked);
    free(forwarding.sublist_of);
    free(forwarding.rank_of);
    free(forwarding.pending.v);
    free(all.v);
}
