/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The like of a node are its family on its leaf of the tree. One of them that is whole serves as
 * the model, which shows where the missing cables should be. */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "analyse/links/families.h"
#include "analyse/links/peers.h"
#include "analyse/network/spanning_tree.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    MIN_HOSTS_OF_A_KIND = 4 /* so many on one leaf with one cable less were built that way */
};

/* Each value is how many cables a node has. */
struct census {
    const struct snapshot *snap;
    const struct switch_cables *switches;
    struct ints *cables_of_node;
    int *family_of_node;
    struct peers by_family, by_leaf, by_leaf_and_family;
    struct link_problems *problems;
};

static int leaf_of(const struct census *census, int node)
{
    return spanning_tree_primary_leaf(&census->snap->network, node);
}

static int cable_count(const struct census *census, int node)
{
    return census->cables_of_node[node].n;
}

static const struct cable *cable_of(const struct census *census, int node, int number)
{
    return &census->snap->cables.v[census->cables_of_node[node].v[number]];
}

static void census_fill(struct census *census)
{
    const struct snapshot *snap = census->snap;
    struct families families = { 0 };

    census->cables_of_node = xcalloc((size_t)snap->nodes.n, sizeof *census->cables_of_node);
    census->family_of_node = ints_filled(snap->nodes.n, -1);
    for (int i = 0; i < snap->cables.n; i++) {
        const struct cable *cable = &snap->cables.v[i];

        if (cable_serves_adapter(cable) && cable->ends[1].index >= 0)
            vec_push(&census->cables_of_node[cable->ends[1].index], i);
    }
    for (int node = 0; node < snap->nodes.n; node++) {
        int count = cable_count(census, node);
        int leaf = leaf_of(census, node);
        int family;

        if (count == 0 || count > MAX_RAILS)
            continue;
        family = families_number(&families, snap->nodes.v[node].name, NULL);
        census->family_of_node[node] = family;
        peers_add(&census->by_family, (struct peer_key){ family, 0 }, count, node);
        peers_add(&census->by_leaf, (struct peer_key){ leaf, 0 }, count, node);
        peers_add(&census->by_leaf_and_family, (struct peer_key){ leaf, family }, count, node);
    }
    peers_sort(&census->by_family);
    peers_sort(&census->by_leaf);
    peers_sort(&census->by_leaf_and_family);
    families_release(&families);
}

static void census_release(struct census *census)
{
    ints_free_each(census->cables_of_node, census->snap->nodes.n);
    free(census->family_of_node);
    free(census->by_family.v);
    free(census->by_leaf.v);
    free(census->by_leaf_and_family.v);
}

/* Whether several of its neighbours have as few, and so many less that it is another make. */
static bool is_smaller_kind(struct peer_group nearby, int count, int usual)
{
    int alike = peers_equal(nearby, count).n;

    if (2 * count > usual)
        return false;
    return alike >= MIN_HOSTS_OF_A_KIND || (alike > 1 && usual - count > 1);
}

/* Whether each cable of the node goes to another rail of its own leaf of the tree, and one that
 * serves more than half of so many neighbours. */
static bool has_only_common_rails(const struct census *census, int node, int neighbours)
{
    const struct snapshot *snap = census->snap;
    const struct ints *rails = &snap->fabric.uplinks[node];

    if (rails->n != cable_count(census, node))
        return false;
    for (int i = 0; i < rails->n; i++) {
        if (census->switches[rails->v[i]].tree_leaf != leaf_of(census, node))
            return false;
        if (2 * snap->fabric.switches.v[rails->v[i]].hosts.n <= neighbours)
            return false;
    }
    return true;
}

/* Most hosts may lack a cable while each rail still has most hosts. The best of them then tells. */
static const struct peer *usual_on_leaf(const struct census *census, struct peer_group nearby)
{
    const struct peer *best = &nearby.v[nearby.n - 1];

    return has_only_common_rails(census, best->item, nearby.n) ? best : peers_usual(nearby);
}

/* A node that has as many cables as this one should have, on the same leaf if possible. It is the
 * node itself if nothing shows that it should have more. */
static int find_model(const struct census *census, int node)
{
    int leaf = leaf_of(census, node), family = census->family_of_node[node];
    struct peer_group nearby =
        peers_group(&census->by_leaf_and_family, (struct peer_key){ leaf, family });
    struct peer_group everywhere = peers_group(&census->by_family, (struct peer_key){ family, 0 });
    const struct peer *usual = peers_usual(everywhere);
    int count = cable_count(census, node);

    if (everywhere.n == 1) { /* its name tells nothing, so only a small lack is a fault */
        usual = peers_usual(peers_group(&census->by_leaf, (struct peer_key){ leaf, 0 }));
        return 2 * count > usual->value ? usual->item : node;
    }
    /* A leaf where all lack a few has lost a rail. One where they lack half is another island. */
    if (nearby.n > 2) {
        const struct peer *local = usual_on_leaf(census, nearby);

        if (local->value >= usual->value || 2 * local->value <= usual->value)
            usual = local;
    }
    if (is_smaller_kind(nearby, count, usual->value))
        return node;
    nearby = peers_equal(nearby, usual->value);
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

/* Replace *lacking by the numbers of the model's cables to which the node has no counterpart.
 * Returns whether those account for the difference between them. */
static bool find_lacking(struct ints *lacking, const struct census *census, int node, int model,
                         same_fn *same)
{
    lacking->n = 0;
    for (int theirs = 0; theirs < cable_count(census, model); theirs++) {
        bool is_found = false;

        for (int own = 0; own < cable_count(census, node) && !is_found; own++)
            is_found = same(cable_of(census, node, own), cable_of(census, model, theirs));
        if (!is_found)
            vec_push(lacking, theirs);
    }
    return lacking->n == cable_count(census, model) - cable_count(census, node);
}

/* The port that the node has on each of its switches; 0 if it is not always the same. */
static int common_port(const struct census *census, int node)
{
    int port = cable_of(census, node, 0)->ends[0].port;

    for (int i = 1; i < cable_count(census, node); i++) {
        if (cable_of(census, node, i)->ends[0].port != port)
            return 0;
    }
    return port;
}

/* Fill in the port of a switch where the node's cable should be, if the order of the racks shows
 * it. Returns a remark if an adapter on the switch may be the node's, and else "". */
static const char *locate(struct cable_end *end, const struct census *census, int node, int model)
{
    const struct ints *cables = &census->switches[end->index].to_adapters;
    const char *remark = "";

    end->port = common_port(census, model) > 0 ? common_port(census, node) : 0;
    for (int i = 0; i < MIN(cables->n, MAX_PORT_NUMBER); i++) {
        const struct cable *cable = &census->snap->cables.v[cables->v[i]];

        if (cable->ends[0].port == end->port)
            end->port = 0;
        if (!cable->ends[1].name)
            remark = "; it may be one without a host name on that switch";
    }
    return remark;
}

static void report(struct census *census, int node, int model, const struct cable *lacking)
{
    int count = cable_count(census, node);
    struct link_problem problem = {
        .kind = LINK_MISSING,
        .ends[0] = { .name = census->snap->nodes.v[node].name, .adapter = "", .index = node },
        .end_count = 1,
        .leaf = leaf_of(census, node),
    };
    const char *remark = "";

    if (lacking) {
        problem.ends[0].adapter = lacking->ends[1].adapter;
        problem.ends[0].port = lacking->ends[1].port;
    }
    if (lacking && leaf_of(census, model) == problem.leaf) {
        problem.ends[1] = lacking->ends[0];
        problem.end_count = 2;
        remark = locate(&problem.ends[1], census, node, model);
    }
    link_problems_add(census->problems, census->snap, problem,
                      "the host has %d cable%s, where its like have %d%s", count,
                      text_plural(count), cable_count(census, model), remark);
}

/* Switches are the surer sign, since a host that loses an adapter may number the others anew. */
static void check_node(struct census *census, int node)
{
    int model = find_model(census, node);
    struct ints lacking = { 0 };

    if (cable_count(census, model) <= cable_count(census, node))
        return;
    if (find_lacking(&lacking, census, node, model, same_switch) ||
        find_lacking(&lacking, census, node, model, same_adapter)) {
        for (int i = 0; i < lacking.n; i++)
            report(census, node, model, cable_of(census, model, lacking.v[i]));
    } else {
        report(census, node, model, NULL);
    }
    free(lacking.v);
}

void missing_adapters_find(struct link_problems *problems, const struct snapshot *snap,
                           const struct switch_cables *switches)
{
    struct census census = { .snap = snap, .switches = switches, .problems = problems };

    census_fill(&census);
    for (int node = 0; node < snap->nodes.n; node++) {
        if (census.family_of_node[node] >= 0)
            check_node(&census, node);
    }
    census_release(&census);
}
