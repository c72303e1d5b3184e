/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/document.h"

#include "util/text.h"
#include "write/lml/value.h"

/* LML has no type for a switch or a QOS, and PTP breaks on a type that it does not know. */
static const char *const object_types[KIND_COUNT] = {
    [KIND_CLUSTER] = "system",
    [KIND_NODE] = "node",
    [KIND_JOB] = "job",
    [KIND_PARTITION] = "partition",
    [KIND_QOS] = "class",
    [KIND_SWITCH] = "partmap",
    [KIND_PHYSICAL_SWITCH] = "partmap",
    [KIND_RESERVATION] = "reservation",
    [KIND_LICENSE] = "class",
    [KIND_ASSOCIATION] = "class",
    [KIND_QOS_LIMITS] = "class",
    [KIND_QOS_USE] = "class",
};

const char *document_oid(struct document *doc, const char *prefix, const char *key)
{
    strbuf_truncate(&doc->oid, 0);
    oid_format(&doc->oid, prefix, key);
    return doc->oid.data;
}

const char *document_record_oid(struct document *doc, enum kind kind, const void *record)
{
    return document_oid(doc, record_types[kind].oid_prefix, record_key(record));
}

void document_write_object(struct document *doc, const char *oid, enum kind kind, const char *name,
                           const char *colour)
{
    xmlout_start(doc->out, "object");
    xmlout_text(doc->out, "id", oid);
    xmlout_text(doc->out, "type", object_types[kind]);
    xmlout_text(doc->out, "name", name);
    if (colour)
        xmlout_text(doc->out, "color", colour);
    xmlout_end(doc->out, "object");
}

void document_write_data(struct document *doc, const char *key, const char *value)
{
    if (!value)
        return;
    xmlout_start(doc->out, "data");
    xmlout_text(doc->out, "key", key);
    xmlout_text(doc->out, "value", value);
    xmlout_end(doc->out, "data");
}

void document_write_fields(struct document *doc, enum kind kind, const void *record)
{
    FOR_EACH_FIELD (field, kind) {
        if (!(field->flags & FIELD_UNSTORED))
            document_write_data(doc, field->key,
                                lml_format_value(doc->snap, field, record, &doc->value));
    }
}

const char *document_display_id(const struct document *doc)
{
    return doc->view->site_scheme ? text_or(doc->view->display.gid, DISPLAY_ID) : DISPLAY_ID;
}

static const char *const level_names[LML_LEVELS + 1] = { "el0", "el1", "el2", "el3", "el4", "el5",
                                                         "el6", "el7", "el8", "el9", "el10" };

void document_start_level(struct document *doc, int level)
{
    xmlout_start(doc->out, level_names[level]);
}

void document_end_level(struct document *doc, int level)
{
    xmlout_end(doc->out, level_names[level]);
}

/* PTP needs no max for a single index, but stylesheets expect one. */
void document_start_range(struct document *doc, int level, int first, int last)
{
    document_start_level(doc, level);
    xmlout_number(doc->out, "min", first);
    if (last != first || doc->purpose != LML_ANSWER)
        xmlout_number(doc->out, "max", last);
}

/* A job that is completing holds no cores, but is not finished: its output may be incomplete, and
 * it may yet be requeued. */
enum job_status job_status_of(const struct job *job)
{
    if (job->state.phase == JOB_ACTIVE || job->state.is_completing)
        return STATUS_RUNNING;
    return job->state.phase == JOB_ENDED ? STATUS_COMPLETED : STATUS_SUBMITTED;
}

const char *job_status_name(enum job_status status)
{
    static const char *const names[] = {
        [STATUS_COMPLETED] = "COMPLETED",
        [STATUS_SUBMITTED] = "SUBMITTED",
        [STATUS_RUNNING] = "RUNNING",
    };

    return names[status];
}
