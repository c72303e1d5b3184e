/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/lml.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "read/lml/info.h"
#include "read/lml/xml.h"
#include "util/hostlist.h"
#include "util/text.h"

#define NO_KIND KIND_COUNT

enum depth {
    DEPTH_ROOT,
    DEPTH_SECTION, /* <objects>, <information>, <nodedisplay> */
    DEPTH_OBJECT,  /* <object>, <info> */
    DEPTH_DATA
};

struct object {
    enum kind kind; /* going by the object's type */
    bool is_described;
};

struct reader {
    struct builder *builder;
    struct input *in;
    int64_t latest_format; /* the latest that is accepted */
    int64_t format;
    int64_t listings;    /* the listings that the snapshot says it has */
    struct strtab hosts; /* the names of the snapshot's nodes so far */
    struct strtab oids;
    struct VEC_OF(struct object) objects; /* for each oid */
    int undescribed;                      /* objects of ours still without their info */
    bool is_ours;       /* the system's info, which we write first, has shown our format */
    bool is_past_state; /* a section that is derived from the state has begun */
    int object;         /* whose info is being read, or -1 */
    int next_object;    /* whose info comes next, as a rule */
    struct info info;
    const char *data, *key, *value; /* these three names, from xml_name() */
    struct allocation_groups groups;
};

bool lml_recognizes(const char *line)
{
    if (line[0] != '<')
        return false;
    return text_is_alpha(line[1]) || line[1] == '?' || line[1] == '!';
}

/* The kind of record that an object of our format stands for. */
static enum kind kind_of_oid(const char *oid)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (text_after(oid, record_types[kind].oid_prefix))
            return kind;
    }
    return NO_KIND;
}

static enum kind kind_of_type(const char *type)
{
    if (text_equal(type, "job"))
        return KIND_JOB;
    if (text_equal(type, "node"))
        return KIND_NODE;
    return text_equal(type, "system") ? KIND_CLUSTER : NO_KIND;
}

static const char *attribute(struct xml_element *element, const char *name)
{
    return text_or(xml_attribute(element, name), "");
}

static int start_root(struct reader *reader, const char *name, const struct xml_element *element,
                      struct error *err)
{
    if (strcmp(name, "lgui") != 0)
        return error_set(err, "this is XML, but its root is <%.40s> and not LML's <lgui>", name);
    reader->data = xml_name(element, "data");
    reader->key = xml_name(element, "key");
    reader->value = xml_name(element, "value");
    return 0;
}

static int start_section(struct reader *reader, const char *name, struct error *err)
{
    bool has_whole_state = reader->is_ours && reader->undescribed == 0;

    if (!reader->is_ours && strcmp(name, "nodedisplay") == 0)
        return error_set(err, "this is an answer for PTP, which does not list the nodes; "
                              "give the adapters' raw LML");
    if (!has_whole_state || reader->is_past_state || text_in_list("objects information", ' ', name))
        return 0;
    reader->is_past_state = true;
    return XML_MAY_STOP;
}

/* The tables and the node display are a third of a snapshot, and need no parsing if the document
 * plainly ends with them. The parser judges every other case, such as a file that is truncated, or
 * a file to which a second snapshot was appended. */
static bool is_only_derived(const char *rest)
{
    static const char last_line[] = "</lml:lgui>\n";
    size_t len = strlen(rest);
    const char *end_tag = rest + len - MIN(len, strlen(last_line));

    if (!text_equal(end_tag, last_line) || strstr(rest, "information>"))
        return false;
    return strstr(rest, "lgui") > end_tag;
}

static int start_object(struct reader *reader, struct xml_element *element, struct error *err)
{
    const char *oid = attribute(element, "id");
    enum kind kind = kind_of_type(xml_attribute(element, "type"));

    if (strtab_add(&reader->oids, oid) < reader->objects.n)
        return error_set(err, "two objects have the id \"%.80s\"", oid);
    vec_push(&reader->objects, (struct object){ .kind = kind });
    if (kind_of_oid(oid) != NO_KIND)
        reader->undescribed++;
    if (kind == KIND_JOB && kind_of_oid(oid) == KIND_JOB)
        return input_count_job(reader->in, " id=\"j", err);
    return 0;
}

static int start_info(struct reader *reader, struct xml_element *element, struct error *err)
{
    const char *oid = attribute(element, "oid");

    info_clear(&reader->info);
    reader->object = strtab_find_near(&reader->oids, oid, reader->next_object);
    if (reader->object < 0)
        return error_set(err, "information on \"%.80s\", which is no object", oid);
    reader->next_object = reader->object + 1;
    return 0;
}

static int on_start(void *arg, const char *name, int depth, struct xml_element *element,
                    struct error *err)
{
    struct reader *reader = arg;

    if (depth == DEPTH_ROOT)
        return start_root(reader, name, element, err);
    if (depth == DEPTH_SECTION)
        return start_section(reader, name, err);
    if (depth == DEPTH_OBJECT && strcmp(name, "object") == 0)
        return start_object(reader, element, err);
    if (depth == DEPTH_OBJECT && strcmp(name, "info") == 0)
        return start_info(reader, element, err);
    if (depth == DEPTH_DATA && reader->object >= 0 && name == reader->data)
        info_add(&reader->info, xml_value(element, reader->key), xml_value(element, reader->value));
    return 0;
}

/* Note that some of the state has passed through a format version, which may be NONE. */
static void note_format(struct cluster *cluster, int64_t version)
{
    if (version == NONE || version >= FORMAT_VERSION)
        return;
    if (cluster->state_format == NONE || version < cluster->state_format)
        cluster->state_format = version;
    if (version != 1)
        return;
    cluster->gaps |= GAP_REQUESTS | GAP_GRES | GAP_PARTITION_LIMITS | GAP_INACTIVE_JOBS;
    cluster->may_exceed_totals = true; /* release 1.0.0 had no limits on totals */
}

static int check_format(struct reader *reader, struct error *err)
{
    const char *format = info_get(&reader->info, "format");

    if (!text_equal(info_get(&reader->info, "generator"), "lml_slurm"))
        return 0;
    if (!format)
        return error_set(err, "this is an answer for PTP, which leaves out much of the state; "
                              "save a snapshot with plain lml_slurm");
    if (text_number(format) < 1 || text_number(format) > reader->latest_format)
        return error_set(err,
                         "the snapshot has format version %.20s, and this lml_slurm reads up "
                         "to version %d",
                         format, FORMAT_VERSION);
    reader->format = text_number(format);
    note_format(builder_cluster(reader->builder), reader->format);
    if (reader->format == 1) /* format 1 cannot say that jobs were not listed */
        builder_cluster(reader->builder)->listings |= LISTING_JOBS;
    reader->is_ours = true;
    return 0;
}

/* Format 1 does not tell what memory is in use, and stores nothing both for no hidden GPUs and for
 * not knowing of any. */
static int64_t unknown_in_format_1(const struct node *node)
{
    int64_t kinds = KIND_BIT(RESOURCE_MEMORY);

    if (resources_find(node->hidden, RESOURCE_CPU) && !resources_find(node->hidden, RESOURCE_GPU))
        kinds |= KIND_BIT(RESOURCE_GPU);
    return kinds;
}

/* A snapshot says itself whether the config was listed. builder_add() would infer that from the
 * cluster's name, but the name may have come from JSON. */
static int add_cluster(struct builder *builder, const struct cluster *cluster, struct error *err)
{
    int64_t listings = builder_cluster(builder)->listings | cluster->listings;
    int rc = builder_add(builder, KIND_CLUSTER, cluster, err);

    builder_cluster(builder)->listings = listings;
    note_format(builder_cluster(builder), cluster->state_format);
    return rc;
}

static int add_record(struct reader *reader, enum kind kind, union record *record,
                      struct error *err)
{
    if (kind == KIND_JOB) {
        record->job.is_from_snapshot = true;
        return builder_add_job(reader->builder, &record->job, &reader->groups, err);
    }
    if (kind == KIND_NODE) {
        strtab_add(&reader->hosts, text_or(record->node.name, ""));
        record->node.is_from_snapshot = true;
        if (reader->format == 1)
            record->node.unknown_use = unknown_in_format_1(&record->node);
    }
    if (kind == KIND_SWITCH || kind == KIND_PHYSICAL_SWITCH)
        record->netswitch.origin = input_name(reader->in);
    if (kind == KIND_CLUSTER && reader->format > 1) {
        reader->listings = record->cluster.listings;
        return add_cluster(reader->builder, &record->cluster, err);
    }
    return builder_add(reader->builder, kind, record, err);
}

/* A key that names no field is derived, such as PTP's step and status, and is skipped. */
static int read_fields(struct reader *reader, enum kind kind, union record *record,
                       struct error *err)
{
    struct pool *pool = builder_pool(reader->builder);
    const struct field *expected = record_types[kind].fields;
    struct info_entry entry = { 0 };

    record_init(kind, record);
    reader->groups.n = 0;
    while (info_next(&reader->info, &entry)) {
        const struct field *field = field_find_near(kind, entry.key, expected);

        if (!field || (field->flags & FIELD_UNSTORED))
            continue;
        expected = field + 1;
        if (field->type == FIELD_ALLOCATIONS) {
            if (lml_parse_allocations(field, entry.value, &reader->groups, pool, err) < 0)
                return record_fail(kind, record, err);
        } else if (lml_parse_value(field, record, entry.value, pool, err) < 0) {
            return error_at(err, "%s of a %s", entry.key, record_types[kind].noun);
        }
    }
    return 0;
}

static bool has_key(const struct reader *reader, const char *key)
{
    const char *value = info_get(&reader->info, key);

    return value && *text_skip_blanks(value);
}

static bool names_a_node(const struct reader *reader, const char *list)
{
    struct hostlist_walk walk;
    struct error ignored; /* the builder refuses such a list */

    if (hostlist_count(list, &ignored) <= 0)
        return false;
    hostlist_begin(&walk, list);
    for (const char *host = hostlist_next(&walk); host; host = hostlist_next(&walk)) {
        if (strtab_find(&reader->hosts, host) >= 0)
            return true;
    }
    return false;
}

/* A job whose listing had an empty JobState was written without a state, as a waiting job. */
static const char *missing_key_of_job(const struct reader *reader, const struct job *job)
{
    if (!has_key(reader, "state")) {
        bool waits = text_equal(info_get(&reader->info, "status"), "SUBMITTED") && !job->nodelist;

        return waits ? NULL : "state";
    }
    if (job_state_parse(job->state.text).phase != JOB_ACTIVE || has_key(reader, "alloc"))
        return NULL;
    return names_a_node(reader, job->nodelist) ? "alloc" : NULL;
}

/* A key that every release writes for such a record, and that the record lacks; else NULL. */
static const char *missing_key(const struct reader *reader, enum kind kind,
                               const union record *record)
{
    if (kind == KIND_JOB)
        return missing_key_of_job(reader, &record->job);
    FOR_EACH_FIELD (field, kind) {
        if ((field->flags & FIELD_REQUIRED) && !has_key(reader, field->key))
            return field->key;
    }
    return NULL;
}

/* Whether the record is only the key that builder_add_unreadable() has kept. */
static bool was_unreadable(const struct reader *reader, enum kind kind, const union record *record)
{
    if (reader->format == 1 || !record_types[kind].is_dispensable)
        return false;
    return !(reader->listings & record_types[kind].listing) && record_is_blank(kind, record);
}

static int check_record(const struct reader *reader, enum kind kind, const union record *record,
                        struct error *err)
{
    const char *missing = missing_key(reader, kind, record);

    if (missing)
        error_format(err, "the snapshot is damaged: the key \"%s\" is missing", missing);
    else if (was_unreadable(reader, kind, record))
        error_format(err, "the snapshot has only its name");
    else
        return 0;
    return record_fail(kind, record, err);
}

static int read_record(struct reader *reader, enum kind kind, struct error *err)
{
    union record record;

    if (read_fields(reader, kind, &record, err) < 0 || check_record(reader, kind, &record, err) < 0)
        return builder_add_unreadable(reader->builder, kind, record_key(&record), err);
    if (kind == KIND_PHYSICAL_SWITCH || kind == KIND_CLUSTER) {
        const char *sw = kind == KIND_CLUSTER ? NULL : record.netswitch.name;

        if (lml_read_cables(reader->builder, &reader->info, sw, err) < 0)
            return -1;
    }
    return add_record(reader, kind, &record, err);
}

static int end_info(struct reader *reader, struct error *err)
{
    struct object *object = &reader->objects.v[reader->object];
    enum kind by_type = object->kind;
    enum kind by_oid = kind_of_oid(reader->oids.strings.v[reader->object]);

    reader->object = -1;
    if (by_type == KIND_CLUSTER && check_format(reader, err) < 0)
        return -1;
    if (!reader->is_ours)
        return raw_lml_read_info(reader->builder, by_type, &reader->info, err);
    if (by_oid == NO_KIND)
        return 0;
    if (!object->is_described)
        reader->undescribed--;
    object->is_described = true;
    return read_record(reader, by_oid, err);
}

static int on_end(void *arg, const char *name, int depth, struct error *err)
{
    struct reader *reader = arg;

    (void)name;
    if (depth == DEPTH_ROOT && reader->is_ours && reader->undescribed > 0)
        return error_set(err, "the snapshot is damaged: an object has no information");
    if (depth == DEPTH_OBJECT && reader->object >= 0)
        return end_info(reader, err);
    return 0;
}

static int read_up_to(int64_t latest_format, struct builder *builder, struct input *in,
                      struct error *err)
{
    static const struct xml_handler handler = { .start = on_start,
                                                .end = on_end,
                                                .can_stop_before = is_only_derived };
    struct reader reader = {
        .builder = builder, .in = in, .latest_format = latest_format, .object = -1
    };
    int rc = xml_read(in, &handler, &reader, err);

    strtab_release(&reader.hosts);
    strtab_release(&reader.oids);
    info_release(&reader.info);
    free(reader.objects.v);
    free(reader.groups.v);
    return rc;
}

int lml_read(struct builder *builder, struct input *in, struct error *err)
{
    return read_up_to(FORMAT_VERSION, builder, in, err);
}

int lml_read_any_version(struct builder *builder, struct input *in, struct error *err)
{
    return read_up_to(INT64_MAX, builder, in, err);
}
