/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "model/build/anonymize.h"
#include "read/lml/lml.h"
#include "write/lml/lml.h"

/* The LML of snap, which this destroys. The caller frees the text. */
static char *save(struct snapshot *snap)
{
    struct display *display = display_create(snap, SWITCHES_BY_FIRST_HOST);
    char *text;
    size_t len;
    FILE *stream = xcheck(open_memstream(&text, &len));

    lml_write(stream, snap, display, LML_SNAPSHOT, NULL);
    EXPECT(fclose(stream) == 0);
    display_destroy(display);
    snapshot_destroy(snap);
    return text;
}

static struct snapshot *load(const char *text)
{
    struct builder *builder = builder_create();
    struct snapshot *snap = NULL;
    struct error err;
    struct input *in = input_from_memory("saved", text, strlen(text), &err);

    if (in && lml_read(builder, in, &err) == 0)
        snap = builder_finish(builder, NULL, &err);
    if (!snap)
        EXPECT_TEXT(err.text, "no error");
    builder_destroy(builder);
    input_close(in);
    return snap;
}

START_TEST(shuffled_input_gives_the_same_bytes)
{
    while (rng_next_seed(400)) {
        struct draft draft = { 0 };
        char *first, *second;

        draft_add_random_cluster(&draft);
        first = save(draft_build(&draft, NULL));
        draft_shuffle(&draft);
        second = save(draft_build(&draft, NULL));
        EXPECT_TEXT(second, first);
        free(first);
        free(second);
        draft_release(&draft);
    }
}
END_TEST

START_TEST(write_read_write_is_the_identity)
{
    while (rng_next_seed(600)) {
        struct draft draft = { 0 };
        char *first, *second;

        draft_add_random_cluster(&draft);
        first = save(draft_build(&draft, NULL));
        second = save(load(first));
        EXPECT_TEXT(second, first);
        for (const char *at = first; *at; at++)
            EXPECT(*at == '\n' || (*at >= ' ' && *at <= '~'));
        free(first);
        free(second);
        draft_release(&draft);
    }
}
END_TEST

START_TEST(contradictions_are_refused_by_name)
{
    static const char *const cases[][2] = {
        { "node n1 cpus=2; node n1 cpus=4", "node \"n1\": listed twice, and its cpus differs" },
        { "node n1 cpus=65536", "limit of 65535" },
        { "switch a nodelist=n1; switch a nodelist=n2", "switch \"a\": duplicate" },
        { "switch a nodelist=n1 switches=b", "child \"b\" is undefined" },
        { "node n1; switch a switches=b; switch b switches=c; switch c switches=b",
          "\"b\": a cycle" },
        { "job 1 state=RUNNING nodelist=n[1-", "job \"1\": bad host list" },
        { "job 1 state=RUNNING nodelist=n1 alloc=n1/0", "not HOSTS/CPUS/GPUS" },
        { "job 1 state=RUNNING alloc=n1/0/; job 1 state=RUNNING alloc=n1/1/", "its alloc differs" },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        struct draft draft = { 0 };
        struct error err;

        draft_add(&draft, "%s", cases[i][0]);
        ck_assert_ptr_null(draft_build(&draft, &err));
        EXPECT_ERROR(err, cases[i][1]);
        draft_release(&draft);
    }
}
END_TEST

START_TEST(switches_may_be_32_levels_deep_and_no_more)
{
    struct draft draft = { 0 };
    struct error err;

    draft_add(&draft, "switch s1 nodelist=n1");
    for (int i = 2; i <= 32; i++)
        draft_add(&draft, "switch s%d switches=s%d", i, i - 1);
    free(save(draft_build(&draft, NULL)));
    draft_add(&draft, "switch s33 switches=s32");
    ck_assert_ptr_null(draft_build(&draft, &err));
    EXPECT_ERROR(err, "32 levels");
    draft_release(&draft);
}
END_TEST

START_TEST(without_node_records_nodes_grow_to_hold_their_jobs)
{
    struct snapshot *snap = draft_snapshot(
        "switch s nodelist=n[1-3]; job 1 state=RUNNING nodelist=n[3-4] alloc=n3/4-7/1|n4/x2/");

    ck_assert_int_eq(snap->nodes.n, 4);
    ck_assert_int_eq(node_total(&snap->nodes.v[2], RESOURCE_CPU), 8);
    ck_assert_int_eq(node_total(&snap->nodes.v[2], RESOURCE_GPU), 2);
    ck_assert_int_eq(node_total(&snap->nodes.v[3], RESOURCE_CPU), 2);
    EXPECT_TEXT(notes_lines(snap->warnings)->v[0], "1 node on no switch: n4");
    snapshot_destroy(snap);
}
END_TEST

START_TEST(a_job_without_ids_is_dealt_out_as_its_nodes_allow)
{
    struct snapshot *snap = draft_snapshot("node n[1-2] cpus=8; node n3 cpus=16 used_cpus=15;"
                                           "job 1 state=RUNNING nodelist=n[1-3] totalcores=22;"
                                           "job 2 state=RUNNING nodelist=n1 totalcores=6");
    const struct allocation *allocations = snap->jobs.v[0].allocations.v;

    ck_assert_int_eq(resources_count(allocations[0].resources, RESOURCE_CPU), 2);
    ck_assert_int_eq(resources_count(allocations[1].resources, RESOURCE_CPU), 8);
    ck_assert_int_eq(resources_count(allocations[2].resources, RESOURCE_CPU), 12);
    ck_assert_int_eq(resources_count(snap->nodes.v[2].hidden, RESOURCE_CPU), 3);
    snapshot_destroy(snap);
}
END_TEST

START_TEST(flags_decide_a_nodes_condition)
{
    static const struct {
        const char *state;
        enum node_condition condition;
    } cases[] = {
        { "MIXED", NODE_UP },
        { "DOWN+DRAIN", NODE_DOWN },
        { "IDLE+NOT_RESPONDING", NODE_DOWN },
        { "IDLE+DRAIN", NODE_DRAINED },
        { "MIXED+DRAIN", NODE_DRAINING },
        { "IDLE+MAINTENANCE+RESERVED", NODE_RESERVED },
        { "IDLE+POWERED_DOWN+NOT_RESPONDING", NODE_OFF },
        { "ALLOCATED+POWERING_UP+NOT_RESPONDING", NODE_UP },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        struct snapshot *snap = draft_snapshot("node n1 state=%s", cases[i].state);

        ck_assert_msg(snap->nodes.v[0].condition == cases[i].condition, "%s", cases[i].state);
        snapshot_destroy(snap);
    }
}
END_TEST

START_TEST(aliases_keep_who_is_who_and_nothing_else)
{
    struct aliases aliases = { 0 };
    struct draft draft = { .aliases = &aliases };
    struct snapshot *snap;
    char *text;

    draft_add(&draft, "node n1 reason=secret reason_user=secretb;"
                      "job [1-2] owner=secreta name=secret group=secret;"
                      "job 3 owner=secretb account=secret reservation=secret reason=Priority");
    snap = draft_build(&draft, NULL);
    draft_release(&draft);
    EXPECT_TEXT(snap->jobs.v[1].owner, "user1");
    EXPECT_TEXT(snap->nodes.v[0].reason_user, "user2");
    EXPECT_TEXT(snap->jobs.v[2].reason, "Priority");
    text = save(snap);
    ck_assert_ptr_null(strstr(text, "secret"));
    free(text);
    aliases_release(&aliases);
}
END_TEST

SUITE("snapshot", shuffled_input_gives_the_same_bytes, write_read_write_is_the_identity,
      contradictions_are_refused_by_name, switches_may_be_32_levels_deep_and_no_more,
      without_node_records_nodes_grow_to_hold_their_jobs,
      a_job_without_ids_is_dealt_out_as_its_nodes_allow, flags_decide_a_nodes_condition,
      aliases_keep_who_is_who_and_nothing_else)
