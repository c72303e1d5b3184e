/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/network/job_locality.h"

enum {
    NODES = 12,
    MOST_SWITCHES = 12
};

/* Sets of nodes and of switches are bits here. */
static unsigned bits_of(const struct ints *numbers)
{
    unsigned bits = 0;

    for (int i = 0; i < numbers->n; i++)
        bits |= 1U << numbers->v[i];
    return bits;
}

/* The switches that can be reached from a node, through switches and through other hosts. */
static unsigned fabric_of(const struct network *network, int node)
{
    unsigned reached = bits_of(&network->uplinks[node]);

    for (int round = 0; round < MOST_SWITCHES; round++) {
        for (int sw = 0; sw < network->switches.n; sw++) {
            const struct netswitch *record = &network->switches.v[sw];

            if (!(reached & 1U << sw))
                continue;
            reached |= bits_of(&record->parents) | bits_of(&record->children);
            for (int i = 0; i < record->hosts.n; i++)
                reached |= bits_of(&network->uplinks[record->hosts.v[i]]);
        }
    }
    return reached;
}

static unsigned allowed_switches(const struct network *network, const struct ints *nodes)
{
    unsigned common = 0;

    for (int i = 0; i < nodes->n; i++) {
        unsigned fabric = fabric_of(network, nodes->v[i]);

        if (common && fabric && fabric != common)
            return ~0U;
        common |= fabric;
    }
    return common ? common : ~0U;
}

static int fewest_by_brute_force(const struct network *network, const struct ints *nodes,
                                 unsigned members)
{
    unsigned allowed = allowed_switches(network, nodes);
    int fewest = 0;

    for (unsigned chosen = 1; chosen < 1U << network->switches.n; chosen++) {
        int count = __builtin_popcount(chosen);
        unsigned held = 0;

        if ((chosen & ~allowed) || (fewest > 0 && count >= fewest))
            continue;
        for (int sw = 0; sw < network->switches.n; sw++) {
            if (chosen & 1U << sw)
                held |= bits_of(&network->switches.v[sw].hosts);
        }
        if (__builtin_popcount(held & members) >= nodes->n)
            fewest = count;
    }
    return fewest;
}

/* Leaves that share many hosts. */
static void add_tangled_leaves(struct draft *draft)
{
    for (int leaf = 0; leaf < 7; leaf++) {
        const char *hosts = "";

        for (int node = 1; node <= NODES; node++) {
            if (rng_chance(30))
                hosts = draft_text(draft, "%s%sn%d", hosts, *hosts ? "," : "", node);
        }
        draft_add(draft, "switch s%d", leaf)->netswitch.nodelist = hosts;
    }
}

START_TEST(the_fewest_leaves_agree_with_brute_force)
{
    while (rng_next_seed(300)) {
        int partition_size = rng_between(1, NODES);
        struct draft draft = { 0 };
        struct ints nodes = { 0 };
        struct snapshot *snap;
        struct leaf_sizes *sizes;

        draft_add(&draft, "node n[1-%d]; partition p nodelist=n[1-%d]", NODES, partition_size);
        if (rng_chance(50))
            draft_add_random_switches(&draft);
        else
            add_tangled_leaves(&draft);
        snap = draft_build(&draft, NULL);
        sizes = leaf_sizes_create(snap);
        for (int node = NODES - 1; node >= 0; node--) {
            if (rng_chance(20))
                continue;
            vec_push(&nodes, node);
            EXPECT(leaf_sizes_fewest(sizes, &nodes, NULL) ==
                   fewest_by_brute_force(&snap->network, &nodes, ~0U));
            EXPECT(leaf_sizes_fewest(sizes, &nodes, "p") ==
                   fewest_by_brute_force(&snap->network, &nodes, (1U << partition_size) - 1));
        }
        leaf_sizes_destroy(sizes);
        free(nodes.v);
        snapshot_destroy(snap);
        draft_release(&draft);
    }
}
END_TEST

SUITE("leaf_sizes", the_fewest_leaves_agree_with_brute_force)
