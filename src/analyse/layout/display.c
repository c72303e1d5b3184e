/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/display.h"

#include <limits.h>
#include <stdlib.h>

#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

/* A switch on its way to becoming a branch. */
struct draft {
    const char *name;
    int sw;
    int same_as; /* the first switch with the same children; itself as a rule */
    bool adopted;
    int first_host;
    struct ints twins, hosts;
    struct VEC_OF(struct draft *) children;
};

struct builder {
    const struct snapshot *snap;
    struct display *display;
    struct draft *drafts; /* one for each switch, and then one for the hosts of each */
    int (*compare)(const void *, const void *);
    int placed;
};

static int compare_first_hosts(const void *a, const void *b)
{
    return ORDER((*(struct draft *const *)a)->first_host, (*(struct draft *const *)b)->first_host);
}

static int compare_names(const void *a, const void *b)
{
    return natsort_compare((*(struct draft *const *)a)->name, (*(struct draft *const *)b)->name);
}

/* A host on several leaves goes to the first by name. */
static void house_hosts(struct builder *builder, bool *housed)
{
    const struct network *network = &builder->snap->network;

    for (int i = 0; i < network->switches.n; i++) {
        const struct netswitch *sw = &network->switches.v[i];
        struct draft *draft = &builder->drafts[i], *leaf = draft;

        *draft = (struct draft){ .name = sw->name, .sw = i, .same_as = i, .first_host = INT_MAX };
        if (sw->children.n) { /* its own hosts go into a leaf beside its children */
            leaf = &builder->drafts[network->switches.n + i];
            *leaf = *draft;
        }
        for (int h = 0; h < sw->hosts.n; h++) {
            if (!housed[sw->hosts.v[h]])
                vec_push(&leaf->hosts, sw->hosts.v[h]);
            housed[sw->hosts.v[h]] = true;
        }
        if (leaf->hosts.n)
            leaf->first_host = leaf->hosts.v[0];
    }
}

static void adopt(struct draft *parent, struct draft *child)
{
    if (child->adopted || child->first_host == INT_MAX)
        return;
    child->adopted = true;
    vec_push(&parent->children, child);
    if (child->first_host < parent->first_host)
        parent->first_host = child->first_host;
}

/* From the bottom up, merge switches with the same children; a child that still has several
 * parents goes to the lowest, and then to the first by name. */
static void grow_tree(struct builder *builder)
{
    const struct network *network = &builder->snap->network;
    struct ints order = network->by_level, children = { 0 };
    int *owners = ints_filled(network->switches.n, -1); /* of each set of children seen */
    struct strtab seen = { 0 };

    for (int i = 0; i < order.n; i++) {
        const struct netswitch *sw = &network->switches.v[order.v[i]];
        struct draft *draft = &builder->drafts[order.v[i]];
        int number;

        if (sw->children.n == 0)
            continue;
        children.n = 0;
        for (int c = 0; c < sw->children.n; c++)
            vec_push(&children, builder->drafts[sw->children.v[c]].same_as);
        if (sw->hosts.n)
            vec_push(&children, network->switches.n + draft->sw);
        ints_sort_unique(&children);
        number = strtab_add_ints(&seen, &children);
        if (owners[number] < 0)
            owners[number] = draft->sw;
        draft->same_as = owners[number];
        vec_push(&builder->drafts[draft->same_as].twins, draft->sw);
        for (int c = 0; c < children.n; c++)
            adopt(draft, &builder->drafts[children.v[c]]);
    }
    strtab_release(&seen);
    free(owners);
    free(children.v);
}

static void place_hosts(struct builder *builder, const struct ints *hosts, int leaf)
{
    for (int i = 0; i < hosts->n; i++) {
        builder->display->leaf[hosts->v[i]] = leaf;
        builder->display->index[hosts->v[i]] = builder->placed;
        builder->display->order[builder->placed++] = hosts->v[i];
    }
}

static void add_branch(struct builder *builder, struct draft *draft, int parent)
{
    struct display *display = builder->display;
    struct branch branch = { draft->name, draft->sw, parent, .first = builder->placed };
    int index = display->branches.n;

    if (draft->twins.n > 1) {
        struct strbuf name = { 0 };

        snapshot_format(builder->snap, KIND_SWITCH, &draft->twins, &name);
        branch.name = strtab_intern(&display->names, name.data);
        strbuf_release(&name);
    }
    branch.depth = parent < 0 ? 0 : display->branches.v[parent].depth + 1;
    vec_push(parent < 0 ? &display->roots : &display->branches.v[parent].children, index);
    vec_push(&display->branches, branch);
    place_hosts(builder, &draft->hosts, index);
    vec_sort(&draft->children, builder->compare);
    for (int i = 0; i < draft->children.n; i++)
        add_branch(builder, draft->children.v[i], index);
    display->branches.v[index].count = builder->placed - branch.first;
}

enum switch_order display_order_of(const struct snapshot *snap)
{
    return text_equal(snap->cluster.switch_order, "name") ? SWITCHES_BY_NAME
                                                          : SWITCHES_BY_FIRST_HOST;
}

struct display *display_create(const struct snapshot *snap, enum switch_order order)
{
    struct display *display = xcalloc(1, sizeof *display);
    struct builder builder = { snap, display,
                               xcalloc(2 * (size_t)snap->network.switches.n, sizeof(struct draft)),
                               order == SWITCHES_BY_NAME ? compare_names : compare_first_hosts, 0 };
    struct draft top = { 0 }, loose = { .name = "(no switch)", .sw = -1 };
    bool *housed = xcalloc((size_t)snap->nodes.n, sizeof *housed);

    display->order = ints_filled(snap->nodes.n, 0);
    display->index = ints_filled(snap->nodes.n, 0);
    display->leaf = ints_filled(snap->nodes.n, -1);
    house_hosts(&builder, housed);
    grow_tree(&builder);
    for (int i = 0; i < snap->network.switches.n; i++)
        adopt(&top, &builder.drafts[i]);
    vec_sort(&top.children, builder.compare);
    for (int i = 0; i < top.children.n; i++)
        add_branch(&builder, top.children.v[i], -1);
    for (int i = 0; i < snap->nodes.n; i++) {
        if (!housed[i])
            vec_push(&loose.hosts, i);
    }
    if (display->roots.n && loose.hosts.n)
        add_branch(&builder, &loose, -1);
    else
        place_hosts(&builder, &loose.hosts, -1);

    for (int i = 0; i < 2 * snap->network.switches.n; i++) {
        free(builder.drafts[i].twins.v);
        free(builder.drafts[i].hosts.v);
        free(builder.drafts[i].children.v);
    }
    free(builder.drafts);
    free(top.children.v);
    free(loose.hosts.v);
    free(housed);
    return display;
}

void display_destroy(struct display *display)
{
    if (!display)
        return;
    for (int i = 0; i < display->branches.n; i++)
        free(display->branches.v[i].children.v);
    free(display->branches.v);
    free(display->roots.v);
    free(display->order);
    free(display->index);
    free(display->leaf);
    strtab_release(&display->names);
    free(display);
}

void display_sort(const struct display *display, struct ints *nodes)
{
    for (int i = 0; i < nodes->n; i++)
        nodes->v[i] = display->index[nodes->v[i]];
    ints_sort_unique(nodes);
    for (int i = 0; i < nodes->n; i++)
        nodes->v[i] = display->order[nodes->v[i]];
}

void display_leaves(const struct display *display, const struct ints *nodes, struct ints *leaves)
{
    leaves->n = 0;
    for (int i = 0; i < nodes->n; i++) {
        int leaf = display->leaf[nodes->v[i]];

        if (leaf >= 0 && display->branches.v[leaf].sw >= 0)
            vec_push(leaves, leaf);
    }
    ints_sort_unique(leaves);
}
