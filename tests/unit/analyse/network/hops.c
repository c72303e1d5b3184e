/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/network/hops.h"
#include "analyse/network/switch_path.h"
#include "model/filter.h"

enum {
    MOST = 12, /* switches */
    FAR = 1000
};

/* Floyd and Warshall: the cables on the shortest path between each two switches. */
static void measure(int cables[MOST][MOST], const struct network *switches)
{
    for (int a = 0; a < MOST; a++) {
        for (int b = 0; b < MOST; b++)
            cables[a][b] = a == b ? 0 : FAR;
    }
    for (int a = 0; a < switches->switches.n; a++) {
        for (int i = 0; i < switches->switches.v[a].children.n; i++)
            cables[a][switches->switches.v[a].children.v[i]] =
                cables[switches->switches.v[a].children.v[i]][a] = 1;
    }
    for (int i = 0; i < MOST * MOST * MOST; i++) {
        int via = i / (MOST * MOST), a = i / MOST % MOST, b = i % MOST;

        if (cables[a][via] + cables[via][b] < cables[a][b])
            cables[a][b] = cables[a][via] + cables[via][b];
    }
}

static bool is_cabled(const struct netswitch *sw, int node)
{
    for (int i = 0; i < sw->hosts.n; i++) {
        if (sw->hosts.v[i] == node)
            return true;
    }
    return false;
}

static int shortest(int cables[MOST][MOST], const struct network *switches, int from, int to)
{
    int best = FAR;

    for (int a = 0; a < switches->switches.n; a++) {
        for (int b = 0; b < switches->switches.n; b++) {
            if (is_cabled(&switches->switches.v[a], from) &&
                is_cabled(&switches->switches.v[b], to) && cables[a][b] < best)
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
        measure(cables, &snap->network);
        for (int i = 0; i < 100; i++) {
            int from = rng_below(12), to = rng_below(12);
            int wanted = from == to ? 0 : shortest(cables, &snap->network, from, to);

            EXPECT(hops_between(hops, from, to) == wanted);
            longest = wanted > longest ? wanted : longest;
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

START_TEST(codes_number_the_levels_on_which_the_nodes_part)
{
    static const char *const cases[][2] = {
        { "n[1-4]", "top/ab/a=0.0.0 top/ab/a=0.0.1 top/ab/b=0.1.0 top/c=1.0.0" },
        { "n[2-3]", "top/ab/a=0.0 top/ab/b=1.0" },
        { "n[1-2]", "top/ab/a=0.0 top/ab/a=0.1" },
        { "n[4-6]", "top/c=0.0.0 =1.0.0 =1.0.1" },
    };
    struct snapshot *snap = draft_snapshot(
        "node n[1-6]; switch a nodelist=n[1-2]; switch b nodelist=n3; switch c nodelist=n4;"
        "switch ab switches=a,b; switch top switches=ab,c");
    struct display *display = display_create(snap, SWITCHES_BY_FIRST_HOST);

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        struct selection selection = { 0 };
        struct switch_paths addresses = { 0 };
        struct strbuf got = { 0 };
        struct error err;

        ck_assert_int_eq(
            filter_apply(&(struct filter){ .hosts = cases[i][0] }, snap, &selection, &err), 0);
        switch_paths_fill(&addresses, display, &selection.nodes);
        for (int a = 0; a < addresses.list.n; a++)
            strbuf_printf(&got, "%s%s=%s", a ? " " : "", addresses.list.v[a].path,
                          addresses.list.v[a].code);
        EXPECT_TEXT(got.data, cases[i][1]);
        strbuf_release(&got);
        switch_paths_release(&addresses);
        selection_release(&selection);
    }
    display_destroy(display);
    snapshot_destroy(snap);
}
END_TEST

SUITE("hops", hops_agree_with_a_plain_search,
      a_fabrics_cables_count_rather_than_the_tree_made_of_them,
      codes_number_the_levels_on_which_the_nodes_part)
