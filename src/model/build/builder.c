/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The builder itself, and the steps that every record takes into its table. */
#include "model/build/builder_private.h"

#include <stdlib.h>
#include <string.h>

#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

struct builder *builder_create(void)
{
    struct builder *builder = xcalloc(1, sizeof *builder);

    builder->store = store_create();
    return builder;
}

void builder_destroy(struct builder *builder)
{
    if (!builder)
        return;
    store_destroy(builder->store);
    strtab_release(&builder->gpu_types);
    free(builder->groups.v);
    free(builder->job_groups.v);
    free(builder);
}

struct pool *builder_pool(struct builder *builder)
{
    return &builder->store->pool;
}

struct notes *builder_warnings(struct builder *builder)
{
    return &builder->store->warnings;
}

int builder_count(const struct builder *builder, enum kind kind)
{
    return store_count(builder->store, kind);
}

const void *builder_record(const struct builder *builder, enum kind kind, int index)
{
    return record_table_at(&builder->store->tables[kind], index);
}

int64_t builder_mentions(const struct builder *builder)
{
    return builder->mentions;
}

struct cluster *builder_cluster(struct builder *builder)
{
    return &builder->store->cluster;
}

void builder_presume_privacy(struct builder *builder, struct input_access access)
{
    privacy_presume(builder->store, access);
}

void builder_set_audience(struct builder *builder, struct audience audience)
{
    builder->audience = audience;
}

void builder_want_limits(struct builder *builder)
{
    builder->wants_limits = true;
}

bool builder_wants_limits(const struct builder *builder)
{
    return builder->wants_limits;
}

int builder_copy_record(struct builder *builder, enum kind kind, const void *record,
                        union record *copy, struct error *err)
{
    memcpy(copy, record, record_types[kind].size);
    FOR_EACH_FIELD (field, kind) {
        if (field_is_text(field) && field_text(field, copy))
            field_set_text(field, copy, pool_text(builder_pool(builder), field_text(field, copy)));
        if (field->type == FIELD_GRES &&
            normalize_check_length(field_resources(field, copy), err) < 0)
            return record_fail(kind, record, err);
    }
    if (kind != KIND_CLUSTER && !record_key(copy))
        return error_set(err, "a %s has no name", record_types[kind].noun);
    return 0;
}

int builder_add_mentions(struct builder *builder, int count, struct error *err)
{
    builder->mentions += count;
    if (builder->mentions > MAX_MENTIONS)
        return error_set(err, "jobs and switches are over the limit of %d host names in all",
                         MAX_MENTIONS);
    return 0;
}

static int check_record_count(const struct builder *builder, enum kind kind, const char *key,
                              struct error *err)
{
    const struct record_table *table = &builder->store->tables[kind];
    int limit = kind == KIND_JOB ? MAX_JOBS : MAX_NODES;

    if (table->n < limit || record_table_find(table, key) >= 0)
        return 0;
    if (kind == KIND_NODE || kind == KIND_JOB)
        return error_set(err, "over the limit of %d %s", limit, record_types[kind].plural);
    return error_set(err, "over the limit of %d %s records", limit, record_types[kind].noun);
}

/* Whether a and b are one job from a snapshot and from a listing, which tell of the job in
 * different detail. */
static bool is_job_from_two_sources(enum kind kind, const void *a, const void *b)
{
    if (kind != KIND_JOB)
        return false;
    return ((const struct job *)a)->is_from_snapshot != ((const struct job *)b)->is_from_snapshot;
}

static int check_repeat(enum kind kind, const void *earlier, const void *record, struct error *err)
{
    if (kind == KIND_SWITCH || kind == KIND_PHYSICAL_SWITCH) {
        const struct netswitch *sw = earlier;

        return error_set(err, "duplicate; it is already defined at %s",
                         text_or(sw->origin, "another place"));
    }
    FOR_EACH_FIELD (field, kind) {
        if (field->since > 1 && is_job_from_two_sources(kind, earlier, record))
            continue;
        if (!(field->flags & FIELD_DRIFTS) && !field_equal(field, earlier, record))
            return error_set(err, "listed twice, and its %s differs", field->key);
    }
    return 0;
}

int builder_insert(struct builder *builder, enum kind kind, const union record *record,
                   int *repeated, struct error *err)
{
    if (check_record_count(builder, kind, record_key(record), err) < 0)
        return -1;
    builder_cluster(builder)->listings |= record_types[kind].listing;
    *repeated = record_table_add(&builder->store->tables[kind], record);
    if (*repeated < 0)
        return 0;
    if (check_repeat(kind, builder_record(builder, kind, *repeated), record, err) < 0)
        return -1;
    builder->repeats++;
    return 0;
}
