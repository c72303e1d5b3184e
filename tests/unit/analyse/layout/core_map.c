/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/layout/core_map.h"

/* A character for each cell of the node: a for the first job, ? for a hidden one, . if free. */
static void draw(char cells[static 32], const struct snapshot *snap, int index)
{
    const struct node *node = &snap->nodes.v[index];
    int count = (int)(node_total(node, RESOURCE_CPU) + node_total(node, RESOURCE_GPU)), next = 0;
    struct core_map core_map = { 0 };

    memset(cells, '.', (size_t)count);
    cells[count] = '\0';
    core_map_fill(&core_map, node, NULL);
    for (int i = 0; i < core_map.runs.n; i++) {
        const struct cell_run *run = &core_map.runs.v[i];

        EXPECT(next <= run->first && run->first <= run->last && run->last < count);
        EXPECT(run->kind == RESOURCE_GPU ? run->first >= node_total(node, RESOURCE_CPU)
                                         : run->last < node_total(node, RESOURCE_CPU));
        for (next = run->first; next <= run->last; next++)
            cells[next] = (char)(run->holder == HELD_BY_HIDDEN ? '?' : 'a' + run->holder);
    }
    core_map_release(&core_map);
}

START_TEST(cells_show_their_holders)
{
    static const struct {
        const char *node, *allocs[2], *cells;
    } cases[] = {
        { "cpus=8 gpus=2", { "1-2,7/1", "4/" }, ".aa.b..a.a" },
        { "cpus=8 used_cpus=6", { "x2/", "1-2/" }, "abba??.." },
        { "cpus=4 cores=4 threads=2", { "0-1/", "4-7/" }, "a.bb" }, /* ids count threads */
        { "cpus=4", { "0-1/", "0-1/" }, "ba.." }, /* they divide what they share */
        { "cpus=4", { "2/", "2/" }, "b.a." },     /* one borrows a free cell */
        { "cpus=4", { "0-3/", "x1/" }, "aaab" },  /* or a held one */
    };
    char cells[32];

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        struct snapshot *snap = draft_snapshot(
            "node n %s; job 1 state=RUNNING alloc=n/%s; job 2 state=RUNNING alloc=n/%s;"
            "job 3 state=SUSPENDED nodelist=n alloc=n/0-3/; job 4 state=COMPLETED alloc=n/0-3/",
            cases[i].node, cases[i].allocs[0], cases[i].allocs[1]);

        draw(cells, snap, 0);
        EXPECT_TEXT(cells, cases[i].cells);
        snapshot_destroy(snap);
    }
}
END_TEST

static void check_node(const struct snapshot *snap, int index)
{
    const struct node *node = &snap->nodes.v[index];
    char cells[32];

    draw(cells, snap, index);
    cells[node_total(node, RESOURCE_CPU)] = '\0';
    EXPECT(resources_at_least(node->hidden, RESOURCE_CPU) > 0
               ? strchr(cells, '?') || !strchr(cells, '.')
               : !strchr(cells, '?'));
    for (int i = 0;
         i < node->allocations.n && node->allocations.n <= node_total(node, RESOURCE_CPU); i++) {
        const struct allocation *allocation = &node->allocations.v[i];
        bool holds_cpus = resources_count(allocation->resources, RESOURCE_CPU) > 0;

        EXPECT((strchr(cells, 'a' + allocation->job) != NULL) == holds_cpus);
    }
}

START_TEST(every_job_shows_where_there_is_a_cpu_for_each)
{
    while (rng_next_seed(2000)) {
        struct draft draft = { 0 };
        struct snapshot *snap;

        draft_add_random_cluster(&draft);
        snap = draft_build(&draft, NULL);
        for (int i = 0; i < snap->nodes.n; i++)
            check_node(snap, i);
        snapshot_destroy(snap);
        draft_release(&draft);
    }
}
END_TEST

SUITE("core_map", cells_show_their_holders, every_job_shows_where_there_is_a_cpu_for_each)
