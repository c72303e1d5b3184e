/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/diff/diff.h"
#include "util/natsort.h"
#include "write/lml/value.h"
#include "write/text/diff.h"

enum {
    NODES = 30,
    JOBS = 15,
    LEAVES = 4
};

/* Two clusters in the making, and the changes made between them, a line for each name. */
struct story {
    struct draft old, new;
    struct names changes;
    const char *hosts[2][LEAVES];
};

#define TELL(story, ...) vec_push(&(story)->changes, draft_text(&(story)->old, __VA_ARGS__))

static void cable(struct story *story, int side, int leaf, int node)
{
    story->hosts[side][leaf] =
        draft_text(&story->old, "%s,n%d", text_or(story->hosts[side][leaf], ""), node);
}

static void add_node(struct story *story, int n)
{
    int leaf = rng_below(LEAVES), new_leaf = rng_chance(15) ? rng_below(LEAVES) : leaf;
    int fate = n > JOBS ? rng_below(8) : -1; /* jobs run on the others */
    const char *state = rng_chance(15) ? RNG_PICK("DOWN", "IDLE+DRAIN") : "IDLE";
    int cpus = rng_chance(10) ? 16 : 8;

    if (fate != 0) {
        draft_add(&story->old, "node n%d state=IDLE cpus=8 load=1.00 free_memory=5", n);
        cable(story, 0, leaf, n);
    }
    if (fate != 1) {
        draft_add(&story->new, "node n%d state=%s cpus=%d load=%d free_memory=9", n, state, cpus,
                  n);
        cable(story, 1, new_leaf, n);
    }
    if (fate == 0)
        TELL(story, "node n%d added - - s%d", n, new_leaf);
    if (fate == 1)
        TELL(story, "node n%d removed - - -", n);
    if (fate == 0 || fate == 1)
        return;
    if (new_leaf != leaf)
        TELL(story, "node n%d moved switch s%d s%d", n, leaf, new_leaf);
    if (!text_equal(state, "IDLE"))
        TELL(story, "node n%d changed state IDLE %s", n, state);
    if (cpus != 8)
        TELL(story, "node n%d changed cpus 8 16", n);
}

#define WAITS "state=PENDING reason=Priority"
#define RUNS(node)                                                                                 \
    "state=RUNNING dispatchdate=2024-01-01T00:00:00 nodelist=" node " alloc=" node "/0/"

static void add_job(struct story *story, int id)
{
    static const char *const fates[][3] = {
        { WAITS " priority=1", WAITS " priority=2", NULL },
        { RUNS("n1"), RUNS("n1"), NULL },
        { NULL, WAITS, "submitted - - -" },
        { NULL, RUNS("n2"), "started - - n2" },
        { WAITS, RUNS("n3"), "started state - n3" },
        { RUNS("n4"), WAITS, "requeued state - -" },
        { RUNS("n5"), RUNS("n6"), "moved nodelist n5 n6" },
        { RUNS("n7"), "state=FAILED enddate=2024-01-01T01:00:00", "ended state - FAILED" },
        { RUNS("n8"), NULL, "ended - - -" },
        { "state=COMPLETED", NULL, "removed - - -" },
        { RUNS("n9"), RUNS("n9") " state=SUSPENDED", "changed state RUNNING SUSPENDED" },
        { RUNS("n1") " wall=60", RUNS("n1") " wall=90", "changed wall 60 90" },
    };
    const char *const *fate = fates[rng_below(ARRAY_LEN(fates))];

    if (fate[0])
        draft_add(&story->old, "job %d %s", id, fate[0]);
    if (fate[1])
        draft_add(&story->new, "job %d %s", id, fate[1]);
    if (fate[2])
        TELL(story, "job %d %s", id, fate[2]);
}

static void add_switches(struct story *story)
{
    for (int i = 0; i < LEAVES; i++) {
        draft_add(&story->old, "switch s%d", i)->netswitch.nodelist = story->hosts[0][i];
        draft_add(&story->new, "switch s%d", i)->netswitch.nodelist = story->hosts[1][i];
    }
    for (int i = 0; i < 2; i++) {
        if (rng_chance(30)) {
            draft_add(i ? &story->new : &story->old, "switch spare%d", i);
            TELL(story, "switch spare%d %s - - -", i, i ? "added" : "removed");
        }
    }
    if (rng_chance(30)) {
        draft_add(&story->old, "switch east switches=s[0-1]; switch west switches=s[2-3]");
        draft_add(&story->new, "switch east switches=s0; switch west switches=s[1-3]");
        TELL(story, "switch s1 moved parent east west");
    }
}

static void list_changes(struct story *story, struct names *lines)
{
    struct snapshot *old = draft_build(&story->old, NULL), *new = draft_build(&story->new, NULL);
    struct changes changes = { 0 };
    struct strtab node_changes = { 0 };

    diff_snapshots(&changes, old, new, &(struct diff_options){ 0 }, lml_format_value);
    for (int i = 0; i < changes.list.n; i++) {
        const struct change *c = &changes.list.v[i];
        const char *what =
            draft_text(&story->old, "%s %s %s %s", change_verb_name(c->verb), text_or(c->key, "-"),
                       text_or(c->before, "-"), text_or(c->after, "-"));

        EXPECT(c->names.n > 0);
        EXPECT(i == 0 || c[-1].kind < c->kind ||
               (c[-1].kind == c->kind && natsort_compare(c[-1].names.v[0], c->names.v[0]) <= 0));
        if (c->kind == KIND_NODE) {
            EXPECT(strtab_find(&node_changes, what) < 0); /* nodes that change alike are folded */
            strtab_add(&node_changes, what);
        }
        for (int n = 0; n < c->names.n; n++)
            vec_push(lines, draft_text(&story->old, "%s %s %s", record_types[c->kind].noun,
                                       c->names.v[n], what));
    }
    strtab_release(&node_changes);
    changes_release(&changes);
    snapshot_destroy(old);
    snapshot_destroy(new);
}

START_TEST(exactly_the_changes_made_are_reported)
{
    while (rng_next_seed(500)) {
        struct story story = { 0 };
        struct names got = { 0 };

        draft_add(&story.old, "cluster c time=2024-01-01T00:00:00");
        draft_add(&story.new, "cluster c time=2024-01-02T00:00:00");
        for (int i = 1; i <= NODES; i++)
            add_node(&story, i);
        for (int i = 1; i <= JOBS; i++)
            add_job(&story, i);
        add_switches(&story);
        draft_shuffle(&story.new);
        list_changes(&story, &got);
        vec_sort(&got, natsort_compare_first);
        vec_sort(&story.changes, natsort_compare_first);
        for (int i = 0; i < got.n || i < story.changes.n; i++)
            EXPECT_TEXT(i < got.n ? got.v[i] : NULL,
                        i < story.changes.n ? story.changes.v[i] : NULL);
        free(got.v);
        free(story.changes.v);
        draft_release(&story.old);
        draft_release(&story.new);
    }
}
END_TEST

static void expect_report(const char *old_text, const char *new_text, const char *ignored,
                          const char *wanted)
{
    struct snapshot *old = draft_snapshot("%s", old_text), *new = draft_snapshot("%s", new_text);
    struct diff_report *report = diff_report_create(false);
    struct changes changes = { 0 };
    char *text;
    size_t len;
    FILE *stream = xcheck(open_memstream(&text, &len));

    diff_snapshots(&changes, old, new,
                   &(struct diff_options){ .ignored = { &ignored, .n = ignored != NULL } },
                   lml_format_value);
    diff_report_add(report, &changes, NULL, MOMENT_UNKNOWN);
    diff_report_write(stream, report);
    diff_report_destroy(report);
    ck_assert_int_eq(fclose(stream), 0);
    EXPECT_TEXT(text, wanted);
    free(text);
    changes_release(&changes);
    snapshot_destroy(old);
    snapshot_destroy(new);
}

START_TEST(a_key_is_ignored_everywhere_or_for_one_kind)
{
    const char *old = "node n1 state=IDLE; job 1 state=PENDING reason=Priority";
    const char *new = "node n1 state=DOWN reason=fan; job 1 state=PENDING reason=Resources";

    expect_report(old, new, "reason", "node n1 state: IDLE -> DOWN\n");
    expect_report(old, new, "jobs", "node n1 state: IDLE -> DOWN (fan)\n");
    expect_report(old, new, "node.state",
                  "node n1 reason: - -> fan\njob 1 reason: Priority -> Resources\n");
}
END_TEST

START_TEST(ignoring_one_key_hides_no_other)
{
    expect_report("node n1 cpus=8 cores=4 threads=2", "node n1 cpus=4 cores=4 threads=1", "cpus",
                  "node n1 threads: 2 -> 1\n");
    expect_report(
        "node n[1-2]; job 1 state=RUNNING nodelist=n1 totalcores=1",
        "node n[1-2]; job 1 state=RUNNING nodelist=n[1-2] totalcores=2", "nodelist",
        "job 1 nodes: 1 -> 2\njob 1 totalcores: 1 -> 2\njob 1 alloc: n1/x1/ -> n[1-2]/x1/\n");
}
END_TEST

START_TEST(a_new_node_is_not_also_a_change_to_its_partition)
{
    expect_report("node n1; partition p nodelist=n1", "node n[1-2]; partition p nodelist=n[1-2]",
                  NULL, "node n2 added\n");
    expect_report("node n[1-2]; partition p nodelist=n1",
                  "node n[1-2]; partition p nodelist=n[1-2]", NULL,
                  "partition p nodelist: n1 -> n[1-2]\n");
}
END_TEST

START_TEST(the_spelling_of_a_host_list_is_no_change)
{
    expect_report("node n[1-2]; partition p nodelist=n2,n1; job 1 state=COMPLETED nodelist=n2,n1",
                  "node n[1-2]; partition p nodelist=ALL; job 1 state=COMPLETED nodelist=n[1-2]",
                  NULL, "");
}
END_TEST

SUITE("diff", exactly_the_changes_made_are_reported, a_key_is_ignored_everywhere_or_for_one_kind,
      ignoring_one_key_hides_no_other, a_new_node_is_not_also_a_change_to_its_partition,
      the_spelling_of_a_host_list_is_no_change)
