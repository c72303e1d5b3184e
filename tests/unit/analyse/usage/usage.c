/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/usage/usage.h"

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
        struct usage usage = usage_of_node(snap, &snap->nodes.v[0]);

        ck_assert_int_eq(usage.amounts[RESOURCE_CPU].used, cases[i].used);
        ck_assert_int_eq(usage.amounts[RESOURCE_CPU].free, cases[i].free);
        usage_release(&usage);
        snapshot_destroy(snap);
    }
}
END_TEST

static void expect_parts(const struct amounts *amounts, int64_t total)
{
    const int64_t parts[] = { amounts->used, amounts->unavailable, amounts->unknown,
                              amounts->stranded, amounts->free };
    int64_t sum = 0;

    for (int i = 0; i < ARRAY_LEN(parts); i++) {
        EXPECT(parts[i] >= 0);
        sum += parts[i];
    }
    EXPECT(amounts->total == total && sum == total);
}

static void expect_sound(const struct usage *usage, const struct node *node)
{
    const struct amounts *gpus = &usage->amounts[RESOURCE_GPU];
    int64_t total_by_type = 0, free_by_type = 0;

    for (enum resource_kind kind = RESOURCE_CPU; kind <= RESOURCE_MEMORY; kind++) {
        expect_parts(&usage->amounts[kind], node_total(node, kind));
        EXPECT(node_takes_jobs(node) || usage->amounts[kind].free == 0);
    }
    for (int i = 0; i < usage->gpu_types.n; i++) {
        const struct gpu_usage *type = &usage->gpu_types.v[i];
        struct resource like = { RESOURCE_GPU, .type = type->type };

        expect_parts(&type->amounts, resources_get(node->configured, &like)->count);
        total_by_type += type->amounts.total;
        free_by_type += type->amounts.free;
    }
    EXPECT(total_by_type == gpus->total);
    EXPECT(free_by_type <= gpus->free);
}

START_TEST(the_five_parts_add_up_to_the_total)
{
    while (rng_next_seed(400)) {
        struct draft draft = { 0 };
        struct usage sum = { 0 };
        struct snapshot *snap;
        int64_t gpus = 0;

        draft_add_random_cluster(&draft);
        snap = draft_build(&draft, NULL);
        for (int i = 0; i < snap->nodes.n; i++) {
            struct usage usage = usage_of_node(snap, &snap->nodes.v[i]);

            expect_sound(&usage, &snap->nodes.v[i]);
            usage_add(&sum, &usage);
            usage_release(&usage);
            gpus += node_total(&snap->nodes.v[i], RESOURCE_GPU);
        }
        expect_parts(&sum.amounts[RESOURCE_GPU], gpus);
        usage_release(&sum);
        snapshot_destroy(snap);
        draft_release(&draft);
    }
}
END_TEST

/* Of 2 a100 and 4 v100, some are in use, and nothing tells of which type. */
START_TEST(gpus_in_use_of_no_known_type_leave_the_types_unknown)
{
    static const struct {
        int in_use;
        struct amounts a100, v100;
    } cases[] = {
        { 0, { .free = 2 }, { .free = 4 } },
        { 1, { .unknown = 1, .free = 1 }, { .unknown = 1, .free = 3 } },
        { 3, { .unknown = 2 }, { .used = 1, .unknown = 2, .free = 1 } },
        { 6, { .used = 2 }, { .used = 4 } },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        struct snapshot *snap = draft_snapshot(
            "node n state=MIXED cpus=8 gres=gpu:a100:2,gpu:v100:4 used_cpus=1 used_gpus=%d",
            cases[i].in_use);
        struct usage usage = usage_of_node(snap, &snap->nodes.v[0]);
        const struct amounts *expected[] = { &cases[i].a100, &cases[i].v100 };

        ck_assert_int_eq(usage.amounts[RESOURCE_GPU].free, 6 - cases[i].in_use);
        for (int type = 0; type < 2; type++) {
            ck_assert_int_eq(usage.gpu_types.v[type].amounts.used, expected[type]->used);
            ck_assert_int_eq(usage.gpu_types.v[type].amounts.unknown, expected[type]->unknown);
            ck_assert_int_eq(usage.gpu_types.v[type].amounts.free, expected[type]->free);
        }
        usage_release(&usage);
        snapshot_destroy(snap);
    }
}
END_TEST

SUITE("usage", each_cpu_counts_once, the_five_parts_add_up_to_the_total,
      gpus_in_use_of_no_known_type_leave_the_types_unknown)
