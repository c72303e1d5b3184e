/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One leaf for each host, however many leaves the host is cabled to. A host belongs to the rail
 * group to which it is most closely tied. Where ties are equal, the group with the most unassigned
 * hosts takes all of its hosts, then the next group, and so on. */
#include "read/fabric/switch_tree.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/xalloc.h"

/* How closely a host is tied to a rail group: first by the leaves, then by the rails. So a host
 * with one rail left is not lost to a storage switch. */
struct tie {
    int leaves; /* how many leaves of the group the host is cabled to */
    int rails;  /* how many leaves the group has */
};

struct assignment {
    const struct switch_graph *graph;
    struct ints *candidates; /* for each rail group, the hosts with no closer tie elsewhere */
    int *leaf_of_host;       /* in the tree; -1 while the host is unassigned */
};

static int compare_ties(struct tie a, struct tie b)
{
    return a.leaves != b.leaves ? ORDER(a.leaves, b.leaves) : ORDER(a.rails, b.rails);
}

/* Set ties[host] for each host of the group. */
static void measure_ties(struct tie *ties, const struct switch_graph *graph,
                         const struct rail_group *group)
{
    for (int i = 0; i < group->hosts.n; i++)
        ties[group->hosts.v[i]] = (struct tie){ .rails = group->switches.n };
    for (int rail = 0; rail < group->switches.n; rail++) {
        const struct ints *hosts = &graph->switches.v[group->switches.v[rail]].hosts;

        for (int i = 0; i < hosts->n; i++)
            ties[hosts->v[i]].leaves++;
    }
}

/* For each host, the rail groups with the closest tie. Free the result with ints_free_each(). */
static struct ints *find_closest_groups(const struct switch_graph *graph)
{
    struct ints *groups = xcalloc((size_t)graph->host_count, sizeof *groups);
    struct tie *closest = xcalloc((size_t)graph->host_count, sizeof *closest);
    struct tie *ties = xcalloc((size_t)graph->host_count, sizeof *ties);

    for (int g = 0; g < graph->rail_groups.n; g++) {
        const struct rail_group *group = &graph->rail_groups.v[g];

        measure_ties(ties, graph, group);
        for (int i = 0; i < group->hosts.n; i++) {
            int host = group->hosts.v[i];
            int order = compare_ties(ties[host], closest[host]);

            if (order < 0)
                continue;
            if (order > 0)
                groups[host].n = 0;
            closest[host] = ties[host];
            vec_push(&groups[host], g);
        }
    }
    free(ties);
    free(closest);
    return groups;
}

static struct ints *find_candidates(const struct switch_graph *graph)
{
    struct ints *candidates = xcalloc((size_t)graph->rail_groups.n, sizeof *candidates);
    struct ints *groups = find_closest_groups(graph);

    for (int host = 0; host < graph->host_count; host++) {
        for (int i = 0; i < groups[host].n; i++)
            vec_push(&candidates[groups[host].v[i]], host);
    }
    ints_free_each(groups, graph->host_count);
    return candidates;
}

/* The switch that stands for a rail group: the one with the lowest GUID in the home subnet. */
static int first_switch(const struct switch_graph *graph, int group)
{
    const int *sw = graph->rail_groups.v[group].switches.v;

    while (graph->switches.v[*sw].subnet != graph->rail_groups.v[group].home_subnet)
        sw++;
    return *sw;
}

static bool is_spine(const struct switch_graph *graph, int group)
{
    return graph->switches.v[first_switch(graph, group)].level != 0;
}

/* Rail groups with a lower turn choose first. The subnets go one after the other; otherwise hosts
 * that share two subnets could end up under roots that nothing joins. Within a subnet, the spines
 * get only the hosts that the leaves have left. */
static int turn_of(const struct switch_graph *graph, int group)
{
    int turn_of_leaves = 2 * graph->rail_groups.v[group].home_subnet;

    return is_spine(graph, group) ? turn_of_leaves + 1 : turn_of_leaves;
}

static void queue_groups(struct heap *queue, const struct assignment *assignment)
{
    for (int group = 0; group < assignment->graph->rail_groups.n; group++) {
        struct heap_entry entry = { .rank = turn_of(assignment->graph, group),
                                    .tie = -assignment->candidates[group].n, /* the fullest first */
                                    .item = group };

        heap_push(queue, entry);
    }
}

static int count_unassigned(const struct assignment *assignment, int group)
{
    const struct ints *hosts = &assignment->candidates[group];
    int count = 0;

    for (int i = 0; i < hosts->n; i++) {
        if (assignment->leaf_of_host[hosts->v[i]] < 0)
            count++;
    }
    return count;
}

/* The new leaf takes the rail group's candidates that are still unassigned. */
static void add_leaf(struct switch_tree *tree, struct assignment *assignment, int group,
                     struct switch_names *names)
{
    const struct ints *hosts = &assignment->candidates[group];
    int first = first_switch(assignment->graph, group);
    struct tree_switch leaf = { .name = assignment->graph->switches.v[first].name,
                                .named_after = first };

    if (is_spine(assignment->graph, group))
        leaf.name = switch_names_for_spine_hosts(names, leaf.name);
    for (int i = 0; i < hosts->n; i++) {
        int host = hosts->v[i];

        if (assignment->leaf_of_host[host] >= 0)
            continue;
        assignment->leaf_of_host[host] = tree->n;
        vec_push(&leaf.hosts, host);
    }
    vec_push(tree, leaf);
}

static void assign_hosts(struct switch_tree *tree, struct assignment *assignment,
                         struct switch_names *names)
{
    struct heap queue = { 0 };
    struct heap_entry next;

    queue_groups(&queue, assignment);
    while (heap_pop(&queue, &next)) {
        int unassigned = count_unassigned(assignment, next.item);
        int unassigned_when_queued = (int)-next.tie;

        if (unassigned == 0)
            continue;
        if (unassigned < unassigned_when_queued) { /* another group may have more by now */
            next.tie = -unassigned;
            heap_push(&queue, next);
            continue;
        }
        add_leaf(tree, assignment, next.item, names);
    }
    free(queue.v);
}

/* Whether the tree's leaf that is named after the physical switch taker has a host of the physical
 * switch other. */
static bool has_taken_from(const struct switch_tree *tree, const struct assignment *assignment,
                           int taker, int other)
{
    const struct ints *hosts = &assignment->graph->switches.v[other].hosts;

    for (int i = 0; i < hosts->n; i++) {
        int leaf = assignment->leaf_of_host[hosts->v[i]];

        if (tree->v[leaf].named_after == taker)
            return true;
    }
    return false;
}

static void warn_of_wide_leaves(const struct switch_tree *tree, const struct assignment *assignment,
                                struct notes *warnings)
{
    const struct switch_graph *graph = assignment->graph;
    struct names wide_leaves = { 0 };

    for (int i = 0; i < graph->straddles.n; i++) {
        const struct straddle *straddle = &graph->straddles.v[i];

        if (has_taken_from(tree, assignment, straddle->wide, straddle->narrow[0]) &&
            has_taken_from(tree, assignment, straddle->wide, straddle->narrow[1]))
            vec_push(&wide_leaves, graph->switches.v[straddle->wide].name);
    }
    notes_add_whole_names(warnings, &wide_leaves, "switch",
                          "took hosts that other leaves would tell apart, as a storage switch "
                          "does; choose the adapters that count with --adapter");
    free(wide_leaves.v);
}

void switch_tree_add_leaves(struct switch_tree *tree, const struct switch_graph *graph,
                            struct switch_names *names, struct notes *warnings)
{
    struct assignment assignment = { .graph = graph,
                                     .candidates = find_candidates(graph),
                                     .leaf_of_host = ints_filled(graph->host_count, -1) };

    assign_hosts(tree, &assignment, names);
    warn_of_wide_leaves(tree, &assignment, warnings);
    ints_free_each(assignment.candidates, graph->rail_groups.n);
    free(assignment.leaf_of_host);
}
