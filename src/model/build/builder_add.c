/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adding a record of any kind. builder_jobs.c has what is particular to jobs. */
#include "model/build/builder_private.h"

#include <string.h>

#include "model/build/normalize.h"
#include "util/bounds.h"
#include "util/text.h"

/* Later text replaces earlier, flags add up, and of two numbers or times the higher stays. */
static void merge_cluster(struct builder *builder, const struct cluster *from)
{
    struct cluster *into = builder_cluster(builder);
    struct moment time = moment_latest(into->time, from->time);

    FOR_EACH_FIELD (field, KIND_CLUSTER) {
        if (!field_is_set(field, from))
            continue;
        if (field->flags & FIELD_OF_CONFIG)
            into->listings |= LISTING_CONFIG;
        if (field_is_text(field))
            field_set_text(field, into, field_text(field, from));
        else if (field->type == FIELD_FLAGS)
            field_set_number(field, into, field_number(field, into) | field_number(field, from),
                             NULL);
        else
            field_set_number(field, into, MAX(field_number(field, into), field_number(field, from)),
                             NULL);
    }
    into->time = time;
}

static int prepare_node(struct builder *builder, struct node *node, struct error *err)
{
    if (normalize_node(node, builder_pool(builder), err) < 0)
        return -1;
    FOR_EACH_RESOURCE (resource, node->configured) {
        if (resource->kind == RESOURCE_GPU && resource->type)
            strtab_add(&builder->gpu_types, resource->type);
    }
    if (builder->gpu_types.strings.n > MAX_GPU_TYPES)
        return error_set(err, "over the limit of %d types of GPU", MAX_GPU_TYPES);
    return 0;
}

/* Keep a record of which only the key is known, in place of any earlier one with that key. */
static int put_blank(struct builder *builder, enum kind kind, const char *key, struct error *err)
{
    struct record_table *table = &builder->store->tables[kind];
    int index = record_table_find(table, key);
    union record blank;

    record_init(kind, &blank);
    field_set_text(record_types[kind].fields, &blank, key);
    if (index < 0)
        return builder_insert(builder, kind, &blank, &index, err);
    memcpy(record_table_at(table, index), &blank, table->record_size);
    return 0;
}

int builder_add_unreadable(struct builder *builder, enum kind kind, const char *key,
                           struct error *err)
{
    struct pool *pool = builder_pool(builder);
    const char **fault = &builder->store->faults[kind];

    if (!record_types[kind].is_dispensable || builder->mentions > MAX_MENTIONS)
        return -1;
    if (!*fault)
        *fault = pool_text(pool, err->text);
    return put_blank(builder, kind, text_or(pool_text(pool, key), "?"), err);
}

static int add_record(struct builder *builder, enum kind kind, const void *record,
                      struct error *err)
{
    union record copy;
    int repeated;

    if (builder_copy_record(builder, kind, record, &copy, err) < 0)
        return -1;
    if (kind == KIND_CLUSTER) {
        merge_cluster(builder, &copy.cluster);
        return 0;
    }
    if (kind == KIND_LICENSE && copy.license.total == NONE) /* it comes once for each layer */
        return put_blank(builder, kind, copy.license.name, err);
    if (kind == KIND_PARTITION)
        normalize_partition(&copy.partition);
    if (kind == KIND_NODE && prepare_node(builder, &copy.node, err) < 0)
        return record_fail(kind, &copy, err);
    if (builder_insert(builder, kind, &copy, &repeated, err) < 0)
        return record_fail(kind, &copy, err);
    return 0;
}

int builder_add(struct builder *builder, enum kind kind, const void *record, struct error *err)
{
    if (kind == KIND_JOB)
        return builder_add_job(builder, record, NULL, err);
    if (add_record(builder, kind, record, err) < 0)
        return builder_add_unreadable(builder, kind, record_key(record), err);
    return 0;
}
