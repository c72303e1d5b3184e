/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/network/usage.h"

START_TEST(each_cpu_counts_once)
{
    static const struct {
        const char *node, *allocs[2];
        int used, free;
    } cases[] = {
        { "state=MIXED cpus=8", { "0-2/", "2-3/" }, .used = 4, .free = 4 },
        { "state=MIXED cpus=8 used_cpus=6", { "x2/", "1-2/" }, .used = 6, .free = 2 },
        { "state=MIXED cpus=4 cores=4 threads=2", { "0-1/", "4-7/" }, .used = 3, .free = 1 },
        { "state=ALLOCATED cpus=4", { "0-3/", "x1/" }, .used = 4, .free = 0 },
        { "state=MIXED+DRAIN cpus=8", { "0/", "1/" }, .used = 2, .free = 0 },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        struct snapshot *snap = draft_snapshot(
            "node n %s; job 1 state=RUNNING alloc=n/%s; job 2 state=RUNNING alloc=n/%s",
            cases[i].node, cases[i].allocs[0], cases[i].allocs[1]);
        struct usage usage = usage_of_node(&snap->nodes.v[0]);

        ck_assert_int_eq(usage.amounts[RESOURCE_CPU].used, cases[i].used);
        ck_assert_int_eq(usage.amounts[RESOURCE_CPU].free, cases[i].free);
        snapshot_destroy(snap);
    }
}
END_TEST

SUITE("usage", each_cpu_counts_once)
