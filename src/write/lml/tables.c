/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The two job tables and their layouts. PTP sorts and filters by itself, so every job is sent. A
 * column's id is its position in the layout, counted from 1. */
#include "write/lml/document.h"

#include <stdlib.h>

#include "analyse/network/job_locality.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/lml/value.h"

/* --- The columns and their cells */

/* PTP copies each cell into its record of a job that it has submitted, under the name of the
 * column. These names mean something else in that record. */
#define RESERVED_NAMES                                                                             \
    "state stateDetail removed stdoutRemotePath stderrRemotePath controlId monitorId systemType "  \
    "interactive oid queueName"

/* A column in use. */
struct job_column {
    struct view_column view; /* what the user has made of the column */
    const char *sort;        /* "alpha", "numeric" or "date" */
    bool is_in_table;        /* else the column is only in the layout */
    bool has_cells;

    /* Where the cells come from; both are NULL for a key that we do not know. */
    const struct field *field;
    const char *(*derive)(struct document *doc, const struct job *job);
};

struct job_columns VEC_OF(struct job_column);

static const char *number_cell(struct document *doc, int64_t number)
{
    if (number < 0 || number > INT32_MAX) /* PTP has only ints */
        return NULL;
    strbuf_truncate(&doc->value, 0);
    strbuf_number(&doc->value, (uint64_t)number, 0);
    return doc->value.data;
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

    return count > 0 ? number_cell(doc, count) : NULL;
}

enum column_flag {
    IN_ANSWERS = 1 << 0,
    IN_SNAPSHOTS = 1 << 1,
    OFFERED = IN_ANSWERS | IN_SNAPSHOTS,
    SHOWN = 1 << 2,   /* until the user hides the column */
    NEEDED = 1 << 3,  /* PTP reads the cells even of a hidden column */
    NUMERIC = 1 << 4, /* for a derived column */
};

/* Any other field of a job can be asked for by its key. */
static const struct known_column {
    const char *key, *width;
    unsigned flags;
    const char *(*derive)(struct document *doc, const struct job *job);
    const char *field; /* the field's key, if it is not the column's */
} known_columns[] = {
    { "step", "0.1", .flags = OFFERED | SHOWN | NEEDED, .derive = step_cell },
    { "owner", "0.09", .flags = OFFERED | SHOWN | NEEDED },
    { "queue", "0.08", .flags = OFFERED | SHOWN | NEEDED },
    { "wall", "0.08", .flags = OFFERED | SHOWN },
    { "queuedate", "0.185", .flags = OFFERED | SHOWN },
    { "dispatchdate", "0.185", .flags = OFFERED | SHOWN },
    { "totalcores", "0.105", .flags = OFFERED | SHOWN },
    { "status", "0.11", .flags = OFFERED | SHOWN | NEEDED, .derive = status_cell },
    { "name", "0.15", .flags = OFFERED },
    { "account", "0.1", .flags = OFFERED },
    { "qos", "0.1", .flags = OFFERED },
    { "state", "0.1", .flags = IN_SNAPSHOTS },
    { "slurmstate", "0.1", .flags = IN_ANSWERS, .field = "state" },
    { "reason", "0.15", .flags = OFFERED },
    { "nodes", "0.08", .flags = OFFERED },
    { "nodelist", "0.2", .flags = OFFERED },
    { "totalgpus", "0.1", .flags = OFFERED },
    { "switches", "0.1", .flags = OFFERED | NUMERIC, .derive = switches_cell },
    { "runtime", "0.08", .flags = IN_ANSWERS | NUMERIC, .derive = runtime_cell },
    { "dependency", "0.15", .flags = IN_ANSWERS },
    { "detailedstatus", .field = "state" }, /* in some layouts of the Perl server */
};

static struct known_column look_up(const char *key)
{
    for (int i = 0; i < ARRAY_LEN(known_columns); i++) {
        if (text_equal(known_columns[i].key, key))
            return known_columns[i];
    }
    return (struct known_column){ .key = key };
}

static const char *sort_of(const struct known_column *known, const struct field *field)
{
    if (field && field->type == FIELD_TIME)
        return "date";
    if (known->flags & NUMERIC || (field && field_is_number(field)))
        return "numeric";
    return "alpha";
}

/* Cells take most of an answer, so an answer has only the cells that make a difference on the
 * screen. */
static struct job_column make_column(const struct document *doc, struct view_column view)
{
    struct known_column known = look_up(view.key);
    struct job_column column = { .view = view, .derive = known.derive };
    bool is_used = view.active || view.sorted || view.filters.n > 0 || known.flags & NEEDED;

    if (!known.derive)
        column.field = field_find(KIND_JOB, text_or(known.field, known.key));
    column.sort = sort_of(&known, column.field);
    column.is_in_table = doc->purpose != LML_ANSWER || !text_in_list(RESERVED_NAMES, ' ', view.key);
    column.has_cells = doc->purpose != LML_ANSWER || (column.is_in_table && is_used);
    return column;
}

/* The columns from left to right. The caller frees the vector. PTP builds its headings once, so the
 * user's columns stay as they are and ours go behind. */
static struct job_columns choose_columns(const struct document *doc, enum view_table table)
{
    const struct view_columns *asked = &doc->view->tables[table];
    unsigned offered_here = doc->purpose == LML_ANSWER ? IN_ANSWERS : IN_SNAPSHOTS;
    struct job_columns columns = { 0 };

    for (int i = 0; i < asked->n; i++)
        vec_push(&columns, make_column(doc, asked->v[i]));
    for (int i = 0; i < ARRAY_LEN(known_columns); i++) {
        const struct known_column *known = &known_columns[i];
        struct view_column view = { .key = known->key, .width = known->width };

        view.active = known->flags & SHOWN && asked->n == 0;
        if (known->flags & offered_here && !view_has_column(asked, known->key))
            vec_push(&columns, make_column(doc, view));
    }
    return columns;
}

/* The cell's text, on loan until the document's scratch space is next used; NULL if the value is
 * unknown. */
static const char *cell_of(struct document *doc, const struct job_column *column,
                           const struct job *job)
{
    const struct field *field = column->field;

    if (column->derive)
        return column->derive(doc, job);
    if (!field)
        return NULL;
    if (field->type == FIELD_NUMBER || field->type == FIELD_AMOUNT)
        return number_cell(doc, field_number(field, job));
    return lml_format_value(doc->snap, field, job, &doc->value);
}

/* --- <table> */

#define UNKNOWN_CELL "?"

static void write_column(struct xmlout *out, const struct job_column *column, int id)
{
    xmlout_start(out, "column");
    xmlout_number(out, "id", id);
    xmlout_text(out, "name", column->view.key);
    xmlout_text(out, "sort", column->sort);
    xmlout_end(out, "column");
}

/* PTP shows a missing cell as unknown, and puts a cell without an id into the next column. */
static void write_row(struct document *doc, const struct job_columns *columns,
                      const struct job *job)
{
    int last_id = 0;

    xmlout_start(doc->out, "row");
    xmlout_text(doc->out, "oid", document_record_oid(doc, KIND_JOB, job));
    for (int id = 1; id <= columns->n; id++) {
        const struct job_column *column = &columns->v[id - 1];
        const char *value = column->has_cells ? cell_of(doc, column, job) : NULL;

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
    struct job_columns columns = choose_columns(doc, table);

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
        /* Finished jobs go last. Behind the row of a finished job that the user has removed, PTP
         * copies each row into the record of the wrong job. */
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

/* --- <tablelayout> */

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

/* PTP's Perl server may get this layout next, and needs this pattern to split the jobs between the
 * tables. */
static void write_status_pattern(struct xmlout *out, enum view_table table)
{
    struct view_filter filter = { .relation = table == TABLE_ACTIVE ? "=" : "!=",
                                  .value = job_status_name(STATUS_RUNNING) };

    write_pattern(out, &filter, 1);
}

static void write_column_layout(struct xmlout *out, enum view_table table,
                                const struct view_column *column, int position)
{
    xmlout_start(out, "column");
    xmlout_number(out, "cid", position + 1);
    xmlout_number(out, "pos", position);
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
        struct job_columns columns = choose_columns(doc, table);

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
