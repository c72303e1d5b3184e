/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/html/node_facts.h"

#include "util/text.h"
#include "write/lml/oid.h"

const struct job *shown_node_holder(const struct shown_node *shown, const struct cell_run *run)
{
    if (run->holder < 0 || !shown->selection->has_job[run->holder])
        return NULL;
    return &shown->snap->jobs.v[run->holder];
}

static void add_number(struct strbuf *out, int64_t number)
{
    strbuf_number(out, (uint64_t)number, 0);
    strbuf_putc(out, ' ');
}

static void add_job(struct strbuf *out, const struct job *job)
{
    oid_format(out, record_types[KIND_JOB].oid_prefix, job->id);
}

/* "USED FREE STRANDED UNAVAILABLE UNKNOWN " */
static void add_amounts(struct strbuf *out, const struct amounts *amounts)
{
    for (enum amount_part part = 0; part < AMOUNT_PART_COUNT; part++)
        add_number(out, amounts_part(amounts, part));
}

static void format_oid(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    oid_format(out, record_types[KIND_NODE].oid_prefix, shown->node->name);
}

/* Its condition, but in place of "up" whether it is in use. */
static void format_status(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;
    const struct amounts *cpus = &shown->usage.amounts[RESOURCE_CPU];

    if (shown->node->condition != NODE_UP)
        strbuf_puts(out, node_condition_name(shown->node->condition));
    else if (shown->usage.idle)
        strbuf_puts(out, "idle");
    else if (cpus->used == 0 && cpus->unknown > 0)
        strbuf_puts(out, "unknown");
    else
        strbuf_puts(out, "busy");
}

static void format_cpu_use(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    add_amounts(out, &shown->usage.amounts[RESOURCE_CPU]);
}

static void format_gpu_use(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    if (shown->usage.amounts[RESOURCE_GPU].total > 0)
        add_amounts(out, &shown->usage.amounts[RESOURCE_GPU]);
}

static void format_memory_use(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    add_amounts(out, &shown->usage.amounts[RESOURCE_MEMORY]);
}

/* The amounts and the name of each type, with commas. */
static void format_gpu_types(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    for (int i = 0; i < shown->usage.gpu_types.n; i++) {
        const struct gpu_usage *gpus = &shown->usage.gpu_types.v[i];

        strbuf_separate(out, ",");
        add_amounts(out, &gpus->amounts);
        strbuf_puts(out, text_or(gpus->type, ""));
    }
}

/* "FIRST COUNT HOLDER" for each run, with commas. */
static void format_cells(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    for (int i = 0; i < shown->core_map.runs.n; i++) {
        const struct cell_run *run = &shown->core_map.runs.v[i];
        const struct job *job = shown_node_holder(shown, run);

        strbuf_separate(out, ",");
        add_number(out, run->first);
        add_number(out, run->last - run->first + 1);
        if (job)
            add_job(out, job);
        else
            strbuf_puts(out, oid_of_unshown_holder(run->holder));
    }
}

/* "CPUS GPUS MIB JOB" for each listed job, with commas. Cells do not tell this where jobs share. */
static void format_allocations(struct strbuf *out, const void *subject)
{
    const struct shown_node *shown = subject;

    for (int i = 0; i < shown->node->allocations.n; i++) {
        const struct allocation *allocation = &shown->node->allocations.v[i];

        if (!shown->selection->has_job[allocation->job])
            continue;
        strbuf_separate(out, ",");
        add_number(out, resources_at_least(allocation->resources, RESOURCE_CPU));
        add_number(out, resources_at_least(allocation->resources, RESOURCE_GPU));
        add_number(out, resources_at_least(allocation->resources, RESOURCE_MEMORY));
        add_job(out, &shown->snap->jobs.v[allocation->job]);
    }
}

const struct fact node_facts[] = {
    { "oid", format_oid, .is_plain = true },
    { "node", .is_plain = true },
    { .key = "hostname" },
    { "status", format_status, .is_plain = true },
    { .key = "state" },
    { "reason", .is_plain = true },
    { "reason_user", .is_plain = true },
    { "reason_time", .is_plain = true },
    { .key = "partitions" },
    { .key = "features" },
    { .key = "gres" },
    { .key = "load" },
    { .key = "free_memory" },
    { .key = "hidden_cpus" },
    { "cpu_use", .format = format_cpu_use },
    { "gpu_use", .format = format_gpu_use },
    { "memory_use", .format = format_memory_use },
    { "gpu_types", .format = format_gpu_types },
    { "cells", .format = format_cells },
    { "allocations", .format = format_allocations },
    { 0 },
};
