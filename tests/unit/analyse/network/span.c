/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/network/job_locality.h"

enum {
    LEAVES = 7,
    NODES = 12
};

static int fewest_by_brute_force(const unsigned *leaves_of_node, const struct ints *nodes)
{
    int fewest = LEAVES;

    for (unsigned chosen = 0; chosen < 1U << LEAVES; chosen++) {
        bool covers = true;

        for (int i = 0; i < nodes->n; i++) {
            unsigned own = leaves_of_node[nodes->v[i]];

            covers = covers && (!own || (own & chosen));
        }
        if (covers)
            fewest = MIN(fewest, __builtin_popcount(chosen));
    }
    return fewest;
}

START_TEST(nodes_span_the_fewest_leaves_that_cover_them)
{
    while (rng_next_seed(300)) {
        unsigned leaves_of_node[NODES] = { 0 };
        struct draft draft = { 0 };
        struct ints nodes = { 0 };
        struct snapshot *snap;

        draft_add(&draft, "node n[0-%d]", NODES - 1);
        for (int leaf = 0; leaf < LEAVES; leaf++) {
            const char *hosts = "";

            for (int node = 0; node < NODES; node++) {
                if (rng_chance(30)) {
                    leaves_of_node[node] |= 1U << leaf;
                    hosts = draft_text(&draft, "%s%sn%d", hosts, *hosts ? "," : "", node);
                }
            }
            draft_add(&draft, "switch s%d", leaf)->netswitch.nodelist = hosts;
        }
        snap = draft_build(&draft, NULL);
        for (int node = 0; node < NODES; node++) {
            if (rng_chance(70))
                vec_push(&nodes, node);
        }
        EXPECT(span_count_leaves(&snap->network, &nodes) ==
               fewest_by_brute_force(leaves_of_node, &nodes));
        free(nodes.v);
        snapshot_destroy(snap);
        draft_release(&draft);
    }
}
END_TEST

SUITE("span", nodes_span_the_fewest_leaves_that_cover_them)
