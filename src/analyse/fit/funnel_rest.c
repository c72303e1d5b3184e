/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/funnel_rest.h"

#include <inttypes.h>
#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

/* The most that some nodes can take, each amount on the best nodes for it. */
struct capacity {
    int64_t nodes, tasks, gpus;
};

/* Reorders the values. */
static int64_t sum_largest(struct ints *values, int64_t count)
{
    int64_t sum = 0;

    ints_sort(values);
    for (int i = values->n - 1; i >= 0 && count > 0; i--, count--)
        sum += values->v[i];
    return sum;
}

static struct capacity capacity_of(struct component *component, const struct ints *nodes)
{
    struct ints tasks = { 0 }, gpus = { 0 };
    struct capacity capacity;

    for (int i = 0; i < nodes->n; i++) {
        struct offer offer = component_offer(component, nodes->v[i]);

        if (offer.cause != CAUSE_NONE)
            continue;
        vec_push(&tasks, offer.tasks);
        vec_push(&gpus, offer.gpus);
    }
    capacity.nodes = tasks.n;
    capacity.tasks = sum_largest(&tasks, component->needs.extent.max_nodes);
    capacity.gpus = sum_largest(&gpus, component->needs.extent.max_nodes);
    free(tasks.v);
    free(gpus.v);
    return capacity;
}

/* "3 of its 4 nodes", for the first amount that falls short; NULL if none does. The caller frees
 * it. */
static char *word_shortfall(struct capacity capacity, const struct needs *needs)
{
    const struct extent *extent = &needs->extent;
    const char *gres_name = extent->gpus > 0 ? needs_per_job(needs)->pattern.name : NULL;

    if (capacity.gpus < extent->gpus)
        return xasprintf("%" PRId64 " of its %" PRId64 " %s", capacity.gpus, extent->gpus,
                         text_or(gres_name, "GPUs"));
    if (capacity.tasks < extent->tasks)
        return xasprintf("%" PRId64 " of its %" PRId64 " tasks", capacity.tasks, extent->tasks);
    if (capacity.nodes < extent->min_nodes)
        return xasprintf("%" PRId64 " of its %" PRId64 " nodes", capacity.nodes, extent->min_nodes);
    return NULL;
}

/* NULL if the job can have every node that it must have. */
static char *word_required(struct component *component, const struct snapshot *snap)
{
    struct ints lacking = { 0 };
    struct strbuf text = { 0 };

    if (!component_needs_all_required(component))
        return NULL;
    for (int i = 0; i < component->required.n; i++) {
        if (component_offer(component, component->required.v[i]).cause != CAUSE_NONE)
            vec_push(&lacking, component->required.v[i]);
    }
    if (lacking.n == 0)
        return NULL;
    strbuf_puts(&text, "The job must have ");
    snapshot_format(snap, KIND_NODE, &lacking, &text);
    strbuf_puts(&text, ", by its --nodelist.");
    free(lacking.v);
    return strbuf_detach(&text);
}

static char *word_too_little(struct component *component, const struct ints *left)
{
    const struct extent *extent = &component->needs.extent;
    char *shortfall, *text;

    if (left->n < extent->min_nodes)
        return xasprintf("The job needs %" PRId64 ".", extent->min_nodes);
    shortfall = word_shortfall(capacity_of(component, left), &component->needs);
    if (!shortfall && component->constraint.choices.n + component->constraint.counts.n > 0)
        return xasprintf("Too few of them have the same features, or the numbers, of %s.",
                         component->needs.job->request.features);
    if (!shortfall)
        return xasprintf("No %" PRId64 " of them have room for all of the job at once.",
                         extent->max_nodes);
    if (left->n > extent->max_nodes)
        text = xasprintf("The best %" PRId64 " of them can take %s.", extent->max_nodes, shortfall);
    else
        text = xasprintf("Together they can take %s.", shortfall);
    free(shortfall);
    return text;
}

static bool is_greater(struct capacity a, struct capacity b)
{
    if (a.gpus != b.gpus)
        return a.gpus > b.gpus;
    return a.tasks != b.tasks ? a.tasks > b.tasks : a.nodes > b.nodes;
}

/* Append what the best leaf, or the best top switch, can take, if that is too little. */
static void add_best_scope(struct strbuf *text, struct placer *placer, struct component *component,
                           bool of_leaves)
{
    struct capacity best = { 0 };
    const char *name = NULL;
    char *shortfall;

    for (int i = 0; i < placer->own_scopes.n; i++) {
        int index = placer->own_scopes.v[i];
        const struct scope *scope = &placer->scopes->list.v[index];
        struct capacity capacity;

        if (!scope->name || scope->twin != index ||
            !(of_leaves ? scope->level == 0 : scope->is_top))
            continue;
        capacity = capacity_of(component, placer_nodes_in(placer, index));
        if (is_greater(capacity, best)) {
            best = capacity;
            name = scope->name;
        }
    }
    shortfall = name ? word_shortfall(best, &component->needs) : NULL;
    if (shortfall)
        strbuf_printf(text, " The best, %s, can take %s.", name, shortfall);
    free(shortfall);
}

static char *word_network(struct placer *placer, struct component *component)
{
    int64_t switches = component->needs.job->request.switches;
    struct strbuf text = { 0 };

    if (placer->scopes->blocks)
        strbuf_puts(&text, "They lie in more blocks than BlockSizes allows a job of this size.");
    else if (switches > 0)
        strbuf_printf(&text, "They lie on more leaves than --switches=%" PRId64 " allows.",
                      switches);
    else
        strbuf_puts(&text, "No switch joins enough of them.");
    add_best_scope(&text, placer, component, placer->scopes->blocks || switches > 0);
    return strbuf_detach(&text);
}

static bool fits_in_some_scope(struct placer *placer, struct component *component)
{
    for (int i = 0; i < placer->own_scopes.n; i++) {
        int index = placer->own_scopes.v[i];
        struct pick_terms terms = {
            .scopes = placer->scopes,
            .scope = &placer->scopes->list.v[index],
            .effort = &placer->effort,
        };

        if (terms.scope->twin != index)
            continue;
        terms.nodes = placer_nodes_in(placer, index);
        if (component_pick(component, &terms, NULL) == ANSWER_YES)
            return true;
    }
    return false;
}

struct reason funnel_rest(struct placer *placer, struct component *component, struct ints left)
{
    struct pick_terms without_network = { .scopes = placer->scopes,
                                          .nodes = &left,
                                          .effort = &placer->effort };
    struct reason reason = { .cause = CAUSE_NODES, .nodes = left };

    reason.text = word_required(component, placer->snap);
    if (reason.text)
        return reason;
    effort_begin_question(&placer->effort);
    if (component_pick(component, &without_network, NULL) != ANSWER_YES) {
        reason.text = word_too_little(component, &left);
    } else if (placer->components.n > 1 && fits_in_some_scope(placer, component)) {
        reason.text =
            xstrdup("That is enough for this component alone, but each needs nodes of its own.");
    } else {
        reason.cause = CAUSE_SWITCHES;
        reason.text = word_network(placer, component);
    }
    return reason;
}
