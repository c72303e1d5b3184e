/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/value.h"

#include <stdlib.h>

#include "util/timestamp.h"

static void format_number(struct strbuf *out, enum field_type type, int64_t number)
{
    if (type == FIELD_TIME) {
        timestamp_format(out, number);
    } else if (type == FIELD_HUNDREDTHS) {
        strbuf_number(out, (uint64_t)number / 100, 0);
        strbuf_putc(out, '.');
        strbuf_number(out, (uint64_t)number % 100, 2);
    } else {
        strbuf_number(out, (uint64_t)number, 0);
    }
}

/* Ids, or x and a count. Nothing stands for none, except of CPUs, where it means unknown. */
static void format_resource(struct strbuf *out, const struct resource *resource)
{
    if (resource->ids) {
        idset_format(out, resource->ids);
    } else if (resource->count > 0 || resource_is_essential(resource->kind)) {
        strbuf_putc(out, 'x');
        strbuf_number(out, (uint64_t)resource->count, 0);
    }
}

/* The same ids are spelt alike even where they make different counts, on nodes with and without
 * threads. */
static bool are_spelt_alike(const struct resources *a, const struct resources *b)
{
    for (int i = 0; a != b && i < a->n; i++) {
        if (a->v[i].ids != b->v[i].ids)
            return false;
        if (!a->v[i].ids && a->v[i].count != b->v[i].count)
            return false;
    }
    return true;
}

/* Neighbours with the same resources make one HOSTS/CPUS/GPUS. */
static void format_allocations(struct strbuf *out, const struct snapshot *snap,
                               const struct allocations *allocations)
{
    struct ints nodes = { 0 };

    for (int next = 0; next < allocations->n;) {
        const struct resources *held = allocations->v[next].resources;

        nodes.n = 0;
        for (; next < allocations->n && are_spelt_alike(held, allocations->v[next].resources);
             next++)
            vec_push(&nodes, allocations->v[next].node);
        strbuf_separate(out, " ");
        snapshot_format(snap, KIND_NODE, &nodes, out);
        for (int i = 0; i < held->n; i++) {
            strbuf_putc(out, '/');
            format_resource(out, &held->v[i]);
        }
    }
    free(nodes.v);
}

const char *lml_format_value(const struct snapshot *snap, const struct field *field,
                             const void *record, struct strbuf *scratch)
{
    if (field_is_text(field))
        return field_text(field, record);
    strbuf_truncate(scratch, 0);
    if (field_is_number(field)) {
        int64_t number = field_number(field, record);

        if (number >= 0)
            format_number(scratch, field->type, number);
    } else {
        const struct job *job = record;

        if (job->state.phase == JOB_ACTIVE)
            format_allocations(scratch, snap, &job->allocations);
    }
    return scratch->len ? scratch->data : NULL;
}
