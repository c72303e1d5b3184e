/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/value.h"

#include <stdlib.h>
#include <string.h>

#include "model/resource.h"
#include "util/timestamp.h"

/* --- What a job holds */

static void format_count(struct strbuf *out, int64_t count)
{
    strbuf_putc(out, 'x');
    strbuf_number(out, (uint64_t)count, 0);
}

/* The GPUs of all types together. */
static void format_gpus(struct strbuf *out, const struct resources *held)
{
    struct idranges ranges = { 0 };
    bool all_have_ids = true;

    FOR_EACH_RESOURCE (resource, held) {
        if (resource->kind != RESOURCE_GPU)
            continue;
        if (resource->ids)
            idranges_add_set(&ranges, resource->ids);
        else if (resource->count > 0)
            all_have_ids = false;
    }
    idranges_normalize(&ranges);
    if (all_have_ids)
        idranges_format(out, ranges.v, ranges.n);
    else
        format_count(out, resources_at_least(held, RESOURCE_GPU));
    free(ranges.v);
}

static void format_cpus_and_gpus(struct strbuf *out, const struct resources *held)
{
    const struct resource *cpus = resources_find(held, RESOURCE_CPU);

    if (cpus->ids)
        idset_format(out, cpus->ids);
    else
        format_count(out, cpus->count);
    strbuf_putc(out, '/');
    format_gpus(out, held);
}

/* Replace text by the part of held that the field stores: CPUs and GPUs, memory, or GRES. */
static void format_part(struct strbuf *text, const struct field *field,
                        const struct resources *held)
{
    strbuf_truncate(text, 0);
    if (field->resource == RESOURCE_CPU)
        format_cpus_and_gpus(text, held);
    else if (field->resource == RESOURCE_GRES)
        gres_format(text, held);
    else if (resources_at_least(held, field->resource) > 0)
        strbuf_number(text, (uint64_t)resources_at_least(held, field->resource), 0);
}

/* Consecutive allocations of a job that the field spells alike. */
struct run {
    const struct field *field;
    const struct allocations *allocations;
    int next;
    struct ints nodes;
    struct strbuf text, other;
};

static bool next_run(struct run *run)
{
    const struct allocation *allocations = run->allocations->v;

    if (run->next == run->allocations->n)
        return false;
    run->nodes.n = 0;
    format_part(&run->text, run->field, allocations[run->next].resources);
    for (; run->next < run->allocations->n; run->next++) {
        const struct allocation *allocation = &allocations[run->next];

        if (run->nodes.n > 0 && allocation->resources != allocation[-1].resources) {
            format_part(&run->other, run->field, allocation->resources);
            if (strcmp(strbuf_str(&run->text), strbuf_str(&run->other)) != 0)
                break;
        }
        vec_push(&run->nodes, allocation->node);
    }
    return true;
}

static bool holds_cpus(const struct job *job)
{
    for (int i = 0; i < job->allocations.n; i++) {
        if (resources_at_least(job->allocations.v[i].resources, RESOURCE_CPU) > 0)
            return true;
    }
    return false;
}

/* Append the value of alloc, alloc_memory or alloc_gres, which may be nothing. */
static void format_allocations(struct strbuf *out, const struct snapshot *snap,
                               const struct field *field, const struct job *job)
{
    struct run run = { .field = field, .allocations = &job->allocations };
    bool is_cpus = field->resource == RESOURCE_CPU;

    if (is_cpus && job->state.phase != JOB_ACTIVE && !holds_cpus(job))
        return;
    while (next_run(&run)) {
        if (run.text.len == 0)
            continue;
        strbuf_separate(out, " ");
        if (is_cpus || run.nodes.n < job->allocations.n) {
            snapshot_format(snap, KIND_NODE, &run.nodes, out);
            strbuf_putc(out, is_cpus ? '/' : '=');
        }
        strbuf_add(out, run.text.data, run.text.len);
    }
    free(run.nodes.v);
    strbuf_release(&run.text);
    strbuf_release(&run.other);
}

/* --- Any field */

static void format_flags(struct strbuf *out, const struct field *field, int64_t flags)
{
    for (int bit = 0; field->bit_names[bit]; bit++) {
        if (flags & (INT64_C(1) << bit)) {
            strbuf_separate(out, ",");
            strbuf_puts(out, field->bit_names[bit]);
        }
    }
}

static void format_number(struct strbuf *out, const struct field *field, int64_t number)
{
    if (field->type == FIELD_TIME) {
        timestamp_format(out, number);
    } else if (field->type == FIELD_FLAGS) {
        format_flags(out, field, number);
    } else if (field->type == FIELD_HUNDREDTHS) {
        strbuf_number(out, (uint64_t)number / 100, 0);
        strbuf_putc(out, '.');
        strbuf_number(out, (uint64_t)number % 100, 2);
    } else {
        strbuf_number(out, (uint64_t)number, 0);
    }
}

const char *lml_format_set_value(const struct snapshot *snap, const struct field *field,
                                 const void *record, struct strbuf *scratch)
{
    if (field_is_text(field))
        return field_text(field, record);
    strbuf_truncate(scratch, 0);
    if (field_is_number(field))
        format_number(scratch, field, field_number(field, record));
    else if (field->type == FIELD_GRES)
        gres_format(scratch, field_resources(field, record));
    else if (field->type == FIELD_TRES)
        tres_format(scratch, field_tres(field, record));
    else
        format_allocations(scratch, snap, field, record);
    return scratch->len ? scratch->data : NULL;
}
