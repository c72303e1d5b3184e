/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/json/reply.h"

#include <stdlib.h>
#include <string.h>

#include "read/json/draft.h"
#include "read/json/stream.h"
#include "read/json/values.h"
#include "read/text/pasted.h"
#include "util/text.h"
#include "util/xalloc.h"

struct reader {
    struct builder *builder;
    struct allocation_groups groups; /* of the job that is being read */
    struct strtab licenses;          /* the names of the licences so far */
    int record_count;
};

static int take_job_node(void *context, int tag, json_t *node, struct error *err)
{
    struct reader *reader = context;

    (void)tag;
    if (json_job_add_node(&reader->groups, node, builder_pool(reader->builder), err) < 0)
        return builder_add_unreadable(reader->builder, KIND_JOB, NULL, err);
    return 0;
}

static int add_draft(struct reader *reader, enum kind kind, union draft *draft, struct error *err)
{
    switch (kind) {
    case KIND_NODE:
        return json_node_add(reader->builder, &draft->node, err);
    case KIND_JOB:
        return json_job_add(reader->builder, &draft->job, &reader->groups, err);
    case KIND_PARTITION:
        return json_partition_add(reader->builder, &draft->partition, err);
    case KIND_RESERVATION:
        return json_reservation_add(reader->builder, &draft->reservation, err);
    default:
        return json_license_add(reader->builder, &draft->license, &reader->licenses, err);
    }
}

static int take_record(void *context, int kind, json_t *record, struct error *err)
{
    struct reader *reader = context;
    union draft draft;
    int rc;

    json_draft_fill(&draft, kind, record, builder_pool(reader->builder));
    rc = add_draft(reader, kind, &draft, err);
    if (rc < 0 && kind == KIND_JOB)
        rc = builder_add_unreadable(reader->builder, KIND_JOB, NULL, err);
    reader->groups.n = 0;
    reader->record_count++;
    return rc;
}

/* One job can be on every node, with an object for each core. */
static const struct streamed_member in_job_nodes[] = {
    { "allocation", .take = take_job_node },
    { 0 },
};

static const struct streamed_member in_job_resources[] = {
    { "nodes", .inner = in_job_nodes },
    { "allocated_nodes", .take = take_job_node },
    { 0 },
};

static const struct streamed_member in_job[] = {
    { "job_resources", .inner = in_job_resources },
    { 0 },
};

static const struct streamed_member listings[] = {
    { "nodes", KIND_NODE, .take = take_record },
    { "jobs", KIND_JOB, .take = take_record, .inner = in_job },
    { "partitions", KIND_PARTITION, .take = take_record },
    { "reservations", KIND_RESERVATION, .take = take_record },
    { "licenses", KIND_LICENSE, .take = take_record },
    { 0 },
};

static int check_errors(json_t *reply, struct error *err)
{
    json_t *first = json_array_get(json_object_get(reply, "errors"), 0);
    const char *description = values_text(json_object_get(first, "description"));
    const char *cause = values_text(json_object_get(first, "error"));

    if (!first)
        return 0;
    if (description && cause)
        return error_set(err, "Slurm answered with an error: %.300s: %.300s", description, cause);
    return error_set(err, "Slurm answered with an error: %.300s",
                     text_or(description, text_or(cause, "it gives no cause")));
}

/* When scontrol cannot load a listing, it prints an empty list that has no time. */
static int check_not_failed(const struct reader *reader, json_t *reply, const char *key,
                            struct error *err)
{
    json_t *last_update = json_object_get(reply, "last_update");

    if (reader->record_count > 0 || !last_update || values_number(last_update) > 0)
        return 0;
    return error_set(
        err, "the list of %s is empty and has no last_update, so Slurm failed to load it", key);
}

/* The 42 of "data_parser/v0.0.42"; NONE if the reply does not say. */
static int64_t version_of(json_t *reply)
{
    const char *plugin =
        values_text(values_find(reply, "meta/plugin/data_parser|meta/plugin/type"));
    const char *number = plugin ? text_after(strstr(plugin, "v0.0."), "v0.0.") : NULL;

    return number ? text_scan_number(&number) : NONE;
}

static int64_t gaps_in(enum kind kind, int64_t version)
{
    static const struct {
        enum kind kind;
        int64_t first, last; /* versions */
        enum gap gap;
    } known[] = {
        { KIND_NODE, 0, 38, GAP_SYSTEM_MEMORY },
        { KIND_JOB, 0, 38, GAP_SWITCHES },
        { KIND_JOB, 0, 42, GAP_SEGMENTS },
        { KIND_JOB, 45, INT64_MAX, GAP_EXCLUSIVITY },
        { KIND_PARTITION, NONE, 44, GAP_PARTITION_MODES },
        { KIND_PARTITION, NONE, INT64_MAX, GAP_PARTITION_DEFAULTS },
    };
    int64_t gaps = 0;

    for (int i = 0; i < ARRAY_LEN(known); i++) {
        if (known[i].kind == kind && version >= known[i].first && version <= known[i].last)
            gaps |= known[i].gap;
    }
    return gaps;
}

static int note_listings(struct reader *reader, json_t *reply, struct error *err)
{
    bool has_any = false;

    for (const struct streamed_member *listing = listings; listing->key; listing++) {
        if (!json_is_array(json_object_get(reply, listing->key)))
            continue;
        if (check_not_failed(reader, reply, listing->key, err) < 0)
            return -1;
        builder_cluster(reader->builder)->listings |= record_types[listing->tag].listing;
        builder_cluster(reader->builder)->gaps |= gaps_in(listing->tag, version_of(reply));
        has_any = true;
    }
    if (has_any)
        return 0;
    if (json_object_get(reply, "sinfo"))
        return error_set(err, "this is the JSON of sinfo, which says too little; save that of "
                              "\"scontrol --json show node\" instead");
    return error_set(err,
                     "this JSON has no list of nodes, jobs, partitions, reservations or licenses");
}

/* This avoids builder_add(), which takes a cluster's name to mean that the config was listed. */
static void note_cluster(struct builder *builder, json_t *reply)
{
    struct cluster *cluster = builder_cluster(builder);
    const char *name = values_text(values_find(reply, "meta/slurm/cluster"));
    struct moment time = moment_in_utc(values_number(json_object_get(reply, "last_update")));

    if (json_object_get(reply, "jobs")) /* JSON's time is UTC; jobs in text have local times */
        cluster->time = moment_latest(cluster->time, time);
    if (!cluster->name)
        cluster->name = pool_text(builder_pool(builder), name);
}

bool reply_starts(const char *text)
{
    const char *inside = text_after(pasted_skip_blanks(text, " \t"), "{");

    return inside && *pasted_skip_blanks(inside, " \t\r\n") == '"';
}

int reply_read(struct builder *builder, struct input *in, struct error *err)
{
    struct reader reader = { .builder = builder };
    int first_line = input_line_number(in) + 1;
    json_t *reply;
    int rc;

    reply = stream_read_object(in, listings, &reader, err);
    strtab_release(&reader.licenses);
    free(reader.groups.v);
    if (!reply)
        return -1;
    rc = check_errors(reply, err);
    if (rc == 0)
        rc = note_listings(&reader, reply, err);
    note_cluster(builder, reply);
    json_decref(reply);
    return rc < 0 ? error_at(err, "%s:%d", input_name(in), first_line) : 0;
}
