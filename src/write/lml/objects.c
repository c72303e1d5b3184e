/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <objects> and <information>: the part of the document that is the state itself. */
#include "write/lml/document.h"

#include <stdlib.h>

#include "util/natsort.h"
#include "util/text.h"
#include "write/lml/colour.h"
#include "write/lml/value.h"

#define FAMILY_PREFIX "a"

/* LML has no type for a switch or a QOS, and PTP breaks on one that it does not know. */
static const char *const object_types[KIND_COUNT] = { "system", "node",    "job",    "partition",
                                                      "class",  "partmap", "partmap" };

/* An array or a heterogeneous job as a whole. PTP knows it by the bare id that sbatch printed,
 * and declares it finished unless some job has that for its step. */
struct family {
    const char *id, *owner;
    enum job_phase phase;
};

struct families VEC_OF(struct family);

static struct families find_families(const struct snapshot *snap)
{
    struct families families = { 0 };
    struct strtab ids = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        const char *id = text_or(job->array_id, job->het_id);
        int index;

        if (!id || job->label == job->id)
            continue;
        index = strtab_add(&ids, id);
        if (!families.v || index == families.n)
            vec_push(&families, (struct family){ id, job->owner, document_phase(job) });
        else if (document_phase(job) == JOB_ACTIVE || families.v[index].phase == JOB_ENDED)
            families.v[index].phase = document_phase(job);
    }
    strtab_release(&ids);
    vec_sort(&families, natsort_compare_first);
    return families;
}

static bool is_written(const struct document *doc, enum kind kind, const void *record)
{
    return doc->purpose != LML_ANSWER || kind == KIND_JOB ||
           (kind == KIND_NODE && ((const struct node *)record)->condition != NODE_UP);
}

static void write_object(struct document *doc, const char *oid, const char *type, const char *name,
                         const char *colour)
{
    xmlout_start(doc->out, "object");
    xmlout_text(doc->out, "id", oid);
    xmlout_text(doc->out, "type", type);
    xmlout_text(doc->out, "name", name);
    if (colour)
        xmlout_text(doc->out, "color", colour);
    xmlout_end(doc->out, "object");
}

static void write_record_object(struct document *doc, enum kind kind, const void *record)
{
    const char *name = record_key(record), *colour = NULL;
    const char *oid = document_oid(doc, record_types[kind].oid_prefix, name);
    const struct node *node = kind == KIND_NODE ? record : NULL;
    struct colour own;

    if (kind == KIND_JOB) {
        own = colour_of_job(name);
        colour = own.text;
        name = ((const struct job *)record)->label;
    } else if (node && node->condition != NODE_UP) { /* PTP's tooltip is "Job: " and the name */
        strbuf_truncate(&doc->value, 0);
        strbuf_printf(&doc->value, "none (%s %s)", name, node_condition_name(node->condition));
        name = doc->value.data;
        colour = colour_of_condition(node->condition);
    }
    write_object(doc, oid, object_types[kind], name, colour);
}

static void write_data(struct document *doc, const char *key, const char *value)
{
    if (!value)
        return;
    xmlout_start(doc->out, "data");
    xmlout_text(doc->out, "key", key);
    xmlout_text(doc->out, "value", value);
    xmlout_end(doc->out, "data");
}

static void start_info(struct document *doc, const char *oid)
{
    xmlout_start(doc->out, "info");
    xmlout_text(doc->out, "oid", oid);
    xmlout_constants(doc->out, " type=\"short\"");
}

static void write_fields(struct document *doc, enum kind kind, const void *record)
{
    const struct record_type *type = &record_types[kind];

    for (const struct field *f = type->fields; f < type->fields + type->field_count; f++) {
        if (!(f->flags & FIELD_UNSTORED))
            write_data(doc, f->key, lml_format_value(doc->snap, f, record, &doc->value));
    }
}

static void write_record_info(struct document *doc, enum kind kind, const void *record)
{
    const struct job *job = kind == KIND_JOB ? record : NULL;

    start_info(doc, document_oid(doc, record_types[kind].oid_prefix, record_key(record)));
    if (job) {
        write_data(doc, "step", job->label);
        write_data(doc, "status", document_status(document_phase(job)));
    }
    if (job && doc->purpose == LML_ANSWER) { /* jobs dominate PTP's parsing; the row has the rest */
        write_data(doc, "name", job->name);
        write_data(doc, "owner", job->owner);
        write_data(doc, "state", job->state.text);
        write_data(doc, "reason", job->reason);
        write_data(doc, "nodelist", job->nodelist);
    } else {
        write_fields(doc, kind, record);
    }
    xmlout_end(doc->out, "info");
}

static void write_system_info(struct document *doc)
{
    start_info(doc, record_types[KIND_CLUSTER].oid_prefix);
    write_data(doc, "generator", "lml_slurm");
    strbuf_truncate(&doc->value, 0);
    strbuf_number(&doc->value, FORMAT_VERSION, 0);
    if (doc->purpose == LML_ANSWER) {
        write_data(doc, "hostname", doc->snap->cluster.name);
    } else {
        write_data(doc, "format", doc->value.data);
        write_fields(doc, KIND_CLUSTER, &doc->snap->cluster);
    }
    write_data(doc, "motd",
               "Click a title to zoom in, and a core for its job or its node's reason.\n"
               "White: idle. Light grey: in use by a job that you may not see.\n"
               "Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. "
               "Black: powered down.");
    xmlout_end(doc->out, "info");
}

static void for_each_record(struct document *doc,
                            void (*write)(struct document *, enum kind, const void *record))
{
    for (enum kind kind = KIND_NODE; kind < KIND_COUNT; kind++) {
        for (int i = 0; i < snapshot_count(doc->snap, kind); i++) {
            const void *record = snapshot_record(doc->snap, kind, i);

            if (is_written(doc, kind, record))
                write(doc, kind, record);
        }
    }
}

void objects_write(struct document *doc)
{
    struct families families = find_families(doc->snap);

    xmlout_start(doc->out, "objects");
    write_object(doc, record_types[KIND_CLUSTER].oid_prefix, "system",
                 text_or(doc->snap->cluster.name, "cluster"), NULL);
    write_object(doc, OID_IDLE, "job", "Empty job", COLOUR_IDLE);
    write_object(doc, OID_HIDDEN, "job", "not visible to you", COLOUR_HIDDEN);
    for_each_record(doc, write_record_object);
    for (int i = 0; i < families.n; i++)
        write_object(doc, document_oid(doc, FAMILY_PREFIX, families.v[i].id), "job",
                     families.v[i].id, NULL);
    xmlout_end(doc->out, "objects");

    xmlout_start(doc->out, "information");
    write_system_info(doc);
    for_each_record(doc, write_record_info);
    for (int i = 0; i < families.n; i++) {
        start_info(doc, document_oid(doc, FAMILY_PREFIX, families.v[i].id));
        write_data(doc, "step", families.v[i].id);
        write_data(doc, "status", document_status(families.v[i].phase));
        write_data(doc, "owner", families.v[i].owner);
        xmlout_end(doc->out, "info");
    }
    xmlout_end(doc->out, "information");
    free(families.v);
}
