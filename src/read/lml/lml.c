/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/lml.h"

#include <stdlib.h>
#include <string.h>

#include "read/lml/raw.h"
#include "read/lml/xml.h"
#include "util/text.h"

struct reader {
    struct snapshot *snap;
    struct input *in;
    struct strtab oids;
    struct ints kinds;   /* of each oid by its LML type; KIND_COUNT for other types */
    int undescribed;     /* objects of ours still without their info */
    bool ours;           /* the system's info, which we write first, has shown our format */
    int object;          /* whose info is being read, or -1 */
    struct strbuf pairs; /* of that info */
};

/* The kind of record that an object of our format stands for, or KIND_COUNT. */
static enum kind kind_of_oid(const char *oid)
{
    enum kind kind = 0;

    while (kind < KIND_COUNT && !text_after(oid, record_types[kind].oid_prefix))
        kind++;
    return kind;
}

static int start_object(struct reader *reader, struct xml_element *element, struct error *err)
{
    const char *oid = text_or(xml_attribute(element, "id"), "");
    const char *type = xml_attribute(element, "type");
    enum kind kind = text_equal(type, "job")      ? KIND_JOB
                     : text_equal(type, "node")   ? KIND_NODE
                     : text_equal(type, "system") ? KIND_CLUSTER
                                                  : KIND_COUNT;

    if (strtab_add(&reader->oids, oid) < reader->kinds.n)
        return error_set(err, "two objects have the id \"%.80s\"", oid);
    vec_push(&reader->kinds, (int)kind);
    reader->undescribed += kind_of_oid(oid) != KIND_COUNT;
    if (kind != KIND_JOB || *oid != 'j')
        return 0;
    return input_count_job(reader->in, " id=\"j", err);
}

static int on_start(void *arg, const char *name, int depth, struct xml_element *element,
                    struct error *err)
{
    struct reader *reader = arg;

    if (depth == 0 && strcmp(name, "lgui") != 0)
        return error_set(err, "this is XML, but its root is <%.40s> and not LML's <lgui>", name);
    if (depth == 1 && !reader->ours && strcmp(name, "nodedisplay") == 0)
        return error_set(err, "this is an answer for PTP, which does not list the nodes; "
                              "give the adapters' raw LML");
    if (depth == 2 && strcmp(name, "object") == 0)
        return start_object(reader, element, err);
    if (depth == 2 && strcmp(name, "info") == 0) {
        const char *oid = text_or(xml_attribute(element, "oid"), "");

        strbuf_truncate(&reader->pairs, 0);
        reader->object = strtab_find(&reader->oids, oid);
        if (reader->object < 0)
            return error_set(err, "information on \"%.80s\", which is no object", oid);
    }
    if (depth == 3 && reader->object >= 0 && strcmp(name, "data") == 0)
        pairs_add(&reader->pairs, text_or(xml_attribute(element, "key"), ""),
                  text_or(xml_attribute(element, "value"), ""));
    return 0;
}

static int check_format(struct reader *reader, struct error *err)
{
    const char *format = pairs_get(&reader->pairs, "format");

    if (!text_equal(pairs_get(&reader->pairs, "generator"), "lml_slurm"))
        return 0;
    if (!format)
        return error_set(err, "this is an answer for PTP, which leaves out much of the state; "
                              "save a snapshot with plain lml_slurm");
    if (text_number(format) < 1 || text_number(format) > FORMAT_VERSION)
        return error_set(err,
                         "the snapshot has format version %.20s, and this lml_slurm reads up "
                         "to version %d",
                         format, FORMAT_VERSION);
    reader->ours = true;
    return 0;
}

/* Keys that name no field are derived ones, such as PTP's step and status. */
static int read_record(struct reader *reader, enum kind kind, struct error *err)
{
    union record record;
    const char *key = NULL, *value;

    record_init(kind, &record);
    while (pairs_next(&reader->pairs, &key, &value)) {
        const struct field *field = field_find(kind, key);

        if (field && !(field->flags & FIELD_UNSTORED) &&
            field_parse(field, &record, value, err) < 0)
            return error_at(err, "%s of a %s", key, record_types[kind].noun);
    }
    if (kind == KIND_SWITCH || kind == KIND_PHYSICAL_SWITCH)
        record.netswitch.origin = input_name(reader->in);
    reader->undescribed--;
    return snapshot_add(reader->snap, kind, &record, err);
}

static int on_end(void *arg, const char *name, int depth, struct error *err)
{
    struct reader *reader = arg;
    int object = reader->object;
    enum kind kind;

    (void)name;
    if (depth == 0 && reader->ours && reader->undescribed > 0)
        return error_set(err, "the snapshot is damaged: an object has no information");
    if (depth != 2 || object < 0)
        return 0;
    reader->object = -1;
    if (reader->kinds.v[object] == KIND_CLUSTER && check_format(reader, err) < 0)
        return -1;
    if (!reader->ours)
        return raw_lml_read_info(reader->snap, reader->kinds.v[object], &reader->pairs, err);
    kind = kind_of_oid(reader->oids.strings.v[object]);
    return kind == KIND_COUNT ? 0 : read_record(reader, kind, err);
}

int lml_read(struct snapshot *snap, struct input *in, struct error *err)
{
    static const struct xml_handler handler = { on_start, on_end };
    struct reader reader = { .snap = snap, .in = in, .object = -1 };
    int rc = xml_read(in, &handler, &reader, err);

    strtab_release(&reader.oids);
    strbuf_release(&reader.pairs);
    free(reader.kinds.v);
    return rc;
}
