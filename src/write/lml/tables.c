/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A column's id is its place in the layout, counted from 1. */
#include "write/lml/tables.h"

#include <stdlib.h>

#include "util/text.h"
#include "write/lml/job_columns.h"
#include "write/lml/job_status.h"

#define UNKNOWN_CELL "?"

static void write_column(struct xmlout *out, const struct job_column *column, int id)
{
    xmlout_start(out, "column");
    xmlout_number(out, "id", id);
    xmlout_text(out, "name", column->view.key);
    xmlout_text(out, "sort", column->sort);
    xmlout_end(out, "column");
}

/* PTP shows a missing cell as unknown, and takes one without an id for that of the next column. */
static void write_row(struct document *doc, const struct job_columns *columns,
                      const struct job *job)
{
    int last_id = 0;

    xmlout_start(doc->out, "row");
    xmlout_text(doc->out, "oid", document_record_oid(doc, KIND_JOB, job));
    for (int id = 1; id <= columns->n; id++) {
        const struct job_column *column = &columns->v[id - 1];
        const char *value = column->has_cells ? job_column_cell(doc, column, job) : NULL;

        if (!value && doc->purpose == LML_ANSWER)
            continue;
        xmlout_start(doc->out, "cell");
        if (id != last_id + 1)
            xmlout_number(doc->out, "cid", id);
        xmlout_text(doc->out, "value", text_or(value, UNKNOWN_CELL));
        xmlout_end(doc->out, "cell");
        last_id = id;
    }
    xmlout_end(doc->out, "row");
}

static void write_rows(struct document *doc, const struct job_columns *columns,
                       enum job_status status)
{
    for (int i = 0; i < doc->snap->jobs.n; i++) {
        if (job_status_of(&doc->snap->jobs.v[i]) == status)
            write_row(doc, columns, &doc->snap->jobs.v[i]);
    }
}

static void write_table(struct document *doc, enum view_table table)
{
    struct job_columns columns = job_columns_choose(doc, table);

    xmlout_start(doc->out, "table");
    xmlout_text(doc->out, "id", view_table_id(table));
    xmlout_text(doc->out, "title", table == TABLE_ACTIVE ? "Active jobs" : "Inactive jobs");
    xmlout_text(doc->out, "contenttype", "jobs");
    for (int i = 0; i < columns.n; i++) {
        if (columns.v[i].is_in_table)
            write_column(doc->out, &columns.v[i], i + 1);
    }
    if (table == TABLE_ACTIVE) {
        write_rows(doc, &columns, STATUS_RUNNING);
    } else {
        /* Behind the row of a finished job that the user has removed, PTP copies each row into the
         * record of the wrong job. */
        write_rows(doc, &columns, STATUS_SUBMITTED);
        write_rows(doc, &columns, STATUS_COMPLETED);
    }
    xmlout_end(doc->out, "table");
    free(columns.v);
}

void tables_write(struct document *doc)
{
    for (enum view_table table = 0; table < TABLE_COUNT; table++)
        write_table(doc, table);
}

static void write_pattern(struct xmlout *out, const struct view_filter *filters, int count)
{
    xmlout_start(out, "pattern");
    for (int i = 0; i < count; i++) {
        xmlout_start(out, "select");
        xmlout_text(out, "rel", filters[i].relation);
        xmlout_text(out, "value", filters[i].value);
        xmlout_end(out, "select");
    }
    xmlout_end(out, "pattern");
}

/* PTP's Perl server may get this layout next, and splits the tables by nothing else. */
static void write_status_pattern(struct xmlout *out, enum view_table table)
{
    struct view_filter filter = { .relation = table == TABLE_ACTIVE ? "=" : "!=",
                                  .value = job_status_name(STATUS_RUNNING) };

    write_pattern(out, &filter, 1);
}

static void write_column_layout(struct xmlout *out, enum view_table table,
                                const struct view_column *column, int place)
{
    xmlout_start(out, "column");
    xmlout_number(out, "cid", place + 1);
    xmlout_number(out, "pos", place);
    xmlout_text(out, "width", text_or(column->width, "0.1"));
    if (column->sorted)
        xmlout_text(out, "sorted", column->sorted);
    xmlout_text(out, "active", column->active ? "true" : "false");
    xmlout_text(out, "key", column->key);
    if (column->filters.n > 0)
        write_pattern(out, column->filters.v, column->filters.n);
    else if (text_equal(column->key, "status"))
        write_status_pattern(out, table);
    xmlout_end(out, "column");
}

void tables_write_layouts(struct document *doc)
{
    for (enum view_table table = 0; table < TABLE_COUNT; table++) {
        struct job_columns columns = job_columns_choose(doc, table);

        xmlout_start(doc->out, "tablelayout");
        xmlout_text(doc->out, "id", table == TABLE_ACTIVE ? "tl_Run" : "tl_WAIT");
        xmlout_text(doc->out, "gid", view_table_id(table));
        xmlout_text(doc->out, "contenthint", "jobs");
        for (int i = 0; i < columns.n; i++)
            write_column_layout(doc->out, table, &columns.v[i].view, i);
        xmlout_end(doc->out, "tablelayout");
        free(columns.v);
    }
}
