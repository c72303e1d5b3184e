/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/objects.h"

#include <stdlib.h>

#include "util/text.h"
#include "write/lml/cable.h"
#include "write/lml/colour.h"
#include "write/lml/job_status.h"
#include "write/lml/value.h"

#define FAMILY_PREFIX "a"
#define OID_NEWER "new"
#define LEGEND                                                                                     \
    "Click a title to zoom in, and a core for its job or its node's reason.\n"                     \
    "White: free. Light grey: in use by a job that you may not see.\n"                             \
    "Dark green: stranded, for want of a CPU or memory. Slate: not for jobs now. "                 \
    "Dark purple: unknown.\n"                                                                      \
    "Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. "                   \
    "Black: powered down."

enum {
    NEWER_JOB_IDS = 10000 /* more than a cluster gives out while a cache is fresh */
};

/* LML has no type for a switch or a QOS, and PTP breaks on one that it does not know. */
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
};

/* An answer has only what a click in PTP can lead to. */
static bool is_written(const struct document *doc, enum kind kind, const void *record)
{
    if (doc->purpose != LML_ANSWER || kind == KIND_JOB)
        return true;
    return kind == KIND_NODE && ((const struct node *)record)->condition != NODE_UP;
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

static void write_object(struct document *doc, const char *oid, enum kind kind, const char *name,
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

static void write_job_object(struct document *doc, const char *oid, const struct job *job)
{
    struct colour colour = colour_of_job(job->id);

    write_object(doc, oid, KIND_JOB, job->label, colour.text);
}

static void write_node_object(struct document *doc, const char *oid, const struct node *node)
{
    if (node->condition == NODE_UP) {
        write_object(doc, oid, KIND_NODE, node->name, NULL);
        return;
    }
    /* PTP's tooltip is "Job: " and the object's name. */
    strbuf_truncate(&doc->value, 0);
    strbuf_printf(&doc->value, "none (%s %s)", node->name, node_condition_name(node->condition));
    write_object(doc, oid, KIND_NODE, doc->value.data, colour_of_condition(node->condition));
}

static void write_record_object(struct document *doc, enum kind kind, const void *record)
{
    const char *oid = document_record_oid(doc, kind, record);

    if (kind == KIND_JOB)
        write_job_object(doc, oid, record);
    else if (kind == KIND_NODE)
        write_node_object(doc, oid, record);
    else
        write_object(doc, oid, kind, record_key(record), NULL);
}

static void write_not_free_objects(struct document *doc)
{
    write_object(doc, OID_UNAVAILABLE, KIND_JOB, "none (not for jobs now)", COLOUR_UNAVAILABLE);
    write_object(doc, OID_UNKNOWN, KIND_JOB, "unknown", COLOUR_UNKNOWN);
    write_object(doc, OID_STRANDED, KIND_JOB, "none (stranded: no CPU or memory is left)",
                 COLOUR_STRANDED);
}

static void write_objects(struct document *doc, const struct job_families *families)
{
    xmlout_start(doc->out, "objects");
    write_object(doc, record_types[KIND_CLUSTER].oid_prefix, KIND_CLUSTER,
                 snapshot_title(doc->snap), NULL);
    write_object(doc, OID_IDLE, KIND_JOB, "Empty job", COLOUR_IDLE);
    write_object(doc, OID_HIDDEN, KIND_JOB, "not visible to you", COLOUR_HIDDEN);
    if (doc->purpose != LML_SNAPSHOT)
        write_not_free_objects(doc);
    if (doc->view->site_scheme)
        write_object(doc, OID_VACANT, KIND_NODE, "none (no such node)", COLOUR_VACANT);
    if (doc->view->may_have_newer_jobs)
        write_object(doc, OID_NEWER, KIND_JOB, "newer than the cache", NULL);
    for_each_record(doc, write_record_object);
    for (int i = 0; i < families->n; i++) {
        const char *id = families->v[i].id;

        write_object(doc, document_oid(doc, FAMILY_PREFIX, id), KIND_JOB, id, NULL);
    }
    xmlout_end(doc->out, "objects");
}

static void start_info(struct document *doc, const char *oid)
{
    xmlout_start(doc->out, "info");
    xmlout_text(doc->out, "oid", oid);
    if (doc->purpose != LML_ANSWER)
        xmlout_constants(doc->out, " type=\"short\"");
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

static void write_fields(struct document *doc, enum kind kind, const void *record)
{
    FOR_EACH_FIELD (field, kind) {
        if (field_is_set(field, record) && !(field->flags & FIELD_UNSTORED))
            write_data(doc, field->key, lml_format_value(doc->snap, field, record, &doc->value));
    }
}

/* A line for each cable that starts at this physical switch, or for -1 at none. */
static void write_cables(struct document *doc, int sw)
{
    struct cables cables = cables_from(doc->snap->cables, sw);

    if (doc->purpose != LML_SNAPSHOT)
        return;
    for (int i = 0; i < cables.n; i++)
        write_data(doc, "cable", lml_format_cable(&doc->value, &cables.v[i]));
}

static void write_job_data(struct document *doc, const struct job *job)
{
    write_data(doc, "step", job->label);
    write_data(doc, "status", job_status_name(job_status_of(job)));
    if (doc->purpose != LML_ANSWER) {
        write_fields(doc, KIND_JOB, job);
        return;
    }
    /* Jobs take most of the time that PTP needs to parse an answer. Their rows have the rest, and
     * no click leads to the info of a job in the inactive table. */
    if (job_status_of(job) != STATUS_RUNNING)
        return;
    write_data(doc, "name", job->name);
    write_data(doc, "owner", job->owner);
    if (!text_equal(job->state.text, job_status_name(STATUS_RUNNING)))
        write_data(doc, "state", job->state.text);
    write_data(doc, "reason", job->reason);
    write_data(doc, "nodelist", job->nodelist);
}

static void write_record_info(struct document *doc, enum kind kind, const void *record)
{
    start_info(doc, document_record_oid(doc, kind, record));
    if (kind == KIND_JOB)
        write_job_data(doc, record);
    else
        write_fields(doc, kind, record);
    if (kind == KIND_PHYSICAL_SWITCH)
        write_cables(doc, snapshot_find(doc->snap, kind, record_key(record)));
    xmlout_end(doc->out, "info");
}

static void write_family_info(struct document *doc, const struct job_family *family)
{
    start_info(doc, document_oid(doc, FAMILY_PREFIX, family->id));
    write_data(doc, "step", family->id);
    write_data(doc, "status", job_status_name(family->status));
    write_data(doc, "owner", family->owner);
    xmlout_end(doc->out, "info");
}

/* PTP declares a job finished unless some info has its id, and the request does not say which jobs
 * it has submitted. So list every id that one could have. They get no row. */
static void write_newer_job_infos(struct document *doc)
{
    int64_t first = job_status_first_newer_id(doc->snap);

    for (int64_t id = first; id < first + NEWER_JOB_IDS; id++) {
        strbuf_truncate(&doc->value, 0);
        strbuf_number(&doc->value, (uint64_t)id, 0);
        if (snapshot_find(doc->snap, KIND_JOB, doc->value.data) >= 0)
            continue;
        start_info(doc, OID_NEWER);
        write_data(doc, "step", doc->value.data);
        write_data(doc, "status", job_status_name(STATUS_SUBMITTED));
        xmlout_end(doc->out, "info");
    }
}

static void write_system_info(struct document *doc)
{
    start_info(doc, record_types[KIND_CLUSTER].oid_prefix);
    write_data(doc, "generator", "lml_slurm");
    if (doc->purpose == LML_ANSWER) {
        write_data(doc, "hostname", doc->snap->cluster.name);
    } else {
        strbuf_truncate(&doc->value, 0);
        strbuf_number(&doc->value, FORMAT_VERSION, 0);
        write_data(doc, "format", doc->value.data);
        write_fields(doc, KIND_CLUSTER, &doc->snap->cluster);
        write_cables(doc, -1);
    }
    write_data(doc, "motd", doc->view->site_scheme ? LEGEND " Beige: no such node." : LEGEND);
    xmlout_end(doc->out, "info");
}

void objects_write(struct document *doc)
{
    struct job_families families = job_families_find(doc->snap);

    write_objects(doc, &families);
    xmlout_start(doc->out, "information");
    write_system_info(doc);
    for_each_record(doc, write_record_info);
    for (int i = 0; i < families.n; i++)
        write_family_info(doc, &families.v[i]);
    if (doc->view->may_have_newer_jobs)
        write_newer_job_infos(doc);
    xmlout_end(doc->out, "information");
    free(families.v);
}
