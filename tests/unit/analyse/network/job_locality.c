/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/network/job_locality.h"

/* Leaf b has two parents. The spanning tree keeps only ab, and so has two roots. */
#define TWO_SPINES                                                                                 \
    "node n[1-7]; switch a nodelist=n[1-3]; switch b nodelist=n[3-5]; switch c nodelist=n6;"       \
    "switch ab switches=a,b; switch bc switches=b,c; partition thin nodelist=n[1,4];"              \
    "partition wide nodelist=n[1,3-6]"

/* wanted is "LEAVES FEWEST COMMON" for a running job with these keys. */
static void expect_locality(const char *job, const char *wanted)
{
    struct snapshot *snap = draft_snapshot(TWO_SPINES "; job 1 state=RUNNING %s", job);
    struct job_localities localities = { 0 };
    struct selection selection = { 0 };
    const struct job_locality *locality;
    struct error err;
    char *got;

    ck_assert_int_eq(filter_apply(&(struct filter){ 0 }, snap, &selection, &err), 0);
    job_localities_add_running(&localities, snap, &selection);
    ck_assert_int_eq(localities.list.n, 1);
    locality = &localities.list.v[0];
    got = xasprintf("%d %d %s", locality->leaves, locality->fewest, text_or(locality->common, "-"));
    EXPECT_TEXT(got, wanted);
    ck_assert_int_eq(job_locality_leaf_count(snap, &snap->jobs.v[0]), locality->leaves);
    free(got);
    job_localities_release(&localities);
    selection_release(&selection);
    snapshot_destroy(snap);
}

START_TEST(the_common_switch_is_the_lowest_in_the_graph)
{
    expect_locality("nodelist=n[1-2]", "1 1 a");
    expect_locality("nodelist=n3", "1 1 a,b");
    expect_locality("nodelist=n[5-6]", "2 1 bc");
    expect_locality("nodelist=n1,n6", "2 1 -");
}
END_TEST

START_TEST(a_node_on_no_switch_is_on_no_leaf)
{
    expect_locality("nodelist=n7", "0 0 -");
    expect_locality("nodelist=n[6-7]", "1 1 -");
}
END_TEST

START_TEST(the_fewest_leaves_are_those_of_the_partition_if_it_is_large_enough)
{
    expect_locality("nodelist=n1,n4", "2 1 ab");
    expect_locality("nodelist=n1,n4 queue=thin", "2 2 ab");
    expect_locality("nodelist=n[1-2],n4 queue=thin", "2 1 ab");
}
END_TEST

/* The spanning tree gives n3 to a, but b has it too. */
START_TEST(a_host_on_two_leaves_counts_on_both)
{
    expect_locality("nodelist=n[1,4,6] queue=wide", "3 1 -");
}
END_TEST

SUITE("job_locality", a_host_on_two_leaves_counts_on_both,
      the_common_switch_is_the_lowest_in_the_graph, a_node_on_no_switch_is_on_no_leaf,
      the_fewest_leaves_are_those_of_the_partition_if_it_is_large_enough)
