/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A host belongs to the unit that it is most closely tied to. Where that leaves a choice, the unit
 * with the most unplaced hosts takes them all, then the next, and so on. */
#include "read/fabric/tree_leaves.h"

#include <stdlib.h>

#include "util/heap.h"
#include "util/xalloc.h"

/* How closely a host is tied to a unit: by the leaves, and where those are equal by the rails. So
 * a host with one rail left is not lost to a storage switch. */
struct tie {
    int leaves; /* of the unit, that the host is cabled to */
    int rails;  /* that the unit has */
};

struct placing {
    const struct fabric_shape *shape;
    struct ints *candidates; /* for each unit, the hosts that have no closer tie */
    int *leaf_of_host;       /* in the tree; -1 while it is unplaced */
};

static int compare_ties(struct tie a, struct tie b)
{
    return a.leaves != b.leaves ? ORDER(a.leaves, b.leaves) : ORDER(a.rails, b.rails);
}

/* Set ties[host] for each host of the unit. */
static void measure_ties(struct tie *ties, const struct fabric_shape *shape,
                         const struct rail_unit *unit)
{
    for (int i = 0; i < unit->hosts.n; i++)
        ties[unit->hosts.v[i]] = (struct tie){ .rails = unit->switches.n };
    for (int rail = 0; rail < unit->switches.n; rail++) {
        const struct ints *hosts = &shape->switches.v[unit->switches.v[rail]].hosts;

        for (int i = 0; i < hosts->n; i++)
            ties[hosts->v[i]].leaves++;
    }
}

/* For each host, the units to which its tie is closest. Free the result with ints_free_each(). */
static struct ints *find_closest_units(const struct fabric_shape *shape)
{
    struct ints *units = xcalloc((size_t)shape->host_count, sizeof *units);
    struct tie *closest = xcalloc((size_t)shape->host_count, sizeof *closest);
    struct tie *ties = xcalloc((size_t)shape->host_count, sizeof *ties);

    for (int u = 0; u < shape->units.list.n; u++) {
        const struct rail_unit *unit = &shape->units.list.v[u];

        measure_ties(ties, shape, unit);
        for (int i = 0; i < unit->hosts.n; i++) {
            int host = unit->hosts.v[i];
            int order = compare_ties(ties[host], closest[host]);

            if (order < 0)
                continue;
            if (order > 0)
                units[host].n = 0;
            closest[host] = ties[host];
            vec_push(&units[host], u);
        }
    }
    free(ties);
    free(closest);
    return units;
}

static struct ints *find_candidates(const struct fabric_shape *shape)
{
    struct ints *candidates = xcalloc((size_t)shape->units.list.n, sizeof *candidates);
    struct ints *units = find_closest_units(shape);

    for (int host = 0; host < shape->host_count; host++) {
        for (int i = 0; i < units[host].n; i++)
            vec_push(&candidates[units[host].v[i]], host);
    }
    ints_free_each(units, shape->host_count);
    return candidates;
}

/* The switch with the lowest GUID in the unit's home subnet. It stands for the unit. */
static int first_switch(const struct fabric_shape *shape, int unit)
{
    const int *sw = shape->units.list.v[unit].switches.v;

    while (shape->subnets.of_switch[*sw] != shape->subnets.home_of_unit[unit])
        sw++;
    return *sw;
}

static bool is_spine(const struct fabric_shape *shape, int unit)
{
    return shape->levels.of_switch[first_switch(shape, unit)] != 0;
}

/* Units with a lower turn choose first. The subnets go one after the other, or hosts that share
 * two of them could end up under roots that nothing joins. Within a subnet, the spines get only
 * what the leaves have left. */
static int turn_of(const struct fabric_shape *shape, int unit)
{
    int turn_of_leaves = 2 * shape->subnets.home_of_unit[unit];

    return is_spine(shape, unit) ? turn_of_leaves + 1 : turn_of_leaves;
}

static void queue_units(struct heap *queue, const struct placing *placing)
{
    for (int unit = 0; unit < placing->shape->units.list.n; unit++) {
        struct heap_entry entry = { .rank = turn_of(placing->shape, unit),
                                    .tie = -placing->candidates[unit].n, /* the fullest first */
                                    .item = unit };

        heap_push(queue, entry);
    }
}

static int count_unplaced(const struct placing *placing, int unit)
{
    const struct ints *hosts = &placing->candidates[unit];
    int count = 0;

    for (int i = 0; i < hosts->n; i++) {
        if (placing->leaf_of_host[hosts->v[i]] < 0)
            count++;
    }
    return count;
}

/* It takes those of the unit's candidates that are still unplaced. */
static void add_leaf(struct switch_tree *tree, struct placing *placing, int unit,
                     struct switch_names *names)
{
    const struct ints *hosts = &placing->candidates[unit];
    int first = first_switch(placing->shape, unit);
    struct tree_switch leaf = { .name = placing->shape->switches.v[first].name,
                                .named_after = first };

    if (is_spine(placing->shape, unit))
        leaf.name = switch_names_for_spine_hosts(names, leaf.name);
    for (int i = 0; i < hosts->n; i++) {
        int host = hosts->v[i];

        if (placing->leaf_of_host[host] >= 0)
            continue;
        placing->leaf_of_host[host] = tree->n;
        vec_push(&leaf.hosts, host);
    }
    vec_push(tree, leaf);
}

static void place_hosts(struct switch_tree *tree, struct placing *placing,
                        struct switch_names *names)
{
    struct heap queue = { 0 };
    struct heap_entry next;

    queue_units(&queue, placing);
    while (heap_pop(&queue, &next)) {
        int unplaced = count_unplaced(placing, next.item);
        int unplaced_when_queued = (int)-next.tie;

        if (unplaced == 0)
            continue;
        if (unplaced < unplaced_when_queued) { /* another unit may have more by now */
            next.tie = -unplaced;
            heap_push(&queue, next);
            continue;
        }
        add_leaf(tree, placing, next.item, names);
    }
    free(queue.v);
}

/* Whether the leaf that was made of one physical switch has a host of another. */
static bool has_taken_from(const struct switch_tree *tree, const struct placing *placing, int taker,
                           int other)
{
    const struct ints *hosts = &placing->shape->switches.v[other].hosts;

    for (int i = 0; i < hosts->n; i++) {
        int leaf = placing->leaf_of_host[hosts->v[i]];

        if (tree->v[leaf].named_after == taker)
            return true;
    }
    return false;
}

static void warn_of_swallowing(const struct switch_tree *tree, const struct placing *placing,
                               struct notes *warnings)
{
    const struct fabric_shape *shape = placing->shape;
    struct names swallowers = { 0 };

    for (int i = 0; i < shape->units.straddles.n; i++) {
        const struct straddle *straddle = &shape->units.straddles.v[i];

        if (has_taken_from(tree, placing, straddle->wide, straddle->narrow[0]) &&
            has_taken_from(tree, placing, straddle->wide, straddle->narrow[1]))
            vec_push(&swallowers, shape->switches.v[straddle->wide].name);
    }
    notes_add_whole_names(warnings, &swallowers, "switch",
                          "took hosts that other leaves would tell apart, as a storage switch "
                          "does; choose the adapters that count with --adapter");
    free(swallowers.v);
}

void tree_leaves_add(struct switch_tree *tree, const struct fabric_shape *shape,
                     struct switch_names *names, struct notes *warnings)
{
    struct placing placing = { .shape = shape,
                               .candidates = find_candidates(shape),
                               .leaf_of_host = ints_filled(shape->host_count, -1) };

    place_hosts(tree, &placing, names);
    warn_of_swallowing(tree, &placing, warnings);
    ints_free_each(placing.candidates, shape->units.list.n);
    free(placing.leaf_of_host);
}
