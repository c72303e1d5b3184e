/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adding records and cables. builder_jobs.c has what is particular to jobs. */
#include "model/build/builder_private.h"

#include <string.h>

#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"

/* NONE stands for the present format. */
static int64_t older_format(int64_t one, int64_t other)
{
    return one == NONE || other == NONE ? MAX(one, other) : MIN(one, other);
}

/* Later text replaces earlier text, flags add up, and of two numbers or times the higher stays. */
static void merge_cluster(struct builder *builder, const struct cluster *from)
{
    struct cluster *into = builder_cluster(builder);
    struct moment time = moment_latest(into->time, from->time);
    int64_t state_format = older_format(into->state_format, from->state_format);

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
    into->state_format = state_format;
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

/* Returns how many names the record's host lists have in all. */
static int count_listed_names(struct builder *builder, enum kind kind, const union record *record,
                              struct error *err)
{
    int total = 0;

    FOR_EACH_FIELD (field, kind) {
        int count;

        if (field->type != FIELD_HOSTS)
            continue;
        count = hostlist_count(field_text(field, record), err);
        if (count < 0)
            return -1;
        /* Linking never expands a partition's list. */
        if (kind != KIND_PARTITION && builder_add_mentions(builder, count, err) < 0)
            return -1;
        total += count;
    }
    return total;
}

/* The limits on switches are checked as each switch is added, before any list is expanded. */
static int add_switch_totals(struct switch_totals *totals, const struct netswitch *sw,
                             int listed_names, struct error *err)
{
    if (strlen(sw->name) > MAX_SWITCH_NAME_BYTES)
        return error_set(err, "its name is over the limit of %d bytes", MAX_SWITCH_NAME_BYTES);
    totals->names += listed_names;
    totals->bytes += hostlist_expanded_bytes(sw->nodelist);
    totals->bytes += hostlist_expanded_bytes(sw->switchlist);
    if (totals->names > MAX_SWITCH_MENTIONS)
        return error_set(err, "the lists of the switches are over the limit of %d names in all",
                         MAX_SWITCH_MENTIONS);
    if (totals->bytes > MAX_SWITCH_MENTION_BYTES)
        return error_set(
            err, "the lists of the switches, written out, are over the limit of %d MiB in all",
            MAX_SWITCH_MENTION_BYTES >> 20);
    return 0;
}

static int check_host_lists(struct builder *builder, enum kind kind, const union record *record,
                            struct error *err)
{
    bool is_switch = kind == KIND_SWITCH || kind == KIND_PHYSICAL_SWITCH;
    int listed_names = count_listed_names(builder, kind, record, err);

    if (listed_names < 0)
        return -1;
    if (is_switch && builder_limits_totals(builder))
        return add_switch_totals(&builder->switch_totals, &record->netswitch, listed_names, err);
    return 0;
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
    /* A hierarchical resource comes once for each layer. */
    if (kind == KIND_LICENSE && copy.license.total == NONE)
        return builder_put_blank(builder, kind, copy.license.name, err);
    if (kind == KIND_PARTITION)
        normalize_partition(&copy.partition);
    if (kind == KIND_NODE && prepare_node(builder, &copy.node, err) < 0)
        return record_fail(kind, &copy, err);
    if (check_host_lists(builder, kind, &copy, err) < 0)
        return record_fail(kind, &copy, err);
    if (builder_insert(builder, kind, &copy, &repeated, err) < 0)
        return record_fail(kind, &copy, err);
    return 0;
}

int builder_add(struct builder *builder, enum kind kind, const void *record, struct error *err)
{
    if (builder->given_up & KIND_BIT(kind))
        return 0;
    if (kind == KIND_JOB)
        return builder_add_job(builder, record, NULL, err);
    if (add_record(builder, kind, record, err) < 0)
        return builder_add_unreadable(builder, kind, record_key(record), err);
    return 0;
}

void builder_add_cable(struct builder *builder, const struct cable *cable)
{
    struct cable copy = *cable;

    for (int i = 0; i < 2; i++) {
        struct cable_end *end = &copy.ends[i];

        end->name = pool_text(builder_pool(builder), end->name);
        if (end->adapter)
            end->adapter = text_or(pool_text(builder_pool(builder), end->adapter), "");
    }
    vec_push(&builder->store->cables, copy);
}

void builder_drop_switches(struct builder *builder)
{
    builder->store->cables.n = 0;
    record_table_clear(&builder->store->tables[KIND_SWITCH]);
    record_table_clear(&builder->store->tables[KIND_PHYSICAL_SWITCH]);
    builder->switch_totals = (struct switch_totals){ 0 };
    builder_cluster(builder)->fabric_gaps = NULL;
    builder_cluster(builder)->topology = NULL;
    builder_cluster(builder)->block_sizes = NULL;
}

static int take_records(struct builder *builder, const struct builder *from, enum kind kind,
                        struct error *err)
{
    for (int i = 0; i < builder_count(from, kind); i++) {
        if (builder_add(builder, kind, builder_record(from, kind, i), err) < 0)
            return -1;
    }
    return 0;
}

int builder_take_switches(struct builder *builder, const struct builder *from, struct error *err)
{
    const struct cluster *theirs = &from->store->cluster;
    struct cluster *ours = builder_cluster(builder);

    if (take_records(builder, from, KIND_SWITCH, err) < 0)
        return -1;
    if (take_records(builder, from, KIND_PHYSICAL_SWITCH, err) < 0)
        return -1;
    for (int i = 0; i < from->store->cables.n; i++)
        builder_add_cable(builder, &from->store->cables.v[i]);
    notes_add_all(builder_warnings(builder), "", &from->store->warnings);
    ours->fabric_gaps = pool_text(builder_pool(builder), theirs->fabric_gaps);
    ours->topology = pool_text(builder_pool(builder), theirs->topology);
    ours->block_sizes = pool_text(builder_pool(builder), theirs->block_sizes);
    return 0;
}
