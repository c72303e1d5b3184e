/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/scopes.h"

#include <stdlib.h>

#include "util/natsort.h"
#include "util/xalloc.h"

/* Returns the scope's index. */
static int add_scope(struct scopes *scopes, struct scope scope)
{
    struct strbuf name = { 0 };

    if (scope.switches.n == 1) {
        scope.name = xstrdup(scopes->snap->network.switches.v[scope.switches.v[0]].name);
    } else if (scope.switches.n > 1) {
        snapshot_format(scopes->snap, KIND_SWITCH, &scope.switches, &name);
        scope.name = strbuf_detach(&name);
    }
    for (int i = 0; i < scope.children.n; i++)
        scopes->list.v[scope.children.v[i]].is_top = false;
    scope.is_top = true;
    scope.same_as = scopes->list.n;
    vec_push(&scopes->list, scope);
    return scope.same_as;
}

/* The spines of a fat tree all have the same children, so only the first spine needs a search. */
static void find_same_scopes(struct scopes *scopes)
{
    struct strtab keys = { 0 };
    int *first_with = ints_filled(scopes->list.n, -1);

    for (int i = 0; i < scopes->list.n; i++) {
        struct scope *scope = &scopes->list.v[i];
        int key;

        if (scopes->snap->network.switches.v[scope->switches.v[0]].hosts.n > 0)
            continue;
        key = strtab_add_ints(&keys, &scope->children);
        if (first_with[key] < 0)
            first_with[key] = i;
        scope->same_as = first_with[key];
    }
    free(first_with);
    strtab_release(&keys);
}

static void add_switches(struct scopes *scopes)
{
    const struct network *network = &scopes->snap->network;
    int *scope_of = ints_filled(network->switches.n, -1);

    for (int i = 0; i < network->by_level.n; i++) {
        int index = network->by_level.v[i];
        const struct netswitch *sw = &network->switches.v[index];
        struct scope scope = { .level = sw->level };

        vec_push(&scope.switches, index);
        for (int c = 0; c < sw->children.n; c++)
            vec_push(&scope.children, scope_of[sw->children.v[c]]);
        scope_of[index] = add_scope(scopes, scope);
    }
    free(scope_of);
    find_same_scopes(scopes);
}

/* The children of a group are the groups of the level below that lie within it. */
static void add_block_groups(struct scopes *scopes)
{
    const struct blocks *blocks = scopes->blocks;
    int lower_start = 0; /* the first scope of the level below */

    for (int level = 0; level < blocks->widths.n; level++) {
        int width = blocks->widths.v[level];
        int start = scopes->list.n;

        for (int first = 0; first < blocks->row.n; first += width) {
            struct scope scope = { .level = level, .block_width = width };

            blocks_group(blocks, width, first, &scope.switches);
            if (level > 0) {
                int lower_width = blocks->widths.v[level - 1];
                int end = MIN(first + width, blocks->row.n);

                for (int position = first; position < end; position += lower_width)
                    vec_push(&scope.children, lower_start + position / lower_width);
            }
            add_scope(scopes, scope);
        }
        lower_start = start;
    }
}

static int *number_leaf_sets(const struct snapshot *snap)
{
    int *numbers = ints_filled(snap->nodes.n, 0);
    struct strtab sets = { 0 };

    for (int i = 0; i < snap->nodes.n; i++)
        numbers[i] = strtab_add_ints(&sets, &snap->network.uplinks[i]);
    strtab_release(&sets);
    return numbers;
}

struct scopes *scopes_create(const struct snapshot *snap)
{
    struct scopes *scopes = xcalloc(1, sizeof *scopes);

    scopes->snap = snap;
    scopes->blocks = blocks_create(snap);
    scopes->leaves_of = number_leaf_sets(snap);
    scopes->walk = network_walk_begin(&snap->network);
    if (scopes->blocks)
        add_block_groups(scopes);
    else
        add_switches(scopes);
    add_scope(scopes, (struct scope){ 0 });
    return scopes;
}

void scopes_destroy(struct scopes *scopes)
{
    if (!scopes)
        return;
    for (int i = 0; i < scopes->list.n; i++) {
        struct scope *scope = &scopes->list.v[i];

        free(scope->name);
        free(scope->switches.v);
        free(scope->children.v);
        free(scope->nodes.v);
    }
    free(scopes->list.v);
    blocks_destroy(scopes->blocks);
    free(scopes->leaves_of);
    network_walk_end(&scopes->walk);
    free(scopes->lent.v);
    free(scopes);
}

static void find_nodes(struct scopes *scopes, const struct scope *scope, struct ints *nodes)
{
    const struct snapshot *snap = scopes->snap;

    nodes->n = 0;
    if (scope->switches.n == 1) {
        network_nodes_under(&scopes->walk, scope->switches.v[0], nodes);
    } else if (scope->switches.n > 1) {
        for (int i = 0; i < scope->switches.n; i++)
            ints_append(nodes, &snap->network.switches.v[scope->switches.v[i]].hosts);
        ints_sort_unique(nodes);
    } else {
        for (int node = 0; node < snap->nodes.n; node++) {
            if (snap->network.uplinks[node].n == 0)
                vec_push(nodes, node);
        }
    }
}

/* The top scopes are asked for again and again, so their nodes are kept. */
const struct ints *scopes_nodes(struct scopes *scopes, int scope)
{
    struct scope *first = &scopes->list.v[scopes->list.v[scope].same_as];

    if (!first->is_top) {
        find_nodes(scopes, first, &scopes->lent);
        return &scopes->lent;
    }
    if (first->nodes.n == 0)
        find_nodes(scopes, first, &first->nodes);
    return &first->nodes;
}

void scopes_find_with(const struct scopes *scopes, const struct ints *nodes, struct ints *found)
{
    const struct network *network = &scopes->snap->network;
    bool *switch_has_node = xcalloc((size_t)network->switches.n, sizeof *switch_has_node);
    bool *scope_has_node = xcalloc((size_t)scopes->list.n, sizeof *scope_has_node);
    bool is_any_on_no_switch = false;

    for (int i = 0; i < nodes->n; i++) {
        const struct ints *uplinks = &network->uplinks[nodes->v[i]];

        is_any_on_no_switch |= uplinks->n == 0;
        for (int u = 0; u < uplinks->n; u++)
            switch_has_node[uplinks->v[u]] = true;
    }
    found->n = 0;
    for (int i = 0; i < scopes->list.n; i++) {
        const struct scope *scope = &scopes->list.v[i];

        if (scope->same_as != i)
            scope_has_node[i] = scope_has_node[scope->same_as];
        else if (scope->switches.n == 0)
            scope_has_node[i] = is_any_on_no_switch;
        else
            scope_has_node[i] = ints_any_marked(&scope->switches, switch_has_node) ||
                                ints_any_marked(&scope->children, scope_has_node);
        if (scope_has_node[i])
            vec_push(found, i);
    }
    free(switch_has_node);
    free(scope_has_node);
}

int scopes_compare_names(const struct scope *a, const struct scope *b)
{
    if (!a->name || !b->name)
        return ORDER(!a->name, !b->name);
    return natsort_compare(a->name, b->name);
}
