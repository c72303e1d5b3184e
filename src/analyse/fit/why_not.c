/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/fit/why_not.h"

#include <inttypes.h>
#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_NAMED_BLOCKS = 8
};

/* The most that some nodes can take, each amount counted on the best nodes for that amount. */
struct capacity {
    int64_t nodes, tasks, gpus;
    bool is_short_of_memory; /* on some node, for the tasks */
    bool has_restricted_cores;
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
    struct capacity capacity = { .has_restricted_cores = component->has_restricted_cores };

    for (int i = 0; i < nodes->n; i++) {
        struct node_fit node_fit = component_node_fit(component, nodes->v[i]);

        if (node_fit.cause != CAUSE_NONE)
            continue;
        capacity.is_short_of_memory |= node_fit.is_short_of_memory;
        vec_push(&tasks, node_fit.tasks);
        vec_push(&gpus, node_fit.gpus);
    }
    capacity.nodes = tasks.n;
    capacity.tasks = sum_largest(&tasks, component->resolved.size.max_nodes);
    capacity.gpus = sum_largest(&gpus, component->resolved.size.max_nodes);
    free(tasks.v);
    free(gpus.v);
    return capacity;
}

static const char *word_lack_of_tasks(struct capacity capacity)
{
    if (capacity.is_short_of_memory)
        return ", as their memory runs out";
    return capacity.has_restricted_cores ? ", beside the cores that are kept for GPUs" : "";
}

/* "3 of its 4 nodes", for the first amount that falls short; NULL if no amount does. The caller
 * frees the text. */
static char *word_shortfall(struct capacity capacity, const struct resolved_request *resolved)
{
    const struct job_size *size = &resolved->size;
    const char *gres_name = size->gpus > 0 ? resolved_per_job_gres(resolved)->pattern.name : NULL;

    if (capacity.gpus < size->gpus)
        return xasprintf("%" PRId64 " of its %" PRId64 " %s", capacity.gpus, size->gpus,
                         text_or(gres_name, "GPUs"));
    if (capacity.tasks < size->tasks)
        return xasprintf("%" PRId64 " of its %" PRId64 " tasks%s", capacity.tasks, size->tasks,
                         word_lack_of_tasks(capacity));
    if (capacity.nodes < size->min_nodes)
        return xasprintf("%" PRId64 " of its %" PRId64 " nodes", capacity.nodes, size->min_nodes);
    return NULL;
}

/* NULL if the job can have every node of its --nodelist. */
static char *word_required(struct component *component, const struct snapshot *snap)
{
    struct ints lacking = { 0 };
    struct strbuf text = { 0 };

    if (!component_needs_all_required(component))
        return NULL;
    for (int i = 0; i < component->required.n; i++) {
        if (component_node_fit(component, component->required.v[i]).cause != CAUSE_NONE)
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
    const struct job_size *size = &component->resolved.size;
    char *shortfall, *text;

    if (left->n < size->min_nodes)
        return xasprintf("The job needs %" PRId64 ".", size->min_nodes);
    shortfall = word_shortfall(capacity_of(component, left), &component->resolved);
    if (!shortfall && component->constraint.choices.n + component->constraint.counts.n > 0)
        return xasprintf("Too few of them have the same features, or the numbers, of %s.",
                         component->resolved.job->request.features);
    if (!shortfall)
        return xasprintf("No %" PRId64 " of them have room for all of the job at once.",
                         size->max_nodes);
    if (left->n > size->max_nodes)
        text = xasprintf("The best %" PRId64 " of them can take %s.", size->max_nodes, shortfall);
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

/* Append how much of the job the best leaf, or the best top switch, can take, if that is too
 * little. */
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

        if (!scope->name || scope->same_as != index ||
            !(of_leaves ? scope->level == 0 : scope->is_top))
            continue;
        capacity = capacity_of(component, placer_nodes_in(placer, index));
        if (is_greater(capacity, best)) {
            best = capacity;
            name = scope->name;
        }
    }
    shortfall = name ? word_shortfall(best, &component->resolved) : NULL;
    if (shortfall)
        strbuf_printf(text, " The best%s, %s, can take %s.", placer->scopes->blocks ? " block" : "",
                      name, shortfall);
    free(shortfall);
}

static bool has_node_in_topology(const struct snapshot *snap, const struct ints *nodes)
{
    for (int i = 0; i < nodes->n; i++) {
        if (snap->network.uplinks[nodes->v[i]].n > 0)
            return true;
    }
    return false;
}

/* "2 of its 3 segments of 4 nodes fit: 1 in rack1, 1 in rack4." */
static void add_segments(struct strbuf *text, struct placer *placer, struct component *component,
                         const struct ints *left)
{
    const struct resolved_request *resolved = &component->resolved;
    int64_t options = resolved->job->request.options, size = resolved->segment_size;
    struct segments found = { 0 };
    int64_t found_count = component_count_segments(component, placer->scopes, left, &found);

    strbuf_printf(text, "%" PRId64 " of its %" PRId64 " segments of %" PRId64 " node%s fit%s%s",
                  found_count, resolved->size.min_nodes / size, size, text_plural(size),
                  found_count == 1 ? "s" : "",
                  options & REQUEST_SPREAD_SEGMENTS ? " in blocks of their own" : "");
    for (int i = 0; i < found.n && i < MAX_NAMED_BLOCKS; i++) {
        strbuf_printf(text, "%s %d in ", i == 0 ? ":" : ",", found.v[i].count);
        snapshot_format(placer->snap, KIND_SWITCH, &found.v[i].blocks, text);
    }
    strbuf_puts(text, found.n > MAX_NAMED_BLOCKS ? ", and the rest elsewhere." : ".");
    if (found_count == resolved->size.min_nodes / size)
        strbuf_puts(text,
                    " They do not lie in one group of blocks, as --consolidate-segments asks.");
    segments_release(&found);
}

static char *word_network(struct placer *placer, struct component *component,
                          const struct ints *left)
{
    const struct resolved_request *resolved = &component->resolved;
    int64_t switches = resolved->job->request.switches;
    struct strbuf text = { 0 };

    if (!has_node_in_topology(placer->snap, left))
        return xasprintf("They are in no %s of Slurm's topology.",
                         placer->scopes->blocks ? "block" : "switch");
    if (resolved->segment_size > 0 && resolved->segment_size < resolved->size.min_nodes) {
        add_segments(&text, placer, component, left);
        return strbuf_detach(&text);
    }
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

        if (terms.scope->same_as != index)
            continue;
        terms.nodes = placer_nodes_in(placer, index);
        if (component_pick(component, &terms, NULL) == PICK_FOUND)
            return true;
    }
    return false;
}

/* Why the nodes that could each take a part do not take the whole job. The result takes over the
 * list of those nodes. */
static struct reason explain_nodes_left(struct placer *placer, struct component *component,
                                        struct ints left)
{
    struct pick_terms without_network = { .scopes = placer->scopes,
                                          .nodes = &left,
                                          .effort = &placer->effort };
    struct reason reason = { .cause = CAUSE_NODES, .nodes = left };

    reason.text = word_required(component, placer->snap);
    if (reason.text)
        return reason;
    effort_begin_question(&placer->effort);
    if (component_pick(component, &without_network, NULL) != PICK_FOUND) {
        reason.text = word_too_little(component, &left);
    } else if (placer->components.n > 1 && fits_in_some_scope(placer, component)) {
        reason.text =
            xstrdup("That is enough for this component alone, but each needs nodes of its own.");
    } else {
        reason.cause = CAUSE_SWITCHES;
        reason.text = word_network(placer, component, &left);
    }
    return reason;
}

static struct why_not begin_why_not(const struct placer *placer, const struct component *component)
{
    return (struct why_not){
        .partition = xstrdup(component->resolved.partition_name),
        .label = placer->components.n > 1 ? component->resolved.job->label : NULL,
        .node_count = NONE,
    };
}

/* For a reason that has nothing to do with nodes. */
static void add_sentence(struct why_nots *why_nots, const struct placer *placer, enum cause cause,
                         const struct error *why)
{
    struct why_not why_not = begin_why_not(placer, placer->components.v);

    why_not.label = NULL;
    vec_push(&why_not.reasons, (struct reason){ .cause = cause, .text = xstrdup(why->text) });
    vec_push(why_nots, why_not);
}

static struct why_not sort_out_nodes(struct placer *placer, struct component *component)
{
    struct why_not why_not = begin_why_not(placer, component);
    struct ints nodes[CAUSE_COUNT] = { 0 };
    struct reason rest;

    for (int i = 0; i < component->members.n; i++) {
        int node = component->members.v[i];
        enum cause cause = component_node_fit(component, node).cause;

        vec_push(&nodes[cause], node);
    }
    why_not.node_count = component->members.n;
    why_not.left_count = nodes[CAUSE_NONE].n;
    for (enum cause cause = CAUSE_EXCLUDED; cause <= CAUSE_PLANNED; cause++) {
        struct reason reason = { .cause = cause, .nodes = nodes[cause] };

        if (reason.nodes.n == 0)
            continue;
        reason.text = why_not_nodes_text(&reason, placer, &component->resolved);
        vec_push(&why_not.reasons, reason);
    }
    rest = explain_nodes_left(placer, component, nodes[CAUSE_NONE]);
    vec_push(&why_not.reasons, rest);
    return why_not;
}

void why_nots_add(struct why_nots *why_nots, struct placer *placer)
{
    struct breach breach;
    struct error why;

    if (placer_check_limits(placer, &breach) < 0) {
        add_sentence(why_nots, placer, CAUSE_LIMIT, &breach.why);
        return;
    }
    for (int i = 0; i < placer->components.n && !placer->is_idle; i++) {
        const struct partition *partition = placer->components.v[i].resolved.partition;

        if (partition_starts_job(&placer->components.v[i].resolved))
            continue;
        error_format(&why, "Partition %s is %s.", partition->name, partition->state);
        add_sentence(why_nots, placer, CAUSE_PARTITION, &why);
    }
    if (placer_check_licenses(placer, &why) < 0)
        add_sentence(why_nots, placer, CAUSE_LICENSES, &why);
    if (placer_place(placer, ANY_SCOPE, NULL) == PICK_FOUND)
        return;
    for (int i = 0; i < placer->components.n; i++) {
        struct why_not why_not = sort_out_nodes(placer, &placer->components.v[i]);

        vec_push(why_nots, why_not);
    }
}

void why_nots_add_copy(struct why_nots *why_nots, int index, const char *partition)
{
    const struct why_not original = why_nots->v[index];
    struct why_not copy = { .partition = xstrdup(partition),
                            .label = original.label,
                            .node_count = original.node_count,
                            .left_count = original.left_count };

    for (int i = 0; i < original.reasons.n; i++) {
        const struct reason *reason = &original.reasons.v[i];
        struct reason own = { .cause = reason->cause, .text = xstrdup(reason->text) };

        ints_copy(&own.nodes, &reason->nodes);
        vec_push(&copy.reasons, own);
    }
    vec_push(why_nots, copy);
}

bool why_not_names_partition(const struct why_not *why_not)
{
    enum cause cause = why_not->reasons.v[0].cause;

    return cause == CAUSE_LIMIT || cause == CAUSE_PARTITION;
}

void why_nots_release(struct why_nots *why_nots)
{
    for (int i = 0; i < why_nots->n; i++) {
        struct why_not *why_not = &why_nots->v[i];

        for (int r = 0; r < why_not->reasons.n; r++) {
            free(why_not->reasons.v[r].nodes.v);
            free(why_not->reasons.v[r].text);
        }
        free(why_not->reasons.v);
        free(why_not->partition);
    }
    free(why_nots->v);
    *why_nots = (struct why_nots){ 0 };
}

bool reason_is_of_nodes(const struct reason *reason)
{
    return reason->cause >= CAUSE_EXCLUDED && reason->cause <= CAUSE_PLANNED;
}

const char *reason_cause_name(const struct reason *reason)
{
    static const char *const names[CAUSE_COUNT] = {
        [CAUSE_PARTITION] = "partition",
        [CAUSE_EXCLUDED] = "excluded",
        [CAUSE_STATE] = "state",
        [CAUSE_RESERVATION] = "reservation",
        [CAUSE_FEATURE] = "feature",
        [CAUSE_GPU_TYPE] = "gpu_type",
        [CAUSE_GPUS] = "gpus",
        [CAUSE_GRES] = "gres",
        [CAUSE_SHARING] = "exclusive",
        [CAUSE_CPUS] = "cpus",
        [CAUSE_MEMORY] = "memory",
        [CAUSE_LIMIT] = "limit",
        [CAUSE_LICENSES] = "licenses",
        [CAUSE_NODES] = "nodes",
        [CAUSE_SWITCHES] = "switches",
        [CAUSE_PLANNED] = "planned",
        [CAUSE_BLOCK] = "block",
        [CAUSE_TMP_DISK] = "tmp_disk",
        [CAUSE_OVERSUBSCRIPTION] = "oversubscribe",
        [CAUSE_UNMODELLED] = "unmodelled",
    };

    return names[reason->cause];
}
