/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The steps that every record takes into a builder, and the checks on the way. */
#include "model/build/builder_private.h"

#include <string.h>

#include "model/build/normalize.h"
#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"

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

/* A job's list is asked for several times in a row. */
int builder_count_hosts(struct builder *builder, const char *list, struct error *err)
{
    if (list != builder->counted_list || builder->counted_hosts < 0) {
        builder->counted_list = list;
        builder->counted_hosts = hostlist_count(list, err);
    }
    return builder->counted_hosts;
}

int builder_add_mentions(struct builder *builder, int count, struct error *err)
{
    builder->mentions += count;
    if (builder->mentions > MAX_MENTIONS)
        return error_set(err, "jobs and switches are over the limit of %d host names in all",
                         MAX_MENTIONS);
    return 0;
}

/* Whether linking will expand the record's host lists. */
static bool is_expanded(enum kind kind, const union record *record)
{
    if (kind == KIND_JOB)
        return job_may_hold_resources(&record->job);
    return kind != KIND_PARTITION;
}

static int check_host_lists(struct builder *builder, enum kind kind, const union record *record,
                            struct error *err)
{
    FOR_EACH_FIELD (field, kind) {
        int count;

        if (field->type != FIELD_HOSTS)
            continue;
        count = builder_count_hosts(builder, field_text(field, record), err);
        if (count < 0)
            return -1;
        if (is_expanded(kind, record) && builder_add_mentions(builder, count, err) < 0)
            return -1;
    }
    return 0;
}

static int check_room(const struct builder *builder, enum kind kind, const char *key,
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

/* Whether a job is in both a snapshot and a listing, which tell of it in different detail. */
static bool differ_in_origin(enum kind kind, const void *a, const void *b)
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
        if (field->since > 1 && differ_in_origin(kind, earlier, record))
            continue;
        if (!(field->flags & FIELD_DRIFTS) && !field_equal(field, earlier, record))
            return error_set(err, "listed twice, and its %s differs", field->key);
    }
    return 0;
}

int builder_insert(struct builder *builder, enum kind kind, const union record *record,
                   int *repeated, struct error *err)
{
    if (check_host_lists(builder, kind, record, err) < 0)
        return -1;
    if ((kind == KIND_SWITCH || kind == KIND_PHYSICAL_SWITCH) && builder_limits_totals(builder)) {
        if (switch_limits_add(&builder->switch_totals, &record->netswitch, err) < 0)
            return -1;
    }
    if (check_room(builder, kind, record_key(record), err) < 0)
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
