/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nodes with fewer cables than similar nodes. Nodes are similar if their names differ only in
 * digits, and most similar if they are also on the same leaf of the tree. A similar node with the
 * usual number of cables serves as the reference, which shows where the missing cables should be. A
 * node without any cable may just be off, and is passed over. */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "analyse/links/value_groups.h"
#include "analyse/network/spanning_tree.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    /* If so many similar hosts on one leaf all have one cable of two, they were built that way. */
    MIN_HOSTS_BY_DESIGN = 4
};

/* In the groups, each value is how many cables a node has. */
struct checker {
    const struct snapshot *snap;
    const struct switch_cables *switches;
    struct ints *cables_of_node;
    int *pattern_of_node; /* from name_patterns_number(); -1 if the node is not checked */
    struct value_groups by_pattern, by_leaf, by_leaf_and_pattern;
    struct link_problems *problems;
};

static int leaf_of(const struct checker *checker, int node)
{
    return spanning_tree_primary_leaf(&checker->snap->network, node);
}

static int cable_count(const struct checker *checker, int node)
{
    return checker->cables_of_node[node].n;
}

static const struct cable *cable_of(const struct checker *checker, int node, int number)
{
    return &checker->snap->cables.v[checker->cables_of_node[node].v[number]];
}

static void checker_fill(struct checker *checker)
{
    const struct snapshot *snap = checker->snap;
    struct name_patterns patterns = { 0 };

    checker->cables_of_node = xcalloc((size_t)snap->nodes.n, sizeof *checker->cables_of_node);
    checker->pattern_of_node = ints_filled(snap->nodes.n, -1);
    for (int i = 0; i < snap->cables.n; i++) {
        const struct cable *cable = &snap->cables.v[i];

        if (cable_serves_adapter(cable) && cable->ends[1].index >= 0)
            vec_push(&checker->cables_of_node[cable->ends[1].index], i);
    }
    for (int node = 0; node < snap->nodes.n; node++) {
        int count = cable_count(checker, node);
        int leaf = leaf_of(checker, node);
        int pattern;

        if (count == 0 || count > MAX_RAILS)
            continue;
        pattern = name_patterns_number(&patterns, snap->nodes.v[node].name, NULL);
        checker->pattern_of_node[node] = pattern;
        value_groups_add(&checker->by_pattern, (struct group_key){ pattern, 0 }, count, node);
        value_groups_add(&checker->by_leaf, (struct group_key){ leaf, 0 }, count, node);
        value_groups_add(&checker->by_leaf_and_pattern, (struct group_key){ leaf, pattern }, count,
                         node);
    }
    value_groups_sort(&checker->by_pattern);
    value_groups_sort(&checker->by_leaf);
    value_groups_sort(&checker->by_leaf_and_pattern);
    name_patterns_release(&patterns);
}

static void checker_release(struct checker *checker)
{
    ints_free_each(checker->cables_of_node, checker->snap->nodes.n);
    free(checker->pattern_of_node);
    free(checker->by_pattern.v);
    free(checker->by_leaf.v);
    free(checker->by_leaf_and_pattern.v);
}

/* Whether a node with count cables is of another make: the node has at most half the usual cables,
 * and so have several similar nodes on the leaf. Two such nodes suffice if each lacks two or more
 * cables. */
static bool is_built_smaller(struct value_group nearby, int count, int usual)
{
    int as_few = value_group_equal(nearby, count).n;

    if (2 * count > usual)
        return false;
    return as_few >= MIN_HOSTS_BY_DESIGN || (as_few > 1 && usual - count > 1);
}

/* Whether each cable of the node goes to a different physical switch, and each of those switches is
 * a rail of the node's leaf that serves more than half as many hosts as there are neighbours. */
static bool has_only_common_rails(const struct checker *checker, int node, int neighbours)
{
    const struct snapshot *snap = checker->snap;
    const struct ints *rails = &snap->fabric.uplinks[node];

    if (rails->n != cable_count(checker, node))
        return false;
    for (int i = 0; i < rails->n; i++) {
        if (checker->switches[rails->v[i]].tree_leaf != leaf_of(checker, node))
            return false;
        if (2 * snap->fabric.switches.v[rails->v[i]].hosts.n <= neighbours)
            return false;
    }
    return true;
}

/* Most hosts of a leaf may each lack some cable, while each rail still has most hosts. The host
 * with the most cables then shows what is usual. */
static const struct grouped_value *usual_on_leaf(const struct checker *checker,
                                                 struct value_group nearby)
{
    const struct grouped_value *best = &nearby.v[nearby.n - 1];

    return has_only_common_rails(checker, best->item, nearby.n) ? best : value_group_usual(nearby);
}

/* Returns a node that has as many cables as the given node should have, on the same leaf if
 * possible. Returns the given node if nothing shows that it should have more. */
static int find_reference(const struct checker *checker, int node)
{
    int leaf = leaf_of(checker, node);
    int pattern = checker->pattern_of_node[node];
    struct value_group nearby =
        value_groups_find(&checker->by_leaf_and_pattern, (struct group_key){ leaf, pattern });
    struct value_group everywhere =
        value_groups_find(&checker->by_pattern, (struct group_key){ pattern, 0 });
    const struct grouped_value *usual = value_group_usual(everywhere);
    int count = cable_count(checker, node);

    /* No other node has a similar name, so all nodes of the leaf count. They may be of another
     * make, so only a lack of less than half the cables is a fault. */
    if (everywhere.n == 1) {
        nearby = value_groups_find(&checker->by_leaf, (struct group_key){ leaf, 0 });
        usual = value_group_usual(nearby);
        return 2 * count > usual->value ? usual->item : node;
    }
    /* If the nodes of a leaf all lack a few cables, the leaf has lost a rail. If they lack half the
     * cables or more, they were built that way. */
    if (nearby.n > 2) {
        const struct grouped_value *local = usual_on_leaf(checker, nearby);

        if (local->value >= usual->value || 2 * local->value <= usual->value)
            usual = local;
    }
    if (is_built_smaller(nearby, count, usual->value))
        return node;
    nearby = value_group_equal(nearby, usual->value);
    return nearby.n > 0 ? nearby.v[0].item : usual->item;
}

typedef bool same_fn(const struct cable *a, const struct cable *b);

static bool same_switch(const struct cable *a, const struct cable *b)
{
    return a->ends[0].index == b->ends[0].index;
}

static bool same_adapter(const struct cable *a, const struct cable *b)
{
    return a->ends[1].port == b->ends[1].port && text_equal(a->ends[1].adapter, b->ends[1].adapter);
}

/* Replace *lacking by the numbers of the reference's cables for which the node has no counterpart.
 * Returns whether those cables account exactly for the difference in cable counts. */
static bool find_lacking(struct ints *lacking, const struct checker *checker, int node,
                         int reference, same_fn *same)
{
    lacking->n = 0;
    for (int expected = 0; expected < cable_count(checker, reference); expected++) {
        bool is_found = false;

        for (int own = 0; own < cable_count(checker, node) && !is_found; own++)
            is_found = same(cable_of(checker, node, own), cable_of(checker, reference, expected));
        if (!is_found)
            vec_push(lacking, expected);
    }
    return lacking->n == cable_count(checker, reference) - cable_count(checker, node);
}

/* The switch port of the node's cables, if that is the same on all its switches; otherwise 0. */
static int common_port(const struct checker *checker, int node)
{
    int port = cable_of(checker, node, 0)->ends[0].port;

    for (int i = 1; i < cable_count(checker, node); i++) {
        if (cable_of(checker, node, i)->ends[0].port != port)
            return 0;
    }
    return port;
}

/* end is on the switch where the node's cable should be. Fill in the port, if both the node and the
 * reference use one port number on all their switches, and the node's port is free here. Returns a
 * remark if an adapter on the switch may be the node's, and otherwise "". */
static const char *locate(struct cable_end *end, const struct checker *checker, int node,
                          int reference)
{
    const struct ints *cables = &checker->switches[end->index].to_adapters;
    const char *remark = "";

    end->port = common_port(checker, reference) > 0 ? common_port(checker, node) : 0;
    for (int i = 0; i < MIN(cables->n, MAX_PORT_NUMBER); i++) {
        const struct cable *cable = &checker->snap->cables.v[cables->v[i]];

        if (cable->ends[0].port == end->port)
            end->port = 0;
        if (!cable->ends[1].name)
            remark = "; the missing adapter may be on that switch without a host name";
    }
    return remark;
}

static void report(struct checker *checker, int node, int reference, const struct cable *lacking)
{
    int count = cable_count(checker, node);
    struct link_problem problem = {
        .kind = LINK_MISSING,
        .ends[0] = { .name = checker->snap->nodes.v[node].name, .adapter = "", .index = node },
        .end_count = 1,
        .leaf = leaf_of(checker, node),
    };
    const char *remark = "";

    if (lacking) {
        problem.ends[0].adapter = lacking->ends[1].adapter;
        problem.ends[0].port = lacking->ends[1].port;
    }
    if (lacking && leaf_of(checker, reference) == problem.leaf) {
        problem.ends[1] = lacking->ends[0];
        problem.end_count = 2;
        remark = locate(&problem.ends[1], checker, node, reference);
    }
    link_problems_add(checker->problems, checker->snap, problem,
                      "the host has %d cable%s; similar hosts have %d%s", count, text_plural(count),
                      cable_count(checker, reference), remark);
}

/* Cables are matched by switch before they are matched by adapter, since a host that loses an
 * adapter may renumber the other adapters. */
static void check_node(struct checker *checker, int node)
{
    int reference = find_reference(checker, node);
    struct ints lacking = { 0 };

    if (cable_count(checker, reference) <= cable_count(checker, node))
        return;
    if (find_lacking(&lacking, checker, node, reference, same_switch) ||
        find_lacking(&lacking, checker, node, reference, same_adapter)) {
        for (int i = 0; i < lacking.n; i++)
            report(checker, node, reference, cable_of(checker, reference, lacking.v[i]));
    } else {
        report(checker, node, reference, NULL);
    }
    free(lacking.v);
}

void missing_adapters_find(struct link_problems *problems, const struct snapshot *snap,
                           const struct switch_cables *switches)
{
    struct checker checker = { .snap = snap, .switches = switches, .problems = problems };

    checker_fill(&checker);
    for (int node = 0; node < snap->nodes.n; node++) {
        if (checker.pattern_of_node[node] >= 0)
            check_node(&checker, node);
    }
    checker_release(&checker);
}
