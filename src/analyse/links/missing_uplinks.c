/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Leaves with fewer cables to the spines than similar leaves. Leaves are similar if they are under
 * the same spines and their fastest uplinks have the same lane speed. A similar leaf with the usual
 * number of uplinks serves as the reference, which shows where the missing cables should be. */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "analyse/links/value_groups.h"
#include "util/text.h"
#include "util/unionfind.h"

enum {
    MAX_REFERENCES = 256 /* that are tried for one leaf; no spine has more ports than this */
};

struct checker {
    const struct snapshot *snap;
    const struct switch_cables *switches;
    struct value_groups uplinks, adapters; /* how many each leaf has, grouped by similarity_key() */
    struct link_problems *problems;
};

static const struct cable *uplink_of(const struct checker *checker, int leaf, int number)
{
    return &checker->snap->cables.v[checker->switches[leaf].to_spines.v[number]];
}

static int uplink_count(const struct checker *checker, int leaf)
{
    return checker->switches[leaf].to_spines.n;
}

/* Which end of an uplink is on the leaf: 0 or 1. Both ends are on switches. */
static int leaf_end(const struct cable *uplink, int leaf)
{
    return uplink->ends[0].index == leaf ? 0 : 1;
}

static int spine_of(const struct checker *checker, int leaf, int number)
{
    const struct cable *uplink = uplink_of(checker, leaf, number);

    return uplink->ends[1 - leaf_end(uplink, leaf)].index;
}

static int port_of(const struct checker *checker, int leaf, int number)
{
    const struct cable *uplink = uplink_of(checker, leaf, number);

    return uplink->ends[leaf_end(uplink, leaf)].port;
}

static bool has_uplinks(const struct checker *checker, int sw)
{
    return checker->switches[sw].is_leaf && uplink_count(checker, sw) > 0;
}

/* A pod is a set of leaves with the spines that they share. Returns the pods as disjoint sets,
 * which the caller frees. */
static int *find_pods(const struct checker *checker)
{
    int *pods = unionfind_create(checker->snap->fabric.switches.n);

    for (int sw = 0; sw < checker->snap->fabric.switches.n; sw++) {
        if (!has_uplinks(checker, sw))
            continue;
        for (int i = 0; i < uplink_count(checker, sw); i++)
            unionfind_join(pods, sw, spine_of(checker, sw, i));
    }
    return pods;
}

static struct group_key similarity_key(const struct checker *checker, int *pods, int leaf)
{
    enum lane_speed fastest = SPEED_UNKNOWN;

    for (int i = 0; i < uplink_count(checker, leaf); i++)
        fastest = MAX(fastest, uplink_of(checker, leaf, i)->rate.speed);
    return (struct group_key){ unionfind_root(pods, leaf), (int)fastest };
}

/* Replace *uplinks by the uplinks of a leaf, grouped by spine. Each value is the leaf's port. */
static void group_uplinks(struct value_groups *uplinks, const struct checker *checker, int leaf)
{
    uplinks->n = 0;
    for (int i = 0; i < uplink_count(checker, leaf); i++)
        value_groups_add(uplinks, (struct group_key){ spine_of(checker, leaf, i), 0 },
                         port_of(checker, leaf, i), i);
    value_groups_sort(uplinks);
}

enum match {
    NO_MATCH,
    SAME_SPINES, /* the reference has at least as many cables to each spine */
    SAME_PORTS   /* and the reference uses all the ports that the leaf uses */
};

static enum match match_uplinks(const struct value_groups *own,
                                const struct value_groups *reference)
{
    enum match match = SAME_PORTS;

    for (int i = 0; i < own->n; i++) {
        struct value_group expected = value_groups_find(reference, own->v[i].key);

        if (expected.n < value_groups_find(own, own->v[i].key).n)
            return NO_MATCH;
        if (value_group_equal(expected, own->v[i].value).n == 0)
            match = SAME_SPINES;
    }
    return match;
}

/* Fill *reference with the uplinks of the candidate that matches best, unless the result is
 * NO_MATCH. */
static enum match choose_reference(struct value_groups *reference, const struct checker *checker,
                                   const struct value_groups *own, struct value_group candidates)
{
    enum match best = NO_MATCH;
    int chosen = -1;

    for (int i = 0; i < MIN(candidates.n, MAX_REFERENCES) && best != SAME_PORTS; i++) {
        enum match match;

        group_uplinks(reference, checker, candidates.v[i].item);
        match = match_uplinks(own, reference);
        if (match > best) {
            best = match;
            chosen = candidates.v[i].item;
        }
    }
    if (chosen >= 0)
        group_uplinks(reference, checker, chosen);
    return best;
}

/* Whether the leaf has the same number of cables to each of the reference's spines, and those
 * spines are two or more. Faults seldom leave so even a pattern. */
static bool is_evenly_thinner(const struct value_groups *own, const struct value_groups *reference)
{
    int each = value_groups_find(own, own->v[0].key).n;

    for (int i = 0; i < reference->n; i++) {
        if (value_groups_find(own, reference->v[i].key).n != each)
            return false;
    }
    return each < own->n;
}

/* Whether the leaf may have fewer uplinks by design: the leaf serves fewer hosts than similar
 * leaves do, or another similar leaf has the same number of uplinks. */
static bool may_be_built_smaller(const struct checker *checker, const struct grouped_value *leaf)
{
    const struct grouped_value *usual =
        value_group_usual(value_groups_find(&checker->adapters, leaf->key));

    if (checker->switches[leaf->item].to_adapters.n < usual->value)
        return true;
    return value_group_equal(value_groups_find(&checker->uplinks, leaf->key), leaf->value).n > 1;
}

static struct cable_end end_on(const struct checker *checker, int sw)
{
    return (struct cable_end){ .name = checker->snap->fabric.switches.v[sw].name, .index = sw };
}

static struct link_problem problem_at(const struct checker *checker, int leaf)
{
    return (struct link_problem){ .kind = LINK_MISSING,
                                  .ends[0] = end_on(checker, leaf),
                                  .end_count = 1,
                                  .leaf = checker->switches[leaf].tree_leaf };
}

/* own and reference are the cables to one spine. port is the leaf's, or 0 if unknown. */
static void report_missing(struct checker *checker, int leaf, int port, struct value_group own,
                           struct value_group reference)
{
    struct link_problem problem = problem_at(checker, leaf);

    problem.ends[0].port = port;
    problem.ends[1] = end_on(checker, reference.v[0].key.first);
    problem.end_count = 2;
    link_problems_add(checker->problems, checker->snap, problem,
                      "the leaf has %d cable%s to this spine; other leaves have %d", own.n,
                      text_plural(own.n), reference.n);
}

/* Report each missing port if the ports are known, or else one problem for the spine. */
static void report_spine(struct checker *checker, int leaf, struct value_group own,
                         struct value_group reference, enum match match)
{
    if (match != SAME_PORTS) {
        report_missing(checker, leaf, 0, own, reference);
        return;
    }
    for (int i = 0; i < reference.n; i++) {
        int port = reference.v[i].value;

        if (value_group_equal(own, port).n == 0)
            report_missing(checker, leaf, port, own, reference);
    }
}

static void report_spines(struct checker *checker, int leaf, const struct value_groups *own,
                          const struct value_groups *reference, enum match match)
{
    for (int i = 0; i < reference->n;) {
        struct value_group expected = value_groups_find(reference, reference->v[i].key);
        struct value_group present = value_groups_find(own, reference->v[i].key);

        if (present.n < expected.n)
            report_spine(checker, leaf, present, expected, match);
        i += expected.n;
    }
}

static void check_leaf(struct checker *checker, const struct grouped_value *leaf)
{
    struct value_group similar = value_groups_find(&checker->uplinks, leaf->key);
    int usual = value_group_usual(similar)->value;
    struct value_groups own = { 0 }, reference = { 0 };
    enum match match;
    bool has_far_fewer, is_thinner;

    if (leaf->value >= usual)
        return;
    group_uplinks(&own, checker, leaf->item);
    match = choose_reference(&reference, checker, &own, value_group_equal(similar, usual));
    has_far_fewer = 2 * leaf->value <= usual && usual - leaf->value > 1;
    is_thinner = match != NO_MATCH && is_evenly_thinner(&own, &reference);
    if ((has_far_fewer || is_thinner) && may_be_built_smaller(checker, leaf))
        goto done; /* the leaf was built that way */
    if (match == NO_MATCH)
        link_problems_add(checker->problems, checker->snap, problem_at(checker, leaf->item),
                          "the leaf has %d uplink%s; other leaves have %d", leaf->value,
                          text_plural(leaf->value), usual);
    else
        report_spines(checker, leaf->item, &own, &reference, match);
done:
    free(own.v);
    free(reference.v);
}

void missing_uplinks_find(struct link_problems *problems, const struct snapshot *snap,
                          const struct switch_cables *switches)
{
    struct checker checker = { .snap = snap, .switches = switches, .problems = problems };
    struct value_groups leaves = { 0 }; /* in the order of the switches */
    int *pods = find_pods(&checker);

    for (int sw = 0; sw < snap->fabric.switches.n; sw++) {
        struct group_key key;

        if (!has_uplinks(&checker, sw))
            continue;
        key = similarity_key(&checker, pods, sw);
        value_groups_add(&leaves, key, uplink_count(&checker, sw), sw);
        value_groups_add(&checker.uplinks, key, uplink_count(&checker, sw), sw);
        value_groups_add(&checker.adapters, key, switches[sw].to_adapters.n, sw);
    }
    value_groups_sort(&checker.uplinks);
    value_groups_sort(&checker.adapters);
    for (int i = 0; i < leaves.n; i++)
        check_leaf(&checker, &leaves.v[i]);
    free(pods);
    free(leaves.v);
    free(checker.uplinks.v);
    free(checker.adapters.v);
}
