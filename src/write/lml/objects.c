/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <objects> and <information>: the part of the document that is the state itself. */
#include "write/lml/document.h"

#include <stdlib.h>
#include <string.h>

#include "util/natsort.h"
#include "util/text.h"
#include "write/lml/colour.h"

#define PARENT_JOB_PREFIX "a"
#define OID_NEWER "new"

enum {
    NEWER_JOB_IDS = 10000 /* more than a cluster gives out while a cache is fresh */
};

/* An array or a heterogeneous job as a whole. PTP knows the whole by the bare id that sbatch
 * printed, and declares it finished unless some info has that id for its "step". */
struct parent_job {
    const char *id, *owner;
    enum job_status status;
};

struct parent_jobs VEC_OF(struct parent_job);

/* Merge each run of entries that have the same id. */
static void merge_members(struct parent_jobs *parents)
{
    int kept = 0;

    for (int i = 0; i < parents->n; i++) {
        struct parent_job member = parents->v[i];

        if (kept > 0 && text_equal(parents->v[kept - 1].id, member.id))
            parents->v[kept - 1].status = MAX(parents->v[kept - 1].status, member.status);
        else
            parents->v[kept++] = member;
    }
    parents->n = kept;
}

/* In natural order. The caller frees the vector. */
static struct parent_jobs find_parent_jobs(const struct snapshot *snap)
{
    struct parent_jobs parents = { 0 };

    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];
        const char *id = text_or(job->array_id, job->het_id);

        if (id && job->label != job->id)
            vec_push(&parents, (struct parent_job){ id, job->owner, job_status_of(job) });
    }
    vec_sort(&parents, natsort_compare_first);
    merge_members(&parents);
    return parents;
}

/* An answer has only what a click in PTP can lead to, and the status of each job. */
static bool has_info(const struct document *doc, enum kind kind, const void *record)
{
    if (doc->purpose != LML_ANSWER || kind == KIND_JOB)
        return true;
    return kind == KIND_NODE && node_info_shown_for(doc, record) == record;
}

static void for_each_record(struct document *doc,
                            void (*write)(struct document *, enum kind, const void *record))
{
    for (enum kind kind = KIND_NODE; kind < KIND_COUNT; kind++) {
        for (int i = 0; i < snapshot_count(doc->snap, kind); i++) {
            const void *record = snapshot_record(doc->snap, kind, i);

            if (has_info(doc, kind, record))
                write(doc, kind, record);
        }
    }
}

/* --- <objects> */

static void write_job_object(struct document *doc, const struct job *job)
{
    struct colour colour;

    if (!job_info_has_object(doc, job))
        return;
    colour = colour_of_job(job->id);
    document_write_object(doc, job_info_oid(doc, job), KIND_JOB, job->label, colour.text);
}

static void write_record_object(struct document *doc, enum kind kind, const void *record)
{
    if (kind == KIND_JOB)
        write_job_object(doc, record);
    else if (kind == KIND_NODE)
        node_info_write_object(doc, document_record_oid(doc, kind, record), record);
    else
        document_write_object(doc, document_record_oid(doc, kind, record), kind, record_key(record),
                              NULL);
}

static void write_objects(struct document *doc, const struct parent_jobs *parents)
{
    xmlout_start(doc->out, "objects");
    document_write_object(doc, record_types[KIND_CLUSTER].oid_prefix, KIND_CLUSTER,
                          snapshot_title(doc->snap), NULL);
    document_write_object(doc, OID_IDLE, KIND_JOB, "Empty job", COLOUR_IDLE);
    document_write_object(doc, OID_HIDDEN, KIND_JOB, "not visible to you", COLOUR_HIDDEN);
    document_write_object(doc, OID_UNAVAILABLE, KIND_JOB, "none (not for jobs now)",
                          COLOUR_UNAVAILABLE);
    document_write_object(doc, OID_UNKNOWN, KIND_JOB, "unknown", COLOUR_UNKNOWN);
    if (doc->purpose == LML_ANSWER)
        document_write_object(doc, OID_INACTIVE, KIND_JOB, "not running", NULL);
    if (doc->view->site_scheme)
        document_write_object(doc, OID_VACANT, KIND_NODE, "none (no such node)", COLOUR_VACANT);
    if (doc->view->may_have_newer_jobs)
        document_write_object(doc, OID_NEWER, KIND_JOB, "newer than the cache", NULL);
    for_each_record(doc, write_record_object);
    for (int i = 0; i < parents->n; i++) {
        const char *id = parents->v[i].id;

        document_write_object(doc, document_oid(doc, PARENT_JOB_PREFIX, id), KIND_JOB, id, NULL);
    }
    xmlout_end(doc->out, "objects");
}

/* --- <information> */

static void start_info(struct document *doc, const char *oid)
{
    xmlout_start(doc->out, "info");
    xmlout_text(doc->out, "oid", oid);
    if (doc->purpose != LML_ANSWER)
        xmlout_constants(doc->out, " type=\"short\"");
}

static void append_escaped(struct strbuf *out, const char *text)
{
    for (;;) {
        size_t plain_len = strcspn(text, " %/[");

        strbuf_add(out, text, plain_len);
        text += plain_len;
        if (!*text)
            return;
        strbuf_printf(out, "%%%02X", *text);
        text++;
    }
}

static void append_end(struct strbuf *out, const struct cable_end *end, const char *name)
{
    append_escaped(out, text_or(name, ""));
    if (end->adapter) {
        strbuf_putc(out, '/');
        append_escaped(out, end->adapter);
    }
    strbuf_putc(out, '[');
    strbuf_number(out, (uint64_t)end->port, 0);
    strbuf_putc(out, ']');
}

/* Replace the text of out by the cable, in the syntax of doc/format.md, and return the text. A
 * switch at the first end goes without its name. */
static const char *format_cable(struct strbuf *out, const struct cable *cable)
{
    const struct cable_end *near = &cable->ends[0], *far = &cable->ends[1];

    strbuf_truncate(out, 0);
    append_end(out, near, cable_end_is_switch(near) ? NULL : near->name);
    strbuf_putc(out, ' ');
    link_rate_format(out, cable->rate);
    strbuf_putc(out, ' ');
    append_end(out, far, far->name);
    return out->data;
}

/* Write a line for each cable that starts at this physical switch; with sw -1, for each cable that
 * starts at no switch. */
static void write_cables(struct document *doc, int sw)
{
    struct cables cables = cables_from(doc->snap->cables, sw);

    if (doc->purpose == LML_ANSWER)
        return;
    for (int i = 0; i < cables.n; i++)
        document_write_data(doc, "cable", format_cable(&doc->value, &cables.v[i]));
}

static void write_record_info(struct document *doc, enum kind kind, const void *record)
{
    start_info(doc, kind == KIND_JOB ? job_info_oid(doc, record)
                                     : document_record_oid(doc, kind, record));
    if (kind == KIND_JOB)
        job_info_write_data(doc, record);
    else if (kind == KIND_NODE)
        node_info_write_data(doc, record);
    else
        document_write_fields(doc, kind, record);
    if (kind == KIND_PHYSICAL_SWITCH)
        write_cables(doc, snapshot_find(doc->snap, kind, record_key(record)));
    xmlout_end(doc->out, "info");
}

static void write_parent_job_info(struct document *doc, const struct parent_job *parent)
{
    start_info(doc, document_oid(doc, PARENT_JOB_PREFIX, parent->id));
    document_write_data(doc, "step", parent->id);
    document_write_data(doc, "status", job_status_name(parent->status));
    document_write_data(doc, "owner", parent->owner);
    xmlout_end(doc->out, "info");
}

/* The lowest id that a job can have if it was submitted after the snapshot, as far as the snapshot
 * tells. */
static int64_t first_newer_job_id(const struct snapshot *snap)
{
    int64_t highest = 0;

    if (snap->cluster.next_job_id > 0)
        return snap->cluster.next_job_id;
    for (int i = 0; i < snap->jobs.n; i++)
        highest = MAX(highest, text_number(snap->jobs.v[i].id));
    return highest + 1;
}

/* PTP declares a job finished unless some info has the job's id, and the request does not say which
 * jobs PTP has submitted. So list every id that such a job could have. These ids get no row. */
static void write_newer_job_infos(struct document *doc)
{
    int64_t first = first_newer_job_id(doc->snap);

    for (int64_t id = first; id < first + NEWER_JOB_IDS; id++) {
        strbuf_truncate(&doc->value, 0);
        strbuf_number(&doc->value, (uint64_t)id, 0);
        if (snapshot_find(doc->snap, KIND_JOB, doc->value.data) >= 0)
            continue;
        start_info(doc, OID_NEWER);
        document_write_data(doc, "step", doc->value.data);
        document_write_data(doc, "status", job_status_name(STATUS_SUBMITTED));
        xmlout_end(doc->out, "info");
    }
}

static void write_system_info(struct document *doc)
{
    start_info(doc, record_types[KIND_CLUSTER].oid_prefix);
    document_write_data(doc, "generator", "lml_slurm");
    if (doc->purpose == LML_ANSWER) {
        document_write_data(doc, "hostname", doc->snap->cluster.name);
    } else {
        strbuf_truncate(&doc->value, 0);
        strbuf_number(&doc->value, FORMAT_VERSION, 0);
        document_write_data(doc, "format", doc->value.data);
        document_write_fields(doc, KIND_CLUSTER, &doc->snap->cluster);
        write_cables(doc, -1);
    }
    document_write_data(doc, "motd", motd_format(doc));
    xmlout_end(doc->out, "info");
}

void objects_write(struct document *doc)
{
    struct parent_jobs parents = find_parent_jobs(doc->snap);

    write_objects(doc, &parents);
    xmlout_start(doc->out, "information");
    write_system_info(doc);
    for_each_record(doc, write_record_info);
    for (int i = 0; i < parents.n; i++)
        write_parent_job_info(doc, &parents.v[i]);
    if (doc->view->may_have_newer_jobs)
        write_newer_job_infos(doc);
    xmlout_end(doc->out, "information");
    free(parents.v);
}
