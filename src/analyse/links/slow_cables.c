/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A dump says how fast a cable runs, not how fast it could. So a fault shows only as an exception,
 * and whatever a cable has in common with its closest peers is taken to be meant. */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "analyse/links/families.h"
#include "analyse/links/peers.h"
#include "analyse/network/spanning_tree.h"

/* Each value is the rate of a cable in Mb/s. A trunk is a cable between two switches. */
struct rates {
    int highest;
    int *family_of_cable;
    struct peers by_family;
    struct peers by_switch_and_family;
    struct peers adapters_by_switch;
    struct peers trunks_by_switch;
    struct peers trunks_by_both_switches;

    /* By family and rate, one cable for each switch on which that rate is usual for the family.
     * Such an island, as an older rack is, shows that the rate is meant. */
    struct peers islands;
};

static const struct peer_group NO_PEERS = { 0 };

static struct peer_group group_of(const struct peers *peers, int first, int second)
{
    return peers_group(peers, (struct peer_key){ first, second });
}

static void add_cable(struct rates *rates, struct families *families, const struct cable *cable,
                      int index)
{
    const struct cable_end *far = &cable->ends[1];
    int mbps = link_rate_mbps(cable->rate);
    int sw = cable->ends[0].index;

    if (mbps == 0)
        return;
    rates->highest = MAX(rates->highest, mbps);
    if (cable_serves_adapter(cable)) {
        int family = families_number(families, far->name, far->adapter);

        rates->family_of_cable[index] = family;
        peers_add(&rates->by_family, (struct peer_key){ family, 0 }, mbps, index);
        peers_add(&rates->by_switch_and_family, (struct peer_key){ sw, family }, mbps, index);
        peers_add(&rates->adapters_by_switch, (struct peer_key){ sw, 0 }, mbps, index);
    } else if (cable_joins_switches(cable)) {
        peers_add(&rates->trunks_by_switch, (struct peer_key){ sw, 0 }, mbps, index);
        peers_add(&rates->trunks_by_switch, (struct peer_key){ far->index, 0 }, mbps, index);
        peers_add(&rates->trunks_by_both_switches, (struct peer_key){ sw, far->index }, mbps,
                  index);
    }
}

static void find_islands(struct rates *rates)
{
    const struct peers *all = &rates->by_switch_and_family;

    for (int i = 0; i < all->n;) {
        struct peer_group group = peers_group(all, all->v[i].key);
        const struct peer *usual = peers_usual(group);

        if (group.n > 1)
            peers_add(&rates->islands, (struct peer_key){ usual->key.second, usual->value },
                      usual->value, usual->item);
        i += group.n;
    }
    peers_sort(&rates->islands);
}

static void rates_fill(struct rates *rates, const struct snapshot *snap)
{
    struct families families = { 0 };

    rates->family_of_cable = ints_filled(snap->cables.n, -1);
    for (int i = 0; i < snap->cables.n; i++)
        add_cable(rates, &families, &snap->cables.v[i], i);
    families_release(&families);
    peers_sort(&rates->by_family);
    peers_sort(&rates->by_switch_and_family);
    peers_sort(&rates->adapters_by_switch);
    peers_sort(&rates->trunks_by_switch);
    peers_sort(&rates->trunks_by_both_switches);
    find_islands(rates);
}

static void rates_release(struct rates *rates)
{
    free(rates->family_of_cable);
    free(rates->by_family.v);
    free(rates->by_switch_and_family.v);
    free(rates->islands.v);
    free(rates->adapters_by_switch.v);
    free(rates->trunks_by_switch.v);
    free(rates->trunks_by_both_switches.v);
}

/* Each function below returns the faster peers that show a cable to be slow, or none. */

/* Those that agree on one rate must outnumber the slow ones by two to one. Where all differ, as in
 * a laboratory, there is no norm to fall short of. */
static struct peer_group if_exception(struct peer_group group, int mbps)
{
    struct peer_group faster = peers_above(group, mbps);
    struct peer_group agreeing;

    if (faster.n == 0)
        return NO_PEERS;
    agreeing = peers_equal(faster, peers_usual(faster)->value);
    return agreeing.n >= 2 * (group.n - faster.n) ? agreeing : NO_PEERS;
}

static bool switch_runs_faster(const struct rates *rates, int sw, int mbps)
{
    return peers_above(group_of(&rates->adapters_by_switch, sw, 0), mbps).n > 0 ||
           peers_above(group_of(&rates->trunks_by_switch, sw, 0), mbps).n > 0;
}

/* Its peers are its family on its switch; if they are too few to tell, its whole family; and if it
 * has none to speak of, all the adapters on its switch. */
static struct peer_group judge_adapter(const struct rates *rates, int sw, int family, int mbps)
{
    struct peer_group nearby = group_of(&rates->by_switch_and_family, sw, family);
    struct peer_group everywhere = group_of(&rates->by_family, family, 0);
    struct peer_group on_switch = group_of(&rates->adapters_by_switch, sw, 0);
    struct peer_group faster_nearby = if_exception(nearby, mbps);
    int as_slow = nearby.n - peers_above(nearby, mbps).n;
    bool is_usual_nearby = nearby.n > 1 && 2 * as_slow > nearby.n;
    bool is_edge_of_island = as_slow > 1 && group_of(&rates->islands, family, mbps).n > 0;

    if (is_usual_nearby || is_edge_of_island)
        return NO_PEERS;
    if (faster_nearby.n > 0)
        return faster_nearby;
    if (as_slow > 2 || !switch_runs_faster(rates, sw, mbps))
        return NO_PEERS;
    if (everywhere.n > 2)
        return if_exception(everywhere, mbps);
    return peers_equal(on_switch, mbps).n == 1 ? if_exception(on_switch, mbps) : NO_PEERS;
}

/* Whether most of the switch's other trunks are faster, or if it has none, most of its adapters. */
static struct peer_group judge_trunk_at(const struct rates *rates, int sw, int mbps)
{
    struct peer_group peers = group_of(&rates->trunks_by_switch, sw, 0);
    int others = peers.n - 1;
    struct peer_group faster;

    if (others == 0) {
        peers = group_of(&rates->adapters_by_switch, sw, 0);
        others = peers.n;
    }
    faster = peers_above(peers, mbps);
    return 2 * faster.n > others ? faster : NO_PEERS;
}

/* Its peers are the cables that run beside it. One that is alone must be slow for both switches, or
 * one of those is just older. */
static struct peer_group judge_trunk(const struct rates *rates, int a, int b, int mbps)
{
    struct peer_group beside = group_of(&rates->trunks_by_both_switches, a, b);
    struct peer_group faster = peers_above(beside, mbps);
    struct peer_group at_a, at_b;

    if (beside.n > 1)
        return 2 * faster.n >= beside.n ? faster : NO_PEERS;
    at_a = judge_trunk_at(rates, a, mbps);
    at_b = judge_trunk_at(rates, b, mbps);
    if (at_a.n == 0 || at_b.n == 0)
        return NO_PEERS;
    return peers_usual(at_a)->value <= peers_usual(at_b)->value ? at_a : at_b;
}

static struct peer_group judge(const struct rates *rates, const struct cable *cable, int index)
{
    int mbps = link_rate_mbps(cable->rate);

    if (mbps == 0 || mbps == rates->highest)
        return NO_PEERS;
    if (cable_serves_adapter(cable))
        return judge_adapter(rates, cable->ends[0].index, rates->family_of_cable[index], mbps);
    if (cable_joins_switches(cable))
        return judge_trunk(rates, cable->ends[0].index, cable->ends[1].index, mbps);
    return NO_PEERS;
}

/* Which end is nearer to the hosts: an adapter, or else a leaf. Of two alike, the first. */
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
        struct peer_group faster = judge(&rates, cable, i);

        if (faster.n == 0)
            continue;
        strbuf_truncate(&why, 0);
        link_rate_format(&why, cable->rate);
        strbuf_puts(&why, ", where its peers have ");
        link_rate_format(&why, snap->cables.v[peers_usual(faster)->item].rate);
        link_problems_add(problems, snap, problem_of(snap, switches, cable), "%s", why.data);
    }
    strbuf_release(&why);
    rates_release(&rates);
}
