/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "analyse/layout/display.h"
#include "util/natsort.h"

static void draw(struct strbuf *out, const struct snapshot *snap, const struct display *display,
                 const struct display_box *box)
{
    strbuf_printf(out, "%s{", box->name);
    for (int i = 0; i < box->children.n; i++)
        draw(out, snap, display, &display->boxes.v[box->children.v[i]]);
    for (int i = 0; !box->children.n && i < box->count; i++)
        strbuf_printf(out, "%s%s", i ? " " : "",
                      snap->nodes.v[display->order[box->first + i]].name);
    strbuf_putc(out, '}');
}

static void expect_tree(const char *cluster, enum switch_order order, const char *wanted)
{
    struct snapshot *snap = draft_snapshot("%s", cluster);
    struct display *display = display_create(snap, order);
    struct display_box top = { "", .children = display->roots, .count = snap->nodes.n };
    struct strbuf got = { 0 };

    draw(&got, snap, display, &top);
    EXPECT_TEXT(got.data, wanted);
    strbuf_release(&got);
    display_destroy(display);
    snapshot_destroy(snap);
}

START_TEST(size_and_state_play_no_part)
{
    expect_tree("node n10 cpus=2; node n2 cpus=64 state=DOWN; node n1 cpus=8",
                SWITCHES_BY_FIRST_HOST, "{n1 n2 n10}");
}
END_TEST

START_TEST(siblings_go_by_first_host_or_by_name)
{
    const char *cluster =
        "switch s10 nodelist=n10,n1; switch s9 nodelist=n2; switch top switches=s[9-10]";

    expect_tree(cluster, SWITCHES_BY_FIRST_HOST, "{top{s10{n1 n10}s9{n2}}}");
    expect_tree(cluster, SWITCHES_BY_NAME, "{top{s9{n2}s10{n1 n10}}}");
}
END_TEST

START_TEST(a_host_shows_once_and_loose_nodes_come_last)
{
    expect_tree("node n[0-3]; switch a nodelist=n[1-2]; switch b nodelist=n[2-3]; switch c",
                SWITCHES_BY_NAME, "{a{n1 n2}b{n3}(no switch){n0}}");
}
END_TEST

START_TEST(parallel_spines_make_one_box)
{
    expect_tree("switch a nodelist=n1; switch b nodelist=n2; switch spine[1-3] switches=a,b",
                SWITCHES_BY_FIRST_HOST, "{spine[1-3]{a{n1}b{n2}}}");
}
END_TEST

static bool holds(const struct ints *ints, int value)
{
    for (int i = 0; i < ints->n; i++) {
        if (ints->v[i] == value)
            return true;
    }
    return false;
}

static const char *first_host(const struct snapshot *snap, const struct display *display,
                              const struct display_box *box)
{
    const char *first = snap->nodes.v[display->order[box->first]].name;

    for (int i = 1; i < box->count; i++) {
        const char *name = snap->nodes.v[display->order[box->first + i]].name;

        first = natsort_compare(name, first) < 0 ? name : first;
    }
    return first;
}

static void check_leaf(const struct snapshot *snap, const struct display *display,
                       const struct display_box *leaf)
{
    for (int i = leaf->first; i < leaf->first + leaf->count; i++) {
        int node = display->order[i];

        EXPECT(display->index[node] == i);
        EXPECT(i == leaf->first || natsort_compare(snap->nodes.v[display->order[i - 1]].name,
                                                   snap->nodes.v[node].name) < 0);
        EXPECT(leaf->sw < 0 || holds(&snap->network.switches.v[leaf->sw].hosts, node));
        for (int sw = 0; leaf->sw < 0 && sw < snap->network.switches.n; sw++)
            EXPECT(!holds(&snap->network.switches.v[sw].hosts, node));
    }
}

static void check_box(const struct snapshot *snap, const struct display *display,
                      const struct display_box *box, enum switch_order order)
{
    const char *previous = "";
    int next = box->first;

    if (box->children.n == 0) {
        check_leaf(snap, display, box);
        return;
    }
    for (int i = 0; i < box->children.n; i++) {
        const struct display_box *child = &display->boxes.v[box->children.v[i]];
        const char *key =
            order == SWITCHES_BY_NAME ? child->name : first_host(snap, display, child);

        EXPECT(child->first == next && child->count > 0);
        EXPECT(child->sw < 0 ? child->first + child->count == snap->nodes.n
                             : natsort_compare(previous, key) < 0 || strpbrk(previous, "[,") ||
                                   strpbrk(key, "[,"));
        check_box(snap, display, child, order);
        next += child->count;
        previous = key;
    }
    EXPECT(next == box->first + box->count);
}

START_TEST(the_rules_hold_on_any_graph)
{
    while (rng_next_seed(2000)) {
        enum switch_order order = rng_chance(50) ? SWITCHES_BY_NAME : SWITCHES_BY_FIRST_HOST;
        struct draft draft = { 0 };
        struct snapshot *snap;
        struct display *display;

        draft_add_random_cluster(&draft);
        snap = draft_build(&draft, NULL);
        display = display_create(snap, order);
        check_box(
            snap, display,
            &(struct display_box){ .sw = -1, .children = display->roots, .count = snap->nodes.n },
            order);
        display_destroy(display);
        snapshot_destroy(snap);
        draft_release(&draft);
    }
}
END_TEST

SUITE("display", size_and_state_play_no_part, siblings_go_by_first_host_or_by_name,
      a_host_shows_once_and_loose_nodes_come_last, parallel_spines_make_one_box,
      the_rules_hold_on_any_graph)
