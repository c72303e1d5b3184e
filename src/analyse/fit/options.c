/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/options.h"

#include <stdlib.h>

#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

static void count_leaves_and_boots(struct fit_option *option, const struct snapshot *snap)
{
    const struct ints *nodes = &option->placement.nodes;
    struct ints leaves = { 0 };

    for (int i = 0; i < nodes->n; i++) {
        ints_append(&leaves, &snap->network.uplinks[nodes->v[i]]);
        if (snap->nodes.v[nodes->v[i]].state.flags & NODE_FLAG_POWERED_DOWN)
            option->powered_down_count++;
    }
    ints_sort_unique(&leaves);
    option->leaf_count = leaves.n;
    free(leaves.v);
}

static int count_usable(struct placer *placer, int scope)
{
    const struct ints *nodes = placer_nodes_in(placer, scope);
    int count = 0;

    for (int i = 0; i < nodes->n; i++)
        count += component_node_fit(placer->components.v, nodes->v[i]).cause == CAUSE_NONE;
    return count;
}

/* Returns whether the job fits there. */
static bool try_scope(struct fit_options *options, struct placer *placer, int scope,
                      const char *partition)
{
    struct fit_option option = { .partition = partition };

    if (placer_place(placer, scope, &option.placement) != PICK_FOUND) {
        placement_release(&option.placement);
        return false;
    }
    if (scope != ANY_SCOPE) {
        option.scope = &placer->scopes->list.v[scope];
        option.usable_count = count_usable(placer, scope);
    }
    count_leaves_and_boots(&option, placer->snap);
    vec_push(options, option);
    return true;
}

void fit_options_add(struct fit_options *options, struct placer *placer, const char *partition)
{
    const struct scopes *scopes = placer->scopes;
    bool *fits = xcalloc((size_t)scopes->list.n, sizeof *fits);
    int count_before = options->n;

    placer->wants_best = true;
    for (int i = 0; i < placer->own_scopes.n; i++) {
        int index = placer->own_scopes.v[i];
        const struct scope *scope = &scopes->list.v[index];

        if (scope->same_as != index)
            fits[index] = fits[scope->same_as];
        else if (ints_any_marked(&scope->children, fits))
            fits[index] = true;
        else
            fits[index] = try_scope(options, placer, index, partition);
    }
    if (options->n == count_before)
        try_scope(options, placer, ANY_SCOPE, partition);
    free(fits);
}

/* The best option has the lowest switch, no node to boot, the fewest leaves, and then the tightest
 * fit, which leaves the large holes to large jobs. */
static int compare_options(const void *a, const void *b)
{
    const struct fit_option *x = a, *y = b;

    if (!x->scope != !y->scope)
        return ORDER(!x->scope, !y->scope);
    if (x->scope && x->scope->level != y->scope->level)
        return ORDER(x->scope->level, y->scope->level);
    if (x->powered_down_count != y->powered_down_count)
        return ORDER(x->powered_down_count, y->powered_down_count);
    if (x->leaf_count != y->leaf_count)
        return ORDER(x->leaf_count, y->leaf_count);
    if (x->placement.nodes.n != y->placement.nodes.n)
        return ORDER(x->placement.nodes.n, y->placement.nodes.n);
    if (x->usable_count != y->usable_count)
        return ORDER(x->usable_count, y->usable_count);
    if (x->scope != y->scope)
        return scopes_compare_names(x->scope, y->scope);
    return natsort_compare(x->partition, y->partition);
}

void fit_options_sort(struct fit_options *options)
{
    vec_sort(options, compare_options);
}

void fit_options_add_copy(struct fit_options *options, const struct fit_option *option,
                          const char *partition)
{
    struct fit_option copy = *option;

    copy.partition = partition;
    copy.placement = (struct placement){ 0 };
    ints_copy(&copy.placement.nodes, &option->placement.nodes);
    for (int i = 0; i < option->placement.of_component.n; i++) {
        struct ints nodes = { 0 };

        ints_copy(&nodes, &option->placement.of_component.v[i]);
        vec_push(&copy.placement.of_component, nodes);
    }
    vec_push(options, copy);
}

void fit_options_release(struct fit_options *options)
{
    for (int i = 0; i < options->n; i++)
        placement_release(&options->v[i].placement);
    free(options->v);
    *options = (struct fit_options){ 0 };
}

bool partitions_have_same_options(const struct partition *one, const struct partition *other,
                                  const char *keys_without_effect)
{
    if (!one || !other || !one->nodelist)
        return false;
    if (one->max_cpus_per_node != NONE || one->topology) /* these go by the partition's name */
        return false;
    FOR_EACH_FIELD (field, KIND_PARTITION) {
        if (!field_equal(field, one, other) && !text_in_list(keys_without_effect, ' ', field->key))
            return false;
    }
    return true;
}
