/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cables that carry less than similar cables. A dump says how fast a cable runs, not how fast the
 * cable could run. So a fault shows only as an exception, and a rate that a cable shares with the
 * most similar cables is taken to be intended. */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "analyse/links/value_groups.h"
#include "analyse/network/spanning_tree.h"

/* Each value is the rate of a cable in Mb/s. A trunk is a cable between two switches. The pattern
 * of a host's cable is from name_patterns_number(): gpu01 mlx5_0 and gpu17 mlx5_0 have the same. */
struct rates {
    int highest;
    int *pattern_of_cable;
    struct value_groups by_pattern;
    struct value_groups by_switch_and_pattern;
    struct value_groups adapters_by_switch;
    struct value_groups trunks_by_switch;
    struct value_groups trunks_by_both_switches;

    /* By pattern and rate: one cable for each switch on which that rate is usual for the pattern.
     * Such an island, for example an older rack, shows that the rate is intended. */
    struct value_groups islands;
};

static const struct value_group NO_CABLES = { 0 };

static struct value_group group_of(const struct value_groups *groups, int first, int second)
{
    return value_groups_find(groups, (struct group_key){ first, second });
}

static void add_cable(struct rates *rates, struct name_patterns *patterns,
                      const struct cable *cable, int index)
{
    const struct cable_end *far = &cable->ends[1];
    int mbps = link_rate_mbps(cable->rate);
    int sw = cable->ends[0].index;

    if (mbps == 0)
        return;
    rates->highest = MAX(rates->highest, mbps);
    if (cable_serves_adapter(cable)) {
        int pattern = name_patterns_number(patterns, far->name, far->adapter);

        rates->pattern_of_cable[index] = pattern;
        value_groups_add(&rates->by_pattern, (struct group_key){ pattern, 0 }, mbps, index);
        value_groups_add(&rates->by_switch_and_pattern, (struct group_key){ sw, pattern }, mbps,
                         index);
        value_groups_add(&rates->adapters_by_switch, (struct group_key){ sw, 0 }, mbps, index);
    } else if (cable_joins_switches(cable)) {
        value_groups_add(&rates->trunks_by_switch, (struct group_key){ sw, 0 }, mbps, index);
        value_groups_add(&rates->trunks_by_switch, (struct group_key){ far->index, 0 }, mbps,
                         index);
        value_groups_add(&rates->trunks_by_both_switches, (struct group_key){ sw, far->index },
                         mbps, index);
    }
}

static void find_islands(struct rates *rates)
{
    const struct value_groups *all = &rates->by_switch_and_pattern;

    for (int i = 0; i < all->n;) {
        struct value_group group = value_groups_find(all, all->v[i].key);
        const struct grouped_value *usual = value_group_usual(group);

        if (group.n > 1)
            value_groups_add(&rates->islands, (struct group_key){ usual->key.second, usual->value },
                             usual->value, usual->item);
        i += group.n;
    }
    value_groups_sort(&rates->islands);
}

static void rates_fill(struct rates *rates, const struct snapshot *snap)
{
    struct name_patterns patterns = { 0 };

    rates->pattern_of_cable = ints_filled(snap->cables.n, -1);
    for (int i = 0; i < snap->cables.n; i++)
        add_cable(rates, &patterns, &snap->cables.v[i], i);
    name_patterns_release(&patterns);
    value_groups_sort(&rates->by_pattern);
    value_groups_sort(&rates->by_switch_and_pattern);
    value_groups_sort(&rates->adapters_by_switch);
    value_groups_sort(&rates->trunks_by_switch);
    value_groups_sort(&rates->trunks_by_both_switches);
    find_islands(rates);
}

static void rates_release(struct rates *rates)
{
    free(rates->pattern_of_cable);
    free(rates->by_pattern.v);
    free(rates->by_switch_and_pattern.v);
    free(rates->islands.v);
    free(rates->adapters_by_switch.v);
    free(rates->trunks_by_switch.v);
    free(rates->trunks_by_both_switches.v);
}

/* if_exception() and the judge functions return the faster cables that show a cable to be slow, or
 * NO_CABLES if the cable is not slow. */

/* The faster cables that agree on one rate must outnumber the slow cables by two to one. Where all
 * rates differ, as in a laboratory, there is no norm to fall short of. */
static struct value_group if_exception(struct value_group group, int mbps)
{
    struct value_group faster = value_group_above(group, mbps);
    struct value_group agreeing;

    if (faster.n == 0)
        return NO_CABLES;
    agreeing = value_group_equal(faster, value_group_usual(faster)->value);
    return agreeing.n >= 2 * (group.n - faster.n) ? agreeing : NO_CABLES;
}

static bool switch_runs_faster(const struct rates *rates, int sw, int mbps)
{
    return value_group_above(group_of(&rates->adapters_by_switch, sw, 0), mbps).n > 0 ||
           value_group_above(group_of(&rates->trunks_by_switch, sw, 0), mbps).n > 0;
}

/* A host's cable is compared with the cables of the same pattern on its switch. If those are too
 * few to tell, the pattern's cables on all switches count. If the pattern has only one or two
 * cables, all adapters on the switch count. */
static struct value_group judge_adapter(const struct rates *rates, int sw, int pattern, int mbps)
{
    struct value_group nearby = group_of(&rates->by_switch_and_pattern, sw, pattern);
    struct value_group everywhere = group_of(&rates->by_pattern, pattern, 0);
    struct value_group on_switch = group_of(&rates->adapters_by_switch, sw, 0);
    struct value_group faster_nearby = if_exception(nearby, mbps);
    int as_slow = nearby.n - value_group_above(nearby, mbps).n;
    bool is_usual_nearby = nearby.n > 1 && 2 * as_slow > nearby.n;
    bool is_edge_of_island = as_slow > 1 && group_of(&rates->islands, pattern, mbps).n > 0;

    if (is_usual_nearby || is_edge_of_island)
        return NO_CABLES;
    if (faster_nearby.n > 0)
        return faster_nearby;
    if (as_slow > 2 || !switch_runs_faster(rates, sw, mbps))
        return NO_CABLES;
    if (everywhere.n > 2)
        return if_exception(everywhere, mbps);
    return value_group_equal(on_switch, mbps).n == 1 ? if_exception(on_switch, mbps) : NO_CABLES;
}

/* A trunk is slow for one switch if most of that switch's other trunks are faster or, where there
 * are no other trunks, most of the switch's adapters. */
static struct value_group judge_trunk_at(const struct rates *rates, int sw, int mbps)
{
    struct value_group similar = group_of(&rates->trunks_by_switch, sw, 0);
    int others = similar.n - 1;
    struct value_group faster;

    if (others == 0) {
        similar = group_of(&rates->adapters_by_switch, sw, 0);
        others = similar.n;
    }
    faster = value_group_above(similar, mbps);
    return 2 * faster.n > others ? faster : NO_CABLES;
}

/* A trunk is compared with the other trunks between the same two switches. A single trunk must be
 * slow for both switches, since otherwise one switch may just be older. */
static struct value_group judge_trunk(const struct rates *rates, int a, int b, int mbps)
{
    struct value_group beside = group_of(&rates->trunks_by_both_switches, a, b);
    struct value_group faster = value_group_above(beside, mbps);
    struct value_group at_a, at_b;

    if (beside.n > 1)
        return 2 * faster.n >= beside.n ? faster : NO_CABLES;
    at_a = judge_trunk_at(rates, a, mbps);
    at_b = judge_trunk_at(rates, b, mbps);
    if (at_a.n == 0 || at_b.n == 0)
        return NO_CABLES;
    return value_group_usual(at_a)->value <= value_group_usual(at_b)->value ? at_a : at_b;
}

static struct value_group judge(const struct rates *rates, const struct cable *cable, int index)
{
    int mbps = link_rate_mbps(cable->rate);

    if (mbps == 0 || mbps == rates->highest)
        return NO_CABLES;
    if (cable_serves_adapter(cable))
        return judge_adapter(rates, cable->ends[0].index, rates->pattern_of_cable[index], mbps);
    if (cable_joins_switches(cable))
        return judge_trunk(rates, cable->ends[0].index, cable->ends[1].index, mbps);
    return NO_CABLES;
}

/* Which end is nearer to the hosts: an adapter, or else a leaf. Between equals, the first end. */
static int lower_end(const struct switch_cables *switches, const struct cable *cable)
{
    if (!cable_joins_switches(cable))
        return 1;
    if (switches[cable->ends[0].index].is_leaf)
        return 0;
    return switches[cable->ends[1].index].is_leaf ? 1 : 0;
}

static struct link_problem problem_of(const struct snapshot *snap,
                                      const struct switch_cables *switches,
                                      const struct cable *cable)
{
    int end = lower_end(switches, cable);
    const struct cable_end *lower = &cable->ends[end];
    const struct cable_end *upper = &cable->ends[1 - end];
    struct link_problem problem = {
        .kind = LINK_SLOW, .ends = { *lower, *upper }, .end_count = 2, .cable = cable, .leaf = -1
    };

    if (cable_end_is_switch(lower))
        problem.leaf = switches[lower->index].tree_leaf;
    else if (lower->index >= 0)
        problem.leaf = spanning_tree_primary_leaf(&snap->network, lower->index);
    return problem;
}

void slow_cables_find(struct link_problems *problems, const struct snapshot *snap,
                      const struct switch_cables *switches)
{
    struct rates rates = { 0 };
    struct strbuf why = { 0 };

    rates_fill(&rates, snap);
    for (int i = 0; i < snap->cables.n; i++) {
        const struct cable *cable = &snap->cables.v[i];
        struct value_group faster = judge(&rates, cable, i);

        if (faster.n == 0)
            continue;
        strbuf_truncate(&why, 0);
        strbuf_puts(&why, "the cable runs at ");
        link_rate_format(&why, cable->rate);
        strbuf_puts(&why, "; similar cables run at ");
        link_rate_format(&why, snap->cables.v[value_group_usual(faster)->item].rate);
        link_problems_add(problems, snap, problem_of(snap, switches, cable), "%s", why.data);
    }
    strbuf_release(&why);
    rates_release(&rates);
}
