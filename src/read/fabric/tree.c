/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From a fabric with many paths to the tree that Slurm wants. doc/topology.md gives the rule. */
#include "read/fabric/fabric.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "read/fabric/physical_switches.h"
#include "util/heap.h"
#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/unionfind.h"
#include "util/xalloc.h"

/* What the rule knows of one chip. */
struct place {
    int level;       /* hops from the nearest leaf; -1 if there is no way */
    int subnet;      /* the rank of its subnet: 0 for the one with the most hosts */
    bool joins;      /* it is cabled to several groups of the level below */
    bool named;      /* a switch of the tree has the chip's name */
    int group_names; /* how many more are named after it */
    /* Of the group of chips that this one stands for: */
    int top;            /* the chip with the best claim to name it */
    struct names trees; /* the roots of the trees in it */
};

struct grower {
    struct chips chips;
    struct place *places;
    struct ints by_level; /* the chips that are reached */
    int *groups;
    struct builder *builder;
    struct error *err;
};

static int add_record(struct grower *grower, enum kind kind, const char *name, int chip_index,
                      struct names *hosts, struct names *switches)
{
    const struct chip *chip = &grower->chips.list.v[chip_index];
    char *guid = xasprintf("0x%016llx", (unsigned long long)chip->guid);
    struct strbuf host_list = { 0 }, switch_list = { 0 };
    struct netswitch sw;
    int rc;

    vec_sort(hosts, natsort_compare_first);
    hostlist_format(&host_list, hosts);
    hostlist_format(&switch_list, switches);
    record_init(kind, &sw);
    sw.name = name;
    sw.nodelist = host_list.data;
    sw.switchlist = switch_list.data;
    sw.description = chip->description;
    sw.guid = chip->guid ? guid : NULL;
    sw.origin = "the fabric";
    rc = builder_add(grower->builder, kind, &sw, grower->err);
    strbuf_release(&host_list);
    strbuf_release(&switch_list);
    free(guid);
    return rc;
}

/* A chip with hosts is a leaf, unless all its neighbours with hosts, two or more, have more. */
static bool is_leaf(const struct chips *chips, const struct chip *chip)
{
    int fuller = 0;

    for (int i = 0; i < chip->neighbours.n; i++) {
        int hosts = chips->list.v[chip->neighbours.v[i]].hosts.n;

        if (hosts > 0 && hosts <= chip->hosts.n)
            return true;
        fuller += hosts > 0;
    }
    return chip->hosts.n > 0 && fuller < 2;
}

static void assign_levels(struct grower *grower)
{
    const struct chips *chips = &grower->chips;

    for (int i = 0; i < chips->list.n; i++) {
        grower->places[i].top = i;
        grower->places[i].level = is_leaf(chips, &chips->list.v[i]) ? 0 : -1;
        if (grower->places[i].level == 0)
            vec_push(&grower->by_level, i);
    }
    for (int i = 0; i < grower->by_level.n; i++) {
        int from = grower->by_level.v[i];
        const struct ints *neighbours = &chips->list.v[from].neighbours;

        for (int n = 0; n < neighbours->n; n++) {
            if (grower->places[neighbours->v[n]].level < 0) {
                grower->places[neighbours->v[n]].level = grower->places[from].level + 1;
                vec_push(&grower->by_level, neighbours->v[n]);
            }
        }
    }
}

/* Append to members all the chips that cables join to first, and mark them as found. */
static void find_subnet(const struct chips *chips, int first, bool *found, struct ints *members)
{
    found[first] = true;
    vec_push(members, first);
    for (int i = 0; i < members->n; i++) {
        const struct ints *neighbours = &chips->list.v[members->v[i]].neighbours;

        for (int n = 0; n < neighbours->n; n++) {
            if (!found[neighbours->v[n]])
                vec_push(members, neighbours->v[n]);
            found[neighbours->v[n]] = true;
        }
    }
}

static void rank_subnets(struct grower *grower)
{
    const struct chips *chips = &grower->chips;
    bool *found = xcalloc((size_t)chips->list.n, sizeof *found);
    struct ints *members = xcalloc((size_t)chips->list.n, sizeof *members), hosts = { 0 };
    struct heap subnets = { 0 };
    struct heap_entry next;

    for (int first = 0; first < chips->list.n; first++) {
        if (found[first])
            continue;
        find_subnet(chips, first, found, &members[first]);
        hosts.n = 0;
        for (int i = 0; i < members[first].n; i++) {
            const struct chip *chip = &chips->list.v[members[first].v[i]];

            for (int h = 0; h < chip->hosts.n; h++)
                vec_push(&hosts, chip->hosts.v[h]);
        }
        ints_sort_unique(&hosts);
        heap_push(&subnets, (struct heap_entry){ -hosts.n, 0, first });
    }
    for (int rank = 0; heap_pop(&subnets, &next); rank++) {
        for (int i = 0; i < members[next.item].n; i++)
            grower->places[members[next.item].v[i]].subnet = rank;
    }
    ints_free_each(members, chips->list.n);
    free(subnets.v);
    free(hosts.v);
    free(found);
}

/* Give every host one home: the leaf with the most unplaced hosts takes them all, and so on.
 * Chips above the leaves come last, and get a leaf of their own for what is left. It goes subnet
 * by subnet, or hosts that share two rails could end up under roots that nothing joins. */
static int place_hosts(struct grower *grower)
{
    struct chips *chips = &grower->chips;
    bool *placed = xcalloc((size_t)chips->hosts.strings.n, sizeof *placed);
    struct names hosts = { 0 }, none = { 0 };
    struct heap queue = { 0 };
    struct heap_entry next;
    int rc = 0;

    for (int i = 0; i < chips->list.n; i++) {
        int turn = 2 * grower->places[i].subnet + (grower->places[i].level != 0);

        heap_push(&queue, (struct heap_entry){ turn, -chips->list.v[i].hosts.n, i });
    }
    while (rc == 0 && heap_pop(&queue, &next)) {
        const struct chip *chip = &chips->list.v[next.item];
        struct place *place = &grower->places[next.item];

        hosts.n = 0;
        for (int h = 0; h < chip->hosts.n; h++) {
            if (!placed[chip->hosts.v[h]])
                vec_push(&hosts, chips->hosts.strings.v[chip->hosts.v[h]]);
        }
        if (hosts.n < -next.tie) {
            next.tie = -hosts.n;
            heap_push(&queue, next);
        } else if (hosts.n > 0) {
            const char *leaf;

            for (int h = 0; h < chip->hosts.n; h++)
                placed[chip->hosts.v[h]] = true;
            place->named = place->level == 0;
            leaf = place->named ? chip->name : chips_new_name(chips, chip->name, "-hosts");
            vec_push(&place->trees, leaf);
            rc = add_record(grower, KIND_SWITCH, leaf, next.item, &hosts, &none);
        }
    }
    free(queue.v);
    free(hosts.v);
    free(placed);
    return rc;
}

/* The highest chip that joins groups names their parent, or failing that a leaf. Level alone
 * will not do: a leaf without hosts is as far from the others as a core switch is. */
static int claim(const struct place *place)
{
    return place->joins ? place->level : -place->level;
}

static void join(struct grower *grower, int a, int b)
{
    struct place *places = grower->places, *into, *from;
    int lead;

    a = unionfind_root(grower->groups, a);
    b = unionfind_root(grower->groups, b);
    if (a == b)
        return;
    unionfind_join(grower->groups, a, b);
    into = &places[a < b ? a : b];
    from = &places[a < b ? b : a];
    lead = claim(&places[from->top]) - claim(&places[into->top]);
    if (lead > 0 || (lead == 0 && from->top < into->top))
        into->top = from->top;
    if (from->trees.n > into->trees.n) { /* move the shorter list */
        struct names longer = from->trees;

        from->trees = into->trees;
        into->trees = longer;
    }
    while (from->trees.n > 0)
        vec_push(&into->trees, from->trees.v[--from->trees.n]);
}

/* Give a common parent to the trees of the chip's group, if it has several. */
static int crown(struct grower *grower, int chip)
{
    struct place *group = &grower->places[unionfind_root(grower->groups, chip)];
    struct place *top = &grower->places[group->top];
    const char *name = grower->chips.list.v[group->top].name;
    struct names none = { 0 };
    int rc;

    if (group->trees.n < 2)
        return 0;
    if (top->named || top->level == 0) {
        char suffix[16] = "-group";

        if (top->group_names++ > 0)
            snprintf(suffix, sizeof suffix, "-g%d", top->group_names);
        name = chips_new_name(&grower->chips, name, suffix);
    }
    top->named = true;
    rc = add_record(grower, KIND_SWITCH, name, group->top, &none, &group->trees);
    group->trees.v[0] = name;
    group->trees.n = 1;
    return rc;
}

static bool joins_groups(struct grower *grower, int chip)
{
    const struct ints *neighbours = &grower->chips.list.v[chip].neighbours;
    int met = -1;

    for (int n = 0; n < neighbours->n; n++) {
        int group = unionfind_root(grower->groups, neighbours->v[n]);

        if (grower->places[neighbours->v[n]].level >= grower->places[chip].level)
            continue;
        if (met >= 0 && met != group)
            return true;
        met = group;
    }
    return false;
}

/* Each round takes the cables of one level that run sideways or up. Groups only ever merge,
 * so the result is a forest, and parallel spines become one switch. */
static int group_upwards(struct grower *grower)
{
    const struct ints *order = &grower->by_level;

    for (int first = 0, end = 0; first < order->n; first = end) {
        int level = grower->places[order->v[first]].level;

        while (end < order->n && grower->places[order->v[end]].level == level)
            end++;
        for (int i = end; i < order->n && grower->places[order->v[i]].level == level + 1; i++)
            grower->places[order->v[i]].joins = joins_groups(grower, order->v[i]);
        for (int i = first; i < end; i++) {
            const struct ints *neighbours = &grower->chips.list.v[order->v[i]].neighbours;

            for (int n = 0; n < neighbours->n; n++)
                join(grower, order->v[i], neighbours->v[n]);
        }
        for (int i = first; i < end; i++) {
            if (crown(grower, order->v[i]) < 0)
                return -1;
        }
    }
    return 0;
}

static int add_chips(struct grower *grower)
{
    const struct chips *chips = &grower->chips;
    struct names hosts = { 0 }, neighbours = { 0 };
    int rc = 0;

    for (int i = 0; i < chips->list.n && rc == 0; i++) {
        const struct chip *chip = &chips->list.v[i];

        hosts.n = neighbours.n = 0;
        for (int h = 0; h < chip->hosts.n; h++)
            vec_push(&hosts, chips->hosts.strings.v[chip->hosts.v[h]]);
        for (int n = 0; n < chip->neighbours.n; n++) {
            if (chip->neighbours.v[n] > i) /* once for each cable */
                vec_push(&neighbours, chips->list.v[chip->neighbours.v[n]].name);
        }
        rc = add_record(grower, KIND_PHYSICAL_SWITCH, chip->name, i, &hosts, &neighbours);
    }
    free(hosts.v);
    free(neighbours.v);
    return rc;
}

static int apply_name_map(struct fabric *fabric, const char *path, struct error *err)
{
    static const char *const defaults[] = { "/etc/rdma/ib-node-name-map",
                                            "/etc/infiniband-diags/ib-node-name-map" };
    struct input *in;
    int rc;

    for (int i = 0; !path && i < ARRAY_LEN(defaults); i++)
        path = access(defaults[i], R_OK) == 0 ? defaults[i] : NULL;
    if (!path)
        return 0;
    in = input_open(path, err);
    rc = in ? fabric_name_map_read(fabric, in, err) : -1;
    input_close(in);
    return rc;
}

static void note_gaps(const struct fabric *fabric, struct builder *builder)
{
    struct error gaps = { "" };
    int missing = 0;

    for (int i = 0; i < fabric->devices.n; i++)
        missing += !fabric->devices.v[i].recorded;
    if (fabric->complaint)
        error_format(&gaps, "%.200s", fabric->complaint);
    else if (missing)
        error_format(&gaps, "cables lead to %d device%s without a record", missing,
                     text_plural(missing));
    if (*gaps.text)
        builder_cluster(builder)->fabric_gaps = pool_text(builder_pool(builder), gaps.text);
}

static void explain_no_hosts(const struct fabric *fabric, const struct fabric_options *options,
                             struct error *err)
{
    if (fabric->complaint)
        error_format(err, "no nodes: the fabric is incomplete: %.200s", fabric->complaint);
    else if (fabric->cables.n == 0)
        error_format(err, "no nodes: the fabric has no cables: the adapter's link is down, or the "
                          "dump is truncated");
    else
        error_format(err, "no nodes: no switch of the fabric has an adapter with a host name%s",
                     options->adapters.n ? " that --adapter matches"
                                         : "; --node-name-map can give them names");
}

int fabric_to_switches(struct fabric *fabric, const struct fabric_options *options,
                       struct builder *builder, struct error *err)
{
    struct grower grower = { .builder = builder, .err = err };
    int rc = -1;

    if (apply_name_map(fabric, options->name_map, err) < 0)
        return -1;
    note_gaps(fabric, builder);
    chips_build(&grower.chips, fabric, options, builder);
    grower.places = xcalloc((size_t)grower.chips.list.n, sizeof *grower.places);
    grower.groups = unionfind_create(grower.chips.list.n);
    assign_levels(&grower);
    rank_subnets(&grower);
    if (grower.by_level.n == 0 && builder_count(builder, KIND_NODE) == 0)
        explain_no_hosts(fabric, options, err);
    else if (place_hosts(&grower) == 0 && group_upwards(&grower) == 0)
        rc = add_chips(&grower);
    for (int i = 0; i < grower.chips.list.n; i++)
        free(grower.places[i].trees.v);
    chips_release(&grower.chips);
    free(grower.places);
    free(grower.groups);
    free(grower.by_level.v);
    return rc;
}
