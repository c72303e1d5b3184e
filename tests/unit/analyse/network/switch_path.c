/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/network/hops.h"

#define UNEVEN_TREE                                                                                \
    "node n[1-6]; switch a nodelist=n[1-2]; switch b nodelist=n3; switch c nodelist=n4;"           \
    "switch ab switches=a,b; switch top switches=ab,c"

/* wanted has "PATH=CODE" for each of the hosts. */
static void expect_paths(const char *cluster, const char *hosts, const char *wanted)
{
    struct snapshot *snap = draft_snapshot("%s", cluster);
    struct spanning_tree *tree = spanning_tree_create(snap);
    struct switch_paths paths = { 0 };
    struct ints nodes = { 0 };
    struct strbuf got = { 0 };

    ck_assert(snapshot_find_hosts(snap, hosts, &nodes, NULL));
    switch_paths_fill(&paths, tree, &nodes);
    for (int i = 0; i < paths.list.n; i++) {
        ck_assert_int_eq(paths.list.v[i].node, nodes.v[i]);
        strbuf_separate(&got, " ");
        strbuf_printf(&got, "%s=%s", paths.list.v[i].path, paths.list.v[i].code);
    }
    EXPECT_TEXT(got.data, wanted);
    strbuf_release(&got);
    free(nodes.v);
    switch_paths_release(&paths);
    spanning_tree_destroy(tree);
    snapshot_destroy(snap);
}

START_TEST(codes_number_the_levels_on_which_the_nodes_part)
{
    expect_paths(UNEVEN_TREE, "n[1-4]", "top/ab/a=0.0.0 top/ab/a=0.0.1 top/ab/b=0.1.0 top/c=1.0.0");
    expect_paths(UNEVEN_TREE, "n[2-3]", "top/ab/a=0.0 top/ab/b=1.0");
    expect_paths(UNEVEN_TREE, "n[1-2]", "top/ab/a=0.0 top/ab/a=0.1");
    expect_paths(UNEVEN_TREE, "n[4-6]", "top/c=0.0.0 =1.0.0 =1.0.1");
}
END_TEST

START_TEST(numbers_follow_the_callers_order_even_if_it_returns_to_a_leaf)
{
    expect_paths(UNEVEN_TREE, "n2,n4,n3,n1",
                 "top/ab/a=0.0.0 top/c=1.0.0 top/ab/b=0.1.0 top/ab/a=0.0.1");
}
END_TEST

START_TEST(a_switch_with_nodes_and_children_is_named_once)
{
    expect_paths("switch a nodelist=n1; switch top nodelist=n2 switches=a", "n[1-2]",
                 "top/a=0.0 top=1.0");
}
END_TEST

START_TEST(without_switches_a_code_is_the_nodes_position)
{
    expect_paths("node n[1-3]", "n[2-3]", "=0 =1");
}
END_TEST

SUITE("switch_path", codes_number_the_levels_on_which_the_nodes_part,
      numbers_follow_the_callers_order_even_if_it_returns_to_a_leaf,
      a_switch_with_nodes_and_children_is_named_once, without_switches_a_code_is_the_nodes_position)
