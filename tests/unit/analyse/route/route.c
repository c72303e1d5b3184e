/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/route/route.h"
#include "model/filter.h"

#define GREEDY "24.05"
#define EVEN "24.11"
#define SWITCHES                                                                                   \
    "node n[1-13]; switch a nodelist=n[1-4]; switch b nodelist=n[5-8]; switch c nodelist=n[9-12];" \
    "switch ab switches=a,b; switch top switches=ab,c"

static struct route plan(const struct snapshot *snap, const char *hosts,
                         struct route_overrides overrides)
{
    struct selection selection = { 0 };
    struct route route = { 0 };
    struct error err;

    EXPECT(filter_apply(&(struct filter){ .hosts = hosts }, snap, &selection, &err) == 0);
    EXPECT(route_plan(&route, snap, &selection.nodes, &overrides, &err) == 0);
    selection_release(&selection);
    return route;
}

/* wanted has the number of each host's parent, or S for the sender. A NULL cluster has just the
 * hosts. */
static void expect_parents(const char *cluster, const char *hosts, struct route_overrides overrides,
                           const char *wanted)
{
    struct snapshot *snap =
        cluster ? draft_snapshot("%s", cluster) : draft_snapshot("node %s", hosts);
    struct route route = plan(snap, hosts, overrides);
    struct strbuf got = { 0 };

    for (int i = 0; i < route.nodes.n; i++) {
        int parent = route.parents[i];

        strbuf_separate(&got, " ");
        strbuf_puts(&got, parent < 0 ? "S" : snap->nodes.v[route.nodes.v[parent]].name + 1);
    }
    EXPECT_TEXT(got.data, wanted);
    strbuf_release(&got);
    route_release(&route);
    snapshot_destroy(snap);
}

START_TEST(the_cuts_by_width_are_slurms)
{
    static const struct {
        const char *hosts;
        int width;
        const char *greedy, *even;
    } cases[] = {
        { "n[1-3]", 4, "S S S", "S S S" },
        { "n[1-5]", 3, "S 1 1 1 S", "S 1 S 3 S" },
        { "n[1-10]", 2, "S 1 2 2 1 S 6 7 7 6", "S 1 2 1 4 S 6 7 6 9" },
        { "n[1-14]", 3, "S 1 2 2 2 1 S 7 7 7 S 11 11 11", "S 1 2 1 1 S 6 7 6 6 S 11 11 11" },
        { "n[1-17]", 16, "S 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", "S 1 S S S S S S S S S S S S S S S" },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        struct route_overrides overrides = { .width = cases[i].width, .version = GREEDY };

        expect_parents(NULL, cases[i].hosts, overrides, cases[i].greedy);
        overrides.version = EVEN;
        expect_parents(NULL, cases[i].hosts, overrides, cases[i].even);
    }
}
END_TEST

START_TEST(the_cuts_by_switch_are_slurms)
{
    static const char *const cases[][3] = {
        { "n[1-4]", "S 1 1 S", "S 1 S 3" },
        { "n[1-3,5-6]", "S 1 1 S 5", "S 1 1 S 5" },
        { "n[1-12]", "S 1 2 2 1 5 6 6 S 9 10 10", "S 1 2 2 1 5 6 5 S 9 10 9" },
        { "n[1,5,6,13]", "S S 5 S", "S S 5 S" },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        expect_parents(SWITCHES, cases[i][0],
                       (struct route_overrides){ .width = 2, .version = GREEDY, .by_switch = true },
                       cases[i][1]);
        expect_parents(SWITCHES "; cluster c routing=switch tree_width=2 slurm_version=24.11.7",
                       cases[i][0], (struct route_overrides){ 0 }, cases[i][2]);
    }
}
END_TEST

START_TEST(from_25_05_a_client_makes_its_first_cut_by_width)
{
    struct route_overrides overrides = {
        .width = 2, .version = "24.11", .by_switch = true, .from_client = true
    };

    expect_parents(SWITCHES, "n[1-5]", overrides, "S 1 2 1 S");
    overrides.version = "25.05";
    expect_parents(SWITCHES, "n[1-5]", overrides, "S 1 1 S 4");
}
END_TEST

START_TEST(only_the_controller_groups_by_partition)
{
    const char *cluster = "node n[1,3,5] partitions=odd,all; node n[2,4] partitions=all;"
                          "cluster c routing=partition tree_width=2";

    expect_parents(cluster, "n[1-5]", (struct route_overrides){ 0 }, "S S 1 S S");
    expect_parents(cluster, "n[1-5]", (struct route_overrides){ .from_client = true }, "S 1 1 S 4");
}
END_TEST

START_TEST(before_24_11_a_partition_is_one_sublist)
{
    const char *cluster = "node n[1-4] partitions=a; node n[5-6] partitions=b; node n[7-9];"
                          "cluster c routing=partition tree_width=2";

    expect_parents(cluster, "n[1-9]", (struct route_overrides){ .version = "24.05.8" },
                   "S 1 2 2 S 5 S S S");
    expect_parents(cluster, "n[1-9]", (struct route_overrides){ .version = "24.11.0" },
                   "S 1 S 3 S S S S S");
}
END_TEST

START_TEST(blocks_are_cut_by_width)
{
    expect_parents(
        "node n[1-4]; switch a kind=block nodelist=n1; switch b kind=block nodelist=n[2-4];"
        "cluster c routing=switch tree_width=2",
        "n[1-4]", (struct route_overrides){ 0 }, "S 1 S 3");
}
END_TEST

START_TEST(from_26_05_2_a_lone_leaf_forwards)
{
    static const char *const cases[][2] = {
        { "25.11.7", "S S S S S S" }, { "26.05.1", "S S S S S S" }, { "26.05.2", "S 1 1 S 4 S" },
        { "26.05", "S 1 1 S 4 S" },   { NULL, "S 1 1 S 4 S" },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++)
        expect_parents("node n[1-6]; switch a nodelist=n[1-3]; switch b nodelist=n[4-5]", "n[1-6]",
                       (struct route_overrides){ .version = cases[i][0], .by_switch = true },
                       cases[i][1]);
}
END_TEST

/* As route_g_split_hostlist() of Slurm 22.05.8 answers. */
START_TEST(hosts_that_share_two_leaves_form_a_chain)
{
    expect_parents(
        "node n[1-6]; switch a nodelist=n[1-6]; switch b nodelist=n[1-6]; switch top switches=a,b",
        "n[1-6]", (struct route_overrides){ .width = 2, .version = "22.05", .by_switch = true },
        "S 1 2 3 4 5");
}
END_TEST

START_TEST(the_reverse_tree_is_slurms)
{
    static const char *const cases[][2] = {
        { "n[0-5]", "S S S S S S" },
        { "n[0-6]", "S 0 0 0 0 0 0" },
        { "n[0-7]", "S 0 0 0 0 0 0 0" },
        { "n[0-8]", "S 0 1 1 1 1 1 1 1" },
        { "n[0-19]", "S 0 1 1 1 1 1 1 1 0 9 9 9 9 9 9 9 0 17 17" },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++)
        expect_parents(NULL, cases[i][0], (struct route_overrides){ .width = 2, .reverse = true },
                       cases[i][1]);
}
END_TEST

START_TEST(the_release_sets_the_default_width_and_the_cut)
{
    static const struct {
        const char *version;
        int width;
        enum route_cut cut;
    } cases[] = {
        { "22.05.8", 50, ROUTE_CUT_GREEDY }, { "23.02", 50, ROUTE_CUT_GREEDY },
        { "23.11", 16, ROUTE_CUT_GREEDY },   { "24.05", 16, ROUTE_CUT_GREEDY },
        { "24.11", 16, ROUTE_CUT_EVEN },     { NULL, 16, ROUTE_CUT_EVEN },
    };
    struct snapshot *snap = draft_snapshot("node n1");

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        struct route route =
            plan(snap, "n1", (struct route_overrides){ .version = cases[i].version });

        ck_assert_int_eq(route.rules.width, cases[i].width);
        ck_assert_int_eq(route.rules.cut, cases[i].cut);
        route_release(&route);
    }
    snapshot_destroy(snap);
}
END_TEST

START_TEST(hosts_are_in_slurms_order)
{
    expect_parents(NULL, "n001,n01,n09,n1,n10,n2,n9", (struct route_overrides){ .width = 1 },
                   "S 1 2 9 10 01 09");
}
END_TEST

/* The most hosts that one step of the greedy cut places, when so many are left. */
static int greedy_step(int width, int step, int left)
{
    if (step >= width)
        return width;
    if (left <= width - step)
        return 1;
    return width + 1;
}

/* The greedy cut a step at a time, as Slurm makes it; the product has a formula for it. */
static void check_greedy_cut(const struct route *route, int sender, int first, int count)
{
    int width = route->rules.width;
    int *sizes = ints_filled(width, 0);
    int left = count;
    int head = first;

    for (int step = 0; left > 0; step++) {
        int taken = MIN(left, greedy_step(width, step, left));

        sizes[step % width] += taken;
        left -= taken;
    }
    for (int i = 0; i < width && sizes[i] > 0; i++) {
        EXPECT(route->parents[head] == sender);
        check_greedy_cut(route, head, head + 1, sizes[i] - 1);
        head += sizes[i];
    }
    free(sizes);
}

START_TEST(the_greedy_cut_follows_its_steps_at_any_size)
{
    struct snapshot *snap = draft_snapshot("node n[1-3000]");
    struct draft store = { 0 };

    while (rng_next_seed(600)) {
        int count = rng_between(1, rng_chance(85) ? 200 : 3000);
        int width = rng_chance(90) ? rng_between(1, 20) : 50;
        struct route route = plan(snap, draft_text(&store, "n[1-%d]", count),
                                  (struct route_overrides){ .width = width, .version = GREEDY });

        check_greedy_cut(&route, -1, 0, count);
        route_release(&route);
    }
    draft_release(&store);
    snapshot_destroy(snap);
}
END_TEST

/* The hops from the sender to this rank. */
static int depth_of(const struct route *route, int rank)
{
    int parent = route->parents[rank];

    return parent < 0 ? 1 : depth_of(route, parent) + 1;
}

START_TEST(on_any_graph_a_parent_comes_before_its_children)
{
    while (rng_next_seed(1000)) {
        struct draft draft = { 0 };
        struct snapshot *snap;
        struct route route;
        int deepest = 0;

        draft_add(&draft, "node n[1-30]");
        draft_add_random_switches(&draft);
        snap = draft_build(&draft, NULL);
        route = plan(snap, "n[1-30]", (struct route_overrides){ .width = 2, .by_switch = true });
        for (int i = 0; i < 30; i++) {
            EXPECT(route.parents[i] < i);
            deepest = MAX(deepest, depth_of(&route, i));
        }
        EXPECT(route.depth == deepest);
        route_release(&route);
        snapshot_destroy(snap);
        draft_release(&draft);
    }
}
END_TEST

SUITE("route", the_cuts_by_width_are_slurms, the_cuts_by_switch_are_slurms,
      from_25_05_a_client_makes_its_first_cut_by_width, only_the_controller_groups_by_partition,
      before_24_11_a_partition_is_one_sublist, blocks_are_cut_by_width,
      from_26_05_2_a_lone_leaf_forwards, hosts_that_share_two_leaves_form_a_chain,
      the_reverse_tree_is_slurms, the_release_sets_the_default_width_and_the_cut,
      hosts_are_in_slurms_order, the_greedy_cut_follows_its_steps_at_any_size,
      on_any_graph_a_parent_comes_before_its_children)
