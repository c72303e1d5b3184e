/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The like of a leaf are those of its generation under the same spines. One of them that is whole
 * serves as the model, which shows where the missing cables should be. */
#include "analyse/links/links.h"

#include <stdlib.h>

#include "analyse/links/peers.h"
#include "util/text.h"
#include "util/unionfind.h"

enum {
    MAX_MODELS = 256 /* that are tried for one leaf; no spine has more ports */
};

struct census {
    const struct snapshot *snap;
    const struct switch_cables *switches;
    struct peers uplinks, adapters; /* how many each leaf has */
    struct link_problems *problems;
};

static const struct cable *uplink_of(const struct census *census, int leaf, int number)
{
    return &census->snap->cables.v[census->switches[leaf].to_spines.v[number]];
}

static int uplink_count(const struct census *census, int leaf)
{
    return census->switches[leaf].to_spines.n;
}

static int spine_of(const struct census *census, int leaf, int number)
{
    return switch_cables_far_end(uplink_of(census, leaf, number), leaf)->index;
}

static int port_of(const struct census *census, int leaf, int number)
{
    return switch_cables_near_end(uplink_of(census, leaf, number), leaf)->port;
}

static bool has_uplinks(const struct census *census, int sw)
{
    return census->switches[sw].is_leaf && uplink_count(census, sw) > 0;
}

/* The leaves with the spines that they share, as disjoint sets for the caller to free. */
static int *find_pods(const struct census *census)
{
    int *pods = unionfind_create(census->snap->fabric.switches.n);

    for (int sw = 0; sw < census->snap->fabric.switches.n; sw++) {
        if (!has_uplinks(census, sw))
            continue;
        for (int i = 0; i < uplink_count(census, sw); i++)
            unionfind_join(pods, sw, spine_of(census, sw, i));
    }
    return pods;
}

static struct peer_key like_of(const struct census *census, int *pods, int leaf)
{
    enum lane_speed generation = SPEED_UNKNOWN;

    for (int i = 0; i < uplink_count(census, leaf); i++)
        generation = MAX(generation, uplink_of(census, leaf, i)->rate.speed);
    return (struct peer_key){ unionfind_root(pods, leaf), (int)generation };
}

/* A bundle is the cables from a leaf to one spine. Replace *bundles by those of a leaf: the key is
 * the spine, and the value the leaf's port. */
static void list_bundles(struct peers *bundles, const struct census *census, int leaf)
{
    bundles->n = 0;
    for (int i = 0; i < uplink_count(census, leaf); i++)
        peers_add(bundles, (struct peer_key){ spine_of(census, leaf, i), 0 },
                  port_of(census, leaf, i), i);
    peers_sort(bundles);
}

enum likeness {
    UNLIKE,
    SAME_SPINES, /* the model has at least as many cables to each */
    SAME_PORTS   /* and it has them on the same ports */
};

static enum likeness compare_bundles(const struct peers *own, const struct peers *model)
{
    enum likeness likeness = SAME_PORTS;

    for (int i = 0; i < own->n; i++) {
        struct peer_group theirs = peers_group(model, own->v[i].key);

        if (theirs.n < peers_group(own, own->v[i].key).n)
            return UNLIKE;
        if (peers_equal(theirs, own->v[i].value).n == 0)
            likeness = SAME_SPINES;
    }
    return likeness;
}

/* Fill *model with the bundles of the best of the candidates, unless all are unlike. */
static enum likeness choose_model(struct peers *model, const struct census *census,
                                  const struct peers *own, struct peer_group candidates)
{
    enum likeness best = UNLIKE;
    int chosen = -1;

    for (int i = 0; i < MIN(candidates.n, MAX_MODELS) && best != SAME_PORTS; i++) {
        enum likeness likeness;

        list_bundles(model, census, candidates.v[i].item);
        likeness = compare_bundles(own, model);
        if (likeness > best) {
            best = likeness;
            chosen = candidates.v[i].item;
        }
    }
    if (chosen >= 0)
        list_bundles(model, census, chosen);
    return best;
}

/* Whether it has the same number of cables to each of two or more spines, which faults seldom
 * leave behind, and lacks none of the model's spines. */
static bool is_evenly_thinner(const struct peers *own, const struct peers *model)
{
    int each = peers_group(own, own->v[0].key).n;

    for (int i = 0; i < model->n; i++) {
        if (peers_group(own, model->v[i].key).n != each)
            return false;
    }
    return each < own->n;
}

/* Whether there is a reason for a leaf to be built smaller: it serves fewer hosts, or it is not the
 * only one of its size. */
static bool is_smaller_kind(const struct census *census, const struct peer *leaf)
{
    const struct peer *usual = peers_usual(peers_group(&census->adapters, leaf->key));

    if (census->switches[leaf->item].to_adapters.n < usual->value)
        return true;
    return peers_equal(peers_group(&census->uplinks, leaf->key), leaf->value).n > 1;
}

static struct cable_end end_on(const struct census *census, int sw)
{
    return (struct cable_end){ .name = census->snap->fabric.switches.v[sw].name, .index = sw };
}

static struct link_problem problem_at(const struct census *census, int leaf)
{
    return (struct link_problem){ .kind = LINK_MISSING,
                                  .ends[0] = end_on(census, leaf),
                                  .end_count = 1,
                                  .leaf = census->switches[leaf].tree_leaf };
}

/* port is the leaf's, or 0 if that is unknown. */
static void report_missing(struct census *census, int leaf, int port, struct peer_group own,
                           struct peer_group model)
{
    struct link_problem problem = problem_at(census, leaf);

    problem.ends[0].port = port;
    problem.ends[1] = end_on(census, model.v[0].key.first);
    problem.end_count = 2;
    link_problems_add(census->problems, census->snap, problem,
                      "%d cable%s between them, where its like have %d", own.n, text_plural(own.n),
                      model.n);
}

/* One problem for each port if those are known, or else one for all. */
static void report_bundle(struct census *census, int leaf, struct peer_group own,
                          struct peer_group model, enum likeness likeness)
{
    if (likeness != SAME_PORTS) {
        report_missing(census, leaf, 0, own, model);
        return;
    }
    for (int i = 0; i < model.n; i++) {
        int port = model.v[i].value;

        if (peers_equal(own, port).n == 0)
            report_missing(census, leaf, port, own, model);
    }
}

static void report_bundles(struct census *census, int leaf, const struct peers *own,
                           const struct peers *model, enum likeness likeness)
{
    for (int i = 0; i < model->n;) {
        struct peer_group theirs = peers_group(model, model->v[i].key);
        struct peer_group ours = peers_group(own, model->v[i].key);

        if (ours.n < theirs.n)
            report_bundle(census, leaf, ours, theirs, likeness);
        i += theirs.n;
    }
}

static void check_leaf(struct census *census, const struct peer *leaf)
{
    struct peer_group like = peers_group(&census->uplinks, leaf->key);
    int usual = peers_usual(like)->value;
    struct peers own = { 0 }, model = { 0 };
    enum likeness likeness;
    bool has_far_fewer, is_thinner;

    if (leaf->value >= usual)
        return;
    list_bundles(&own, census, leaf->item);
    likeness = choose_model(&model, census, &own, peers_equal(like, usual));
    has_far_fewer = 2 * leaf->value <= usual && usual - leaf->value > 1;
    is_thinner = likeness != UNLIKE && is_evenly_thinner(&own, &model);
    if ((has_far_fewer || is_thinner) && is_smaller_kind(census, leaf))
        goto done; /* it was built that way */
    if (likeness == UNLIKE)
        link_problems_add(census->problems, census->snap, problem_at(census, leaf->item),
                          "%d uplink%s, where its like have %d", leaf->value,
                          text_plural(leaf->value), usual);
    else
        report_bundles(census, leaf->item, &own, &model, likeness);
done:
    free(own.v);
    free(model.v);
}

void missing_uplinks_find(struct link_problems *problems, const struct snapshot *snap,
                          const struct switch_cables *switches)
{
    struct census census = { .snap = snap, .switches = switches, .problems = problems };
    struct peers leaves = { 0 }; /* in their own order */
    int *pods = find_pods(&census);

    for (int sw = 0; sw < snap->fabric.switches.n; sw++) {
        struct peer_key like;

        if (!has_uplinks(&census, sw))
            continue;
        like = like_of(&census, pods, sw);
        peers_add(&leaves, like, uplink_count(&census, sw), sw);
        peers_add(&census.uplinks, like, uplink_count(&census, sw), sw);
        peers_add(&census.adapters, like, switches[sw].to_adapters.n, sw);
    }
    peers_sort(&census.uplinks);
    peers_sort(&census.adapters);
    for (int i = 0; i < leaves.n; i++)
        check_leaf(&census, &leaves.v[i]);
    free(pods);
    free(leaves.v);
    free(census.uplinks.v);
    free(census.adapters.v);
}
