/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/network/blocks.h"

/* count blocks of 4 nodes. sizes may be NULL. */
static struct snapshot *row_of(int count, const char *sizes)
{
    struct draft draft = { 0 };
    struct snapshot *snap;

    draft_add(&draft, "node n[1-%d]", 4 * count);
    draft_add(&draft, "cluster c")->cluster.block_sizes = sizes;
    for (int i = 0; i < count; i++)
        draft_add(&draft, "switch b%d kind=block block_index=%d nodelist=n[%d-%d]", i, i, 4 * i + 1,
                  4 * i + 4);
    snap = draft_build(&draft, NULL);
    draft_release(&draft);
    return snap;
}

START_TEST(a_job_gets_the_lowest_level_and_the_fewest_parts)
{
    static const struct {
        const char *sizes;
        int nodes;
        struct block_rule rule;
    } cases[] = {
        { "4,8,32", 1, { 1, 1, 1 } },  { "4,8,32", 4, { 1, 1, 1 } },
        { "4,8,32", 5, { 2, 1, 2 } },  { "4,8,32", 8, { 2, 1, 2 } },
        { "4,8,32", 9, { 8, 2, 2 } },  { "4,8,32", 17, { 8, 2, 3 } },
        { "4,8,32", 32, { 8, 2, 4 } }, { "4,8,32", 33, { 11, 8, 2 } },
        { "4", 5, { 11, 1, 2 } },      { "3,6", 4, { 2, 1, 2 } },
        { "4,64", 9, { 11, 1, 3 } },   { NULL, 9, { 11, 1, 3 } },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        struct snapshot *snap = row_of(11, cases[i].sizes);
        struct blocks *blocks = blocks_create(snap);
        struct block_rule rule = blocks_rule(blocks, cases[i].nodes);

        ck_assert_int_eq(rule.group_width, cases[i].rule.group_width);
        ck_assert_int_eq(rule.part_width, cases[i].rule.part_width);
        ck_assert_int_eq(rule.part_limit, cases[i].rule.part_limit);
        ck_assert(blocks->sizes_are_known == (cases[i].sizes != NULL));
        blocks_destroy(blocks);
        snapshot_destroy(snap);
    }
}
END_TEST

START_TEST(switches_are_no_blocks)
{
    struct snapshot *snap = draft_snapshot("node n1; switch s nodelist=n1");

    ck_assert_ptr_null(blocks_create(snap));
    snapshot_destroy(snap);
}
END_TEST

SUITE("blocks", a_job_gets_the_lowest_level_and_the_fewest_parts, switches_are_no_blocks)
