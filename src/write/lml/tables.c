/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/tables.h"

#include <stdlib.h>

#include "analyse/network/job_locality.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/lml/job_status.h"
#include "write/lml/value.h"

#define UNKNOWN_CELL "?"

/* A column in use: what the user has made of it, and where its cells come from. */
struct column {
    struct view_column view;
    const struct field *field; /* NULL for a derived one, and for a key that we do not know */
    const char *(*derive)(struct document *doc, const struct job *job);
    const char *sort;
};

struct columns VEC_OF(struct column);

static const char *number_cell(struct document *doc, int64_t number)
{
    strbuf_truncate(&doc->value, 0);
    strbuf_number(&doc->value, (uint64_t)number, 0);
    return number < 0 || number > INT32_MAX ? NULL : doc->value.data; /* PTP has only ints */
}

static const char *step_cell(struct document *doc, const struct job *job)
{
    (void)doc;
    return job->label;
}

static const char *status_cell(struct document *doc, const struct job *job)
{
    (void)doc;
    return job_status_name(job_status_of(job));
}

static const char *runtime_cell(struct document *doc, const struct job *job)
{
    return number_cell(doc, snapshot_run_time_s(doc->snap, job));
}

static const char *switches_cell(struct document *doc, const struct job *job)
{
    int count = job_locality_leaf_count(doc->snap, job);

    return number_cell(doc, count ? count : NONE);
}

/* What is offered. Any other field of a job can be asked for by its key. */
static const struct {
    const char *key, *width;
    bool shown;
} offered[] = {
    { "step", "0.1", true },         { "owner", "0.09", true },
    { "queue", "0.08", true },       { "wall", "0.08", true },
    { "queuedate", "0.185", true },  { "dispatchdate", "0.185", true },
    { "totalcores", "0.105", true }, { "status", "0.11", true },
    { "name", "0.15", false },       { "account", "0.1", false },
    { "qos", "0.1", false },         { "state", "0.1", false },
    { "reason", "0.15", false },     { "nodes", "0.08", false },
    { "nodelist", "0.2", false },    { "totalgpus", "0.1", false },
    { "switches", "0.1", false },
};

static struct column resolve(struct view_column view)
{
    static const struct {
        const char *key, *sort;
        const char *(*derive)(struct document *doc, const struct job *job);
    } derived[] = { { "step", "alpha", step_cell },
                    { "status", "alpha", status_cell },
                    { "runtime", "numeric", runtime_cell },
                    { "switches", "numeric", switches_cell } };
    const struct field *field =
        field_find(KIND_JOB, text_equal(view.key, "detailedstatus") ? "state" : view.key);

    for (int i = 0; i < ARRAY_LEN(derived); i++) {
        if (text_equal(view.key, derived[i].key))
            return (struct column){ view, NULL, derived[i].derive, derived[i].sort };
    }
    return (struct column){ view, field, NULL,
                            !field || !field_is_number(field) ? "alpha"
                            : field->type == FIELD_TIME       ? "date"
                                                              : "numeric" };
}

/* PTP builds its headings once, so the user's columns stay as they are and ours go behind. */
static struct columns choose_columns(const struct view_columns *asked)
{
    struct columns columns = { 0 };

    for (int i = 0; i < asked->n; i++)
        vec_push(&columns, resolve(asked->v[i]));
    for (int i = 0; i < ARRAY_LEN(offered); i++) {
        bool present = false;

        for (int a = 0; a < asked->n; a++)
            present = present || text_equal(asked->v[a].key, offered[i].key);
        if (!present)
            vec_push(&columns,
                     resolve((struct view_column){ .key = offered[i].key,
                                                   .width = offered[i].width,
                                                   .active = offered[i].shown && !asked->n }));
    }
    return columns;
}

static const char *cell_of(struct document *doc, const struct column *column, const struct job *job)
{
    if (column->derive)
        return column->derive(doc, job);
    if (column->field &&
        (column->field->type == FIELD_NUMBER || column->field->type == FIELD_AMOUNT))
        return number_cell(doc, field_number(column->field, job));
    return column->field ? lml_format_value(doc->snap, column->field, job, &doc->value) : NULL;
}

static void write_row(struct document *doc, const struct columns *columns, const struct job *job)
{
    xmlout_start(doc->out, "row");
    xmlout_text(doc->out, "oid", document_oid(doc, record_types[KIND_JOB].oid_prefix, job->id));
    for (int i = 0; i < columns->n; i++) {
        xmlout_start(doc->out, "cell");
        xmlout_text(doc->out, "value", text_or(cell_of(doc, &columns->v[i], job), UNKNOWN_CELL));
        xmlout_end(doc->out, "cell");
    }
    xmlout_end(doc->out, "row");
}

void tables_write(struct document *doc)
{
    for (enum view_table table = 0; table < TABLE_COUNT; table++) {
        struct columns columns = choose_columns(&doc->view->tables[table]);

        xmlout_start(doc->out, "table");
        xmlout_text(doc->out, "id", view_table_id(table));
        xmlout_text(doc->out, "title", table == TABLE_ACTIVE ? "Active jobs" : "Inactive jobs");
        xmlout_text(doc->out, "contenttype", "jobs");
        for (int i = 0; i < columns.n; i++) {
            xmlout_start(doc->out, "column");
            xmlout_number(doc->out, "id", i + 1);
            xmlout_text(doc->out, "name", columns.v[i].view.key);
            xmlout_text(doc->out, "sort", columns.v[i].sort);
            xmlout_end(doc->out, "column");
        }
        for (int i = 0; i < doc->snap->jobs.n; i++) {
            if ((job_status_of(&doc->snap->jobs.v[i]) == STATUS_RUNNING) == (table == TABLE_ACTIVE))
                write_row(doc, &columns, &doc->snap->jobs.v[i]);
        }
        xmlout_end(doc->out, "table");
        free(columns.v);
    }
}

static void write_column_layout(struct xmlout *out, const struct view_column *column, int place)
{
    xmlout_start(out, "column");
    xmlout_number(out, "cid", place + 1);
    xmlout_number(out, "pos", place);
    xmlout_text(out, "width", text_or(column->width, "0.1"));
    if (column->sorted)
        xmlout_text(out, "sorted", column->sorted);
    xmlout_text(out, "active", column->active ? "true" : "false");
    xmlout_text(out, "key", column->key);
    if (column->filters.n) {
        xmlout_start(out, "pattern");
        for (int i = 0; i < column->filters.n; i++) {
            xmlout_start(out, "select");
            xmlout_text(out, "rel", column->filters.v[i].relation);
            xmlout_text(out, "value", column->filters.v[i].value);
            xmlout_end(out, "select");
        }
        xmlout_end(out, "pattern");
    }
    xmlout_end(out, "column");
}

void tables_write_layouts(struct document *doc)
{
    for (enum view_table table = 0; table < TABLE_COUNT; table++) {
        struct columns columns = choose_columns(&doc->view->tables[table]);

        xmlout_start(doc->out, "tablelayout");
        xmlout_text(doc->out, "id", table == TABLE_ACTIVE ? "tl_Run" : "tl_WAIT");
        xmlout_text(doc->out, "gid", view_table_id(table));
        xmlout_text(doc->out, "contenthint", "jobs");
        for (int i = 0; i < columns.n; i++)
            write_column_layout(doc->out, &columns.v[i].view, i);
        xmlout_end(doc->out, "tablelayout");
        free(columns.v);
    }
}
