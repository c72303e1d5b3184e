/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The words for the nodes that a reason rules out. */
#include "analyse/fit/why_not.h"

#include <inttypes.h>
#include <stdlib.h>

#include "util/size.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

enum {
    MAX_NAMES = 4 /* of reservations, or of types of GPU */
};

struct wording {
    struct strbuf text;
    const struct snapshot *snap;
    const struct timeline *timeline;
    const struct resolved_request *resolved;
    const struct ints *nodes;
    bool is_idle;
};

static const struct node *node_at(const struct wording *wording, int index)
{
    return &wording->snap->nodes.v[wording->nodes->v[index]];
}

/* Append " (PREFIXa, b)", unless there are no names. */
static void add_names(struct wording *wording, const char *prefix, const struct names *names)
{
    for (int i = 0; i < names->n && i < MAX_NAMES; i++)
        strbuf_printf(&wording->text, "%s%s%s", i == 0 ? " (" : ", ", i == 0 ? prefix : "",
                      names->v[i]);
    if (names->n > 0)
        strbuf_puts(&wording->text, names->n > MAX_NAMES ? ", ...)" : ")");
}

/* Why a node takes no jobs. A reservation is no such reason, and would hide the real one. */
static const char *state_name(const struct node *node)
{
    struct node_state state = node->state;
    enum node_condition condition = node->condition;

    if (condition == NODE_RESERVED) {
        state.flags &= ~(unsigned)RESERVED_FLAGS;
        condition = node_condition_of(&state, false);
    }
    if (condition != NODE_UP)
        return node_condition_name(condition);
    return state.flags & NODE_FLAG_BLOCKED ? "blocked" : "completing";
}

static void word_state(struct wording *wording)
{
    struct strtab states = { 0 };

    for (int i = 0; i < wording->nodes->n; i++)
        strtab_add(&states, state_name(node_at(wording, i)));
    strbuf_puts(&wording->text, "taking no jobs");
    add_names(wording, "", &states.strings);
    strtab_release(&states);
}

static void add_reservation_name(struct strtab *names, const struct timeline *timeline, int index)
{
    const struct reservation *reservation = &timeline->snap->reservations.v[index];
    struct strbuf name = { 0 };

    strbuf_puts(&name, reservation->name);
    if (timeline->reservations[index].floats) {
        strbuf_puts(&name, ", which moves on with the clock");
    } else if (!timeline_is_reserved(timeline, index, 0, 1)) {
        strbuf_puts(&name, " from ");
        timestamp_format(&name, reservation->start_time.local);
    }
    if (timeline->reservations[index].period_s > 0)
        strbuf_puts(&name, ", which recurs");
    strtab_add(names, name.data);
    strbuf_release(&name);
}

static void word_others_reservations(struct wording *wording)
{
    const struct snapshot *snap = wording->snap;
    bool *has_our_nodes = timeline_reservations_on(wording->timeline, wording->nodes);
    struct strtab names = { 0 };

    for (int i = 0; i < snap->reservations.n; i++) {
        if (timeline_is_reserved(wording->timeline, i, wording->is_idle ? WHEN_IDLE : 0,
                                 wording->resolved->limit_s) &&
            has_our_nodes[i])
            add_reservation_name(&names, wording->timeline, i);
    }
    strbuf_puts(&wording->text, "reserved before the job would end");
    add_names(wording, "", &names.strings);
    strtab_release(&names);
    free(has_our_nodes);
}

static void word_reservation(struct wording *wording)
{
    const char *own = wording->resolved->job->reservation;

    if (own)
        strbuf_printf(&wording->text, "not in reservation %s%s", own,
                      wording->is_idle ? "" : " now");
    else
        word_others_reservations(wording);
}

static void word_gpu_type(struct wording *wording)
{
    struct strtab types = { 0 };
    const char *separator = "without a GPU of type ";

    for (int i = 0; i < wording->resolved->gres_count; i++) {
        const struct resource *pattern = &wording->resolved->gres[i].pattern;

        if (pattern->kind == RESOURCE_GPU && pattern->type) {
            strbuf_printf(&wording->text, "%s%s", separator, pattern->type);
            separator = ", or of type ";
        }
    }
    for (int i = 0; i < wording->nodes->n && wording->is_idle; i++) {
        FOR_EACH_RESOURCE (resource, node_at(wording, i)->configured) {
            if (resource->kind == RESOURCE_GPU && resource->type)
                strtab_add(&types, resource->type);
        }
    }
    add_names(wording, "there are ", &types.strings);
    strtab_release(&types);
}

static int64_t most_on_one_node(const struct wording *wording, const struct resource *pattern)
{
    int64_t most = 0;

    for (int i = 0; i < wording->nodes->n; i++) {
        int64_t amount = node_avail_most_for(wording->resolved, node_at(wording, i), pattern);

        most = MAX(most, amount);
    }
    return most;
}

/* "with fewer than 4 free a100 GPUs", or "with no free CPU". */
static void add_shortage(struct wording *wording, const struct resource *pattern, int64_t least)
{
    struct strbuf *text = &wording->text;
    bool has_plural = pattern->kind != RESOURCE_GRES && least > 1;
    const char *noun = pattern->kind == RESOURCE_CPU ? "CPU" : "GPU";

    strbuf_separate(text, ", or ");
    if (least > 1)
        strbuf_printf(text, "with fewer than %" PRId64 " ", least);
    else
        strbuf_puts(text, "with no ");
    if (!wording->is_idle)
        strbuf_puts(text, "free ");
    if (pattern->type)
        strbuf_printf(text, "%s ", pattern->type);
    strbuf_printf(text, "%s%s", text_or(pattern->name, noun), has_plural ? "s" : "");
    if (wording->is_idle && least > 1)
        strbuf_printf(text, " (the most is %" PRId64 ")", most_on_one_node(wording, pattern));
}

static void word_gres(struct wording *wording, enum resource_kind kind)
{
    for (int i = 0; i < wording->resolved->gres_count; i++) {
        const struct gres_need *need = &wording->resolved->gres[i];

        if (need->pattern.kind == kind)
            add_shortage(wording, &need->pattern, node_fit_least_gres(wording->resolved, need));
    }
}

static bool has_restricted_cores(const struct wording *wording)
{
    for (int i = 0; i < wording->nodes->n; i++) {
        if (node_at(wording, i)->restricted_cores)
            return true;
    }
    return false;
}

static void word_cpus(struct wording *wording)
{
    const struct resolved_request *resolved = wording->resolved;

    add_shortage(wording, &(struct resource){ .kind = RESOURCE_CPU },
                 node_fit_least_cpus(resolved));
    if (resolved->threads_per_core > 0 || resolved->tasks_per_core > 0)
        strbuf_puts(&wording->text, ", as the job uses their threads");
    if (resolved->max_cpus_per_node != NONE)
        strbuf_printf(&wording->text, ", within MaxCPUsPerNode=%" PRId64,
                      resolved->max_cpus_per_node);
    if (resolved->max_cpus_per_socket != NONE)
        strbuf_printf(&wording->text, ", within MaxCPUsPerSocket=%" PRId64,
                      resolved->max_cpus_per_socket);
    if (resolved->binds_gpus)
        strbuf_puts(&wording->text, ", on the sockets of their GPUs");
    if (resolved->sockets_per_node > 1 || resolved->cores_per_socket > 0 ||
        resolved->tasks_per_socket > 0)
        strbuf_puts(&wording->text, ", in the job's layout on sockets");
    if (has_restricted_cores(wording))
        strbuf_puts(&wording->text, ", beside the cores that are kept for GPUs");
}

static void add_memory_asked(struct wording *wording)
{
    const struct resolved_request *resolved = wording->resolved;
    struct strbuf *text = &wording->text;
    bool gets_all = resolved->sharing & REQUEST_EXCLUSIVE;

    strbuf_puts(text, "with less than ");
    size_format_mib(text, resolved->mib_per_node + resolved->mib_per_cpu + resolved->mib_per_gpu);
    strbuf_puts(text, wording->is_idle ? " of memory" : " of free memory");
    if (resolved->mib_per_gpu > 0)
        strbuf_puts(text, " for each GPU");
    else if (resolved->mib_per_cpu > 0 && gets_all)
        strbuf_puts(text, " for each of its CPUs");
    else if (resolved->mib_per_cpu > 0 && node_fit_least_cpus(resolved) > 1)
        strbuf_printf(text, " for each of %" PRId64 " CPUs", node_fit_least_cpus(resolved));
}

static void word_memory(struct wording *wording)
{
    const struct resolved_request *resolved = wording->resolved;
    struct strbuf *text = &wording->text;

    if (resolved->wants_all_memory) {
        strbuf_puts(text, "with memory in use (without a size in --mem, the job takes it all)");
        return;
    }
    add_memory_asked(wording);
    if (resolved->free_mib_per_gpu > resolved->mib_per_gpu) {
        strbuf_puts(text, ", or than the ");
        size_format_mib(text, resolved->free_mib_per_gpu);
        strbuf_puts(text, " of DefMemPerGPU for each GPU");
    }
    if (!wording->is_idle)
        return;
    strbuf_puts(text, " (the most is ");
    size_format_mib(text, most_on_one_node(wording, &(struct resource){ .kind = RESOURCE_MEMORY }));
    strbuf_putc(text, ')');
}

static bool are_all_plans_certain(const struct wording *wording)
{
    for (int i = 0; i < wording->nodes->n; i++) {
        if (timeline_free_of_plans(wording->timeline, wording->nodes->v[i], 0,
                                   wording->resolved->limit_s, ASSUME_BEST) == 0)
            return false;
    }
    return true;
}

static const char *word_excluded(const struct request *request)
{
    if (request->required && request->excluded)
        return "excluded, or not in --nodelist";
    return request->required ? "not in --nodelist" : "excluded";
}

char *why_not_nodes_text(const struct reason *reason, const struct placer *placer,
                         const struct resolved_request *resolved)
{
    struct wording wording = {
        .snap = placer->snap,
        .timeline = placer->timeline,
        .resolved = resolved,
        .nodes = &reason->nodes,
        .is_idle = placer->is_idle,
    };
    bool wants_whole_nodes = resolved->sharing & REQUEST_EXCLUSIVE;

    switch (reason->cause) {
    case CAUSE_EXCLUDED:
        return xstrdup(word_excluded(&resolved->job->request));
    case CAUSE_FEATURE:
        return xasprintf("without the features %s", resolved->job->request.features);
    case CAUSE_SHARING:
        return xstrdup(wants_whole_nodes ? "in use (the job takes whole nodes)"
                                         : "kept to one user or MCS label");
    case CAUSE_OVERSUBSCRIPTION:
        return xasprintf("with jobs that %s share CPUs, which this job %s (OverSubscribe)",
                         resolved->may_share_cpus ? "may not" : "may",
                         resolved->may_share_cpus ? "may" : "may not");
    case CAUSE_BLOCK:
        return xstrdup(resolved->sharing & REQUEST_EXCLUSIVE_TOPO
                           ? "in a block with other jobs (the job takes whole blocks)"
                           : "in a block that another job has to itself");
    case CAUSE_UNMODELLED:
        return xstrdup("with a setting that is not modelled");
    case CAUSE_TMP_DISK:
        strbuf_puts(&wording.text, "with a TmpDisk of less than ");
        size_format_mib(&wording.text, resolved->tmp_disk_mib);
        break;
    case CAUSE_PLANNED:
        return xasprintf("with room, but %skept for jobs ahead",
                         are_all_plans_certain(&wording) ? "" : "maybe ");
    case CAUSE_STATE:
        word_state(&wording);
        break;
    case CAUSE_RESERVATION:
        word_reservation(&wording);
        break;
    case CAUSE_GPU_TYPE:
        word_gpu_type(&wording);
        break;
    case CAUSE_GPUS:
        word_gres(&wording, RESOURCE_GPU);
        break;
    case CAUSE_GRES:
        word_gres(&wording, RESOURCE_GRES);
        break;
    case CAUSE_CPUS:
        word_cpus(&wording);
        break;
    default:
        word_memory(&wording);
    }
    return strbuf_detach(&wording.text);
}
