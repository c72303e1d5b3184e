/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/slurm_tree.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/xalloc.h"

const char *slurm_tree_hosts(const struct snapshot *snap, const struct netswitch *sw,
                             const bool *chosen, struct strbuf *out)
{
    struct ints kept = { 0 };

    for (int i = 0; i < sw->hosts.n; i++) {
        if (chosen[sw->hosts.v[i]])
            vec_push(&kept, sw->hosts.v[i]);
    }
    strbuf_truncate(out, 0);
    snapshot_format(snap, KIND_NODE, &kept, out);
    free(kept.v);
    return out->len ? out->data : NULL;
}

/* Add the leaf of the switch's own hosts, if it has any. Beside children it needs a new name. */
static const struct slurm_tree_switch *add_leaf(struct slurm_tree *outline,
                                                const struct snapshot *snap,
                                                const struct netswitch *sw, const bool *chosen)
{
    struct slurm_tree_switch leaf = { .name = sw->name, .source = sw };
    struct strbuf text = { 0 };

    if (!slurm_tree_hosts(snap, sw, chosen, &text)) {
        strbuf_release(&text);
        return NULL;
    }
    leaf.nodes = strtab_intern(&outline->strings, text.data);
    for (int i = sw->hosts.n - 1; i >= 0; i--)
        leaf.first_node = chosen[sw->hosts.v[i]] ? sw->hosts.v[i] : leaf.first_node;
    while (sw->children.n && snapshot_find(snap, KIND_SWITCH, leaf.name) >= 0) {
        strbuf_truncate(&text, 0);
        strbuf_printf(&text, "%s-hosts", leaf.name);
        leaf.name = strtab_intern(&outline->strings, text.data);
    }
    strbuf_release(&text);
    vec_push(&outline->list, leaf);
    return &outline->list.v[outline->list.n - 1];
}

static bool holds_guid(const char *name)
{
    for (const char *at = strchr(name, '-'); at; at = strchr(at + 1, '-')) {
        if (strspn(at + 1, "0123456789abcdef") == 16)
            return true;
    }
    return false;
}

/* A range would cut a GUID in two, and then nobody could search the file for it. */
static void format_children(struct strbuf *out, struct names *children)
{
    bool spell_out = false;

    vec_sort(children, natsort_compare_first);
    for (int i = 0; i < children->n; i++)
        spell_out = spell_out || holds_guid(children->v[i]);
    for (int i = 0; i < children->n && spell_out; i++)
        strbuf_printf(out, "%s%s", i ? "," : "", children->v[i]);
    if (!spell_out)
        hostlist_format(out, children);
}

/* firsts has the first chosen node under each lower switch, or INT_MAX. Returns this one's. */
static int add_switch(struct slurm_tree *outline, const struct snapshot *snap,
                      const struct netswitch *sw, const bool *chosen, const int *firsts)
{
    const struct slurm_tree_switch *leaf = add_leaf(outline, snap, sw, chosen);
    struct slurm_tree_switch upper = { sw->name, sw, .level = sw->level,
                                       .first_node = leaf ? leaf->first_node : INT_MAX };
    struct names children = { 0 };
    struct strbuf text = { 0 };

    if (leaf && sw->children.n)
        vec_push(&children, leaf->name);
    for (int i = 0; i < sw->children.n; i++) {
        int child = sw->children.v[i];

        if (firsts[child] < INT_MAX)
            vec_push(&children, snap->network.switches.v[child].name);
        if (firsts[child] < upper.first_node)
            upper.first_node = firsts[child];
    }
    if (children.n) {
        format_children(&text, &children);
        upper.children = strtab_intern(&outline->strings, text.data);
        vec_push(&outline->list, upper);
    }
    strbuf_release(&text);
    free(children.v);
    return upper.first_node;
}

static int compare_switches(const void *a, const void *b)
{
    const struct slurm_tree_switch *x = a, *y = b;

    if (x->level != y->level)
        return ORDER(x->level, y->level);
    return x->first_node != y->first_node ? ORDER(x->first_node, y->first_node)
                                          : natsort_compare(x->name, y->name);
}

void slurm_tree_fill(struct slurm_tree *outline, const struct snapshot *snap, const bool *chosen)
{
    struct ints order = snap->network.by_level;
    const struct ints *uplinks = snap->network.uplinks;
    int *firsts = ints_filled(snap->network.switches.n, INT_MAX);

    for (int i = 0; i < order.n; i++) {
        const struct netswitch *sw = &snap->network.switches.v[order.v[i]];

        firsts[order.v[i]] = add_switch(outline, snap, sw, chosen, firsts);
        if (firsts[order.v[i]] == INT_MAX)
            vec_push(&outline->left_out, sw->name);
        else
            outline->roots += sw->parents.n == 0;
    }
    for (int i = 0; i < snap->fabric.switches.n; i++) {
        if (snapshot_find(snap, KIND_SWITCH, snap->fabric.switches.v[i].name) < 0)
            vec_push(&outline->left_out, snap->fabric.switches.v[i].name);
    }
    for (int i = 0; i < snap->nodes.n; i++)
        outline->hosts += chosen[i] && uplinks[i].n > 0;
    vec_sort(&outline->list, compare_switches);
    free(firsts);
}

void slurm_tree_release(struct slurm_tree *outline)
{
    free(outline->list.v);
    free(outline->left_out.v);
    strtab_release(&outline->strings);
}
