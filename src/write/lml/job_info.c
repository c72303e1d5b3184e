/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What PTP shows of a job: the values behind the keys of its row, and what a click on it tells. */
#include "write/lml/document.h"

#include "analyse/network/job_locality.h"
#include "analyse/usage/problems.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/lml/value.h"

/* --- The values */

static const char *format_int(struct document *doc, int64_t number)
{
    if (number < 0 || number > INT32_MAX) /* PTP has only ints */
        return NULL;
    strbuf_truncate(&doc->value, 0);
    strbuf_number(&doc->value, (uint64_t)number, 0);
    return doc->value.data;
}

static const char *derive_step(struct document *doc, const struct job *job)
{
    (void)doc;
    return job->label;
}

static const char *derive_status(struct document *doc, const struct job *job)
{
    (void)doc;
    return job_status_name(job_status_of(job));
}

static const char *derive_runtime(struct document *doc, const struct job *job)
{
    return format_int(doc, snapshot_run_time_s(doc->snap, job));
}

static const char *derive_switches(struct document *doc, const struct job *job)
{
    int count = job_locality_leaf_count(doc->snap, job);

    return count > 0 ? format_int(doc, count) : NULL;
}

static const char *derive_why(struct document *doc, const struct job *job)
{
    return doc->view->why_of_job ? doc->view->why_of_job[job - doc->snap->jobs.v] : NULL;
}

static const struct job_value derived_values[] = {
    { "step", .derive = derive_step },
    { "status", .derive = derive_status },
    { "runtime", .derive = derive_runtime, .is_number = true },
    { "switches", .derive = derive_switches, .is_number = true },
    { COLUMN_WHY, .derive = derive_why },
};

struct job_value job_value_find(const char *key)
{
    bool is_state = text_in_list("slurmstate detailedstatus", ' ', key);
    const struct field *field;

    for (int i = 0; i < ARRAY_LEN(derived_values); i++) {
        if (text_equal(derived_values[i].key, key))
            return derived_values[i];
    }
    field = field_find(KIND_JOB, is_state ? "state" : key);
    return (struct job_value){ key, field, .is_number = field && field_is_number(field) };
}

const char *job_value_format(struct document *doc, const struct job_value *value,
                             const struct job *job)
{
    const struct field *field = value->field;

    if (value->derive)
        return value->derive(doc, job);
    if (!field)
        return NULL;
    if (field->type == FIELD_NUMBER || field->type == FIELD_AMOUNT)
        return format_int(doc, field_number(field, job));
    return lml_format_value(doc->snap, field, job, &doc->value);
}

/* --- <info> */

enum {
    MAX_OUTAGE_LINES = 10,
    MAX_JOBS_WITH_OBJECTS = 500
};

/* With step and status, these are the keys of PTP's Perl server, and a few more. */
static const char *const detail_keys[] = {
    "name",     "owner",     "group",        "queue",          "state",       "reason",
    "nodelist", "switches",  "totalcores",   "totalgpus",      "totalmemory", "wall",
    "runtime",  "queuedate", "dispatchdate", "detailedstatus",
};

struct job_values job_info_details(void)
{
    struct job_values details = { 0 };

    for (int i = 0; i < ARRAY_LEN(detail_keys); i++)
        vec_push(&details, job_value_find(detail_keys[i]));
    return details;
}

/* PTP ignores a click on a row of the inactive table. A suspended job may still show on GPUs. */
static bool is_clickable(const struct job *job)
{
    return job_status_of(job) == STATUS_RUNNING || job->allocations.n > 0;
}

/* The time that PTP takes to validate an answer grows with the square of the number of objects. So
 * where jobs are many, those that need no colour share an object. */
bool job_info_has_object(const struct document *doc, const struct job *job)
{
    if (doc->purpose != LML_ANSWER || doc->snap->jobs.n <= MAX_JOBS_WITH_OBJECTS)
        return true;
    return is_clickable(job);
}

const char *job_info_oid(struct document *doc, const struct job *job)
{
    return job_info_has_object(doc, job) ? document_record_oid(doc, KIND_JOB, job) : OID_INACTIVE;
}

/* Jobs take most of the time that PTP needs to parse an answer, so write little. The job's row has
 * most of the other details. */
static void write_brief_data(struct document *doc, const struct job *job)
{
    document_write_data(doc, "name", job->name);
    document_write_data(doc, "owner", job->owner);
    if (!text_equal(job->state.text, job_status_name(STATUS_RUNNING)))
        document_write_data(doc, "state", job->state.text);
    document_write_data(doc, "reason", job->reason);
    document_write_data(doc, "nodelist", job->nodelist);
}

static void write_details(struct document *doc, const struct job *job)
{
    for (int i = 0; i < doc->job_details.n; i++) {
        const struct job_value *detail = &doc->job_details.v[i];

        document_write_data(doc, detail->key, job_value_format(doc, detail, job));
    }
}

/* A full node has no cell of its own to click on, so its jobs tell why it is out of service. */
static void write_outages(struct document *doc, const struct job *job)
{
    int lines = 0;

    for (int i = 0; i < job->allocations.n && lines < MAX_OUTAGE_LINES; i++) {
        const struct node *node = &doc->snap->nodes.v[job->allocations.v[i].node];

        if (!problems_has_outage(node))
            continue;
        strbuf_truncate(&doc->value, 0);
        strbuf_printf(&doc->value, "%s is %s", node->name, node_condition_name(node->condition));
        if (node->reason)
            strbuf_printf(&doc->value, ": %s", node->reason);
        document_write_data(doc, "outage", doc->value.data);
        lines++;
    }
}

void job_info_write_data(struct document *doc, const struct job *job)
{
    document_write_data(doc, "step", job->label);
    document_write_data(doc, "status", job_status_name(job_status_of(job)));
    write_outages(doc, job);
    if (doc->purpose != LML_ANSWER)
        document_write_fields(doc, KIND_JOB, job);
    else if (!is_clickable(job))
        return;
    else if (doc->is_brief && !view_is_callers(doc->view, job))
        write_brief_data(doc, job);
    else
        write_details(doc, job);
}
