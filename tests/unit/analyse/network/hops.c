/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/network/hops.h"

enum {
    MOST = 12, /* switches */
    FAR = 1000
};

/* Floyd and Warshall: the cables on the shortest path between each two switches. */
static void count_cables(int cables[MOST][MOST], const struct network *network)
{
    for (int a = 0; a < MOST; a++) {
        for (int b = 0; b < MOST; b++)
            cables[a][b] = a == b ? 0 : FAR;
    }
    for (int a = 0; a < network->switches.n; a++) {
        const struct ints *children = &network->switches.v[a].children;

        for (int i = 0; i < children->n; i++) {
            cables[a][children->v[i]] = 1;
            cables[children->v[i]][a] = 1;
        }
    }
    for (int via = 0; via < MOST; via++) {
        for (int a = 0; a < MOST; a++) {
            for (int b = 0; b < MOST; b++)
                cables[a][b] = MIN(cables[a][b], cables[a][via] + cables[via][b]);
        }
    }
}

static int shortest(int cables[MOST][MOST], const struct network *network, int from, int to)
{
    int best = FAR;

    for (int a = 0; a < network->switches.n; a++) {
        for (int b = 0; b < network->switches.n; b++) {
            if (ints_contain(&network->switches.v[a].hosts, from) &&
                ints_contain(&network->switches.v[b].hosts, to) && cables[a][b] < best)
                best = cables[a][b];
        }
    }
    return best == FAR ? -1 : best + 1;
}

START_TEST(hops_agree_with_a_plain_search)
{
    int longest = 0;

    while (rng_next_seed(600)) {
        struct draft draft = { 0 };
        struct snapshot *snap;
        struct hops *hops;
        int cables[MOST][MOST];

        draft_add(&draft, "node n[1-12]");
        draft_add_random_switches(&draft);
        snap = draft_build(&draft, NULL);
        hops = hops_create(snap);
        count_cables(cables, &snap->network);
        for (int i = 0; i < 100; i++) {
            int from = rng_below(12), to = rng_below(12);
            int wanted = from == to ? 0 : shortest(cables, &snap->network, from, to);

            EXPECT(hops_between(hops, from, to) == wanted);
            longest = MAX(longest, wanted);
        }
        hops_destroy(hops);
        snapshot_destroy(snap);
        draft_release(&draft);
    }
    ck_assert_int_ge(longest, 7);
}
END_TEST

START_TEST(a_fabrics_cables_count_rather_than_the_tree_made_of_them)
{
    struct snapshot *snap = draft_snapshot(
        "switch a nodelist=n1; switch b nodelist=n2; switch top switches=a,b;"
        "chip a nodelist=n1 switches=b,top; chip b nodelist=n2 switches=a,top; chip top");
    struct hops *hops = hops_create(snap);

    ck_assert_int_eq(hops_between(hops, 0, 1), 2);
    hops_destroy(hops);
    snapshot_destroy(snap);
}
END_TEST

SUITE("hops", hops_agree_with_a_plain_search,
      a_fabrics_cables_count_rather_than_the_tree_made_of_them)
