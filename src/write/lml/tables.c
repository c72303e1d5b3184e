/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The two job tables and their layouts. PTP sorts and filters by itself, so every job is sent. A
 * column's id is its position in the layout, counted from 1. */
#include "write/lml/document.h"

#include <math.h>
#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

/* --- The columns */

/* PTP copies each cell into its record of a job that it has submitted, under the name of the
 * column. These names mean something else in that record. */
#define RESERVED_NAMES                                                                             \
    "state stateDetail removed stdoutRemotePath stderrRemotePath controlId monitorId systemType "  \
    "interactive oid queueName"

/* A column in use. */
struct job_column {
    struct view_column view; /* what the user has made of the column */
    struct job_value value;
    bool is_in_table; /* else the column is only in the layout */
    bool has_cells;
};

struct job_columns VEC_OF(struct job_column);

enum column_flag {
    /* The tables that show the column until the user hides it. */
    SHOWN_IN_ACTIVE = 1 << TABLE_ACTIVE,
    SHOWN_IN_INACTIVE = 1 << TABLE_INACTIVE,
    SHOWN = SHOWN_IN_ACTIVE | SHOWN_IN_INACTIVE,

    NEEDED = 1 << 2,        /* PTP reads the cells even of a hidden column */
    INACTIVE_ONLY = 1 << 3, /* of the two tables */
    ANSWER_ONLY = 1 << 4    /* in a snapshot, the cells would change without their job */
};

/* The columns that are offered; any other field of a job can be asked for by its key. PTP moves a
 * row between the tables by the ids of its cells, so a column has the same id in both. The widths
 * that a table shows leave a twentieth for PTP's own first column. */
static const struct known_column {
    const char *key, *width;
    unsigned flags;
} known_columns[] = {
    { "step", "0.1", SHOWN | NEEDED },
    { "owner", "0.09", SHOWN | NEEDED },
    { "queue", "0.08", SHOWN | NEEDED },
    { "wall", "0.08", SHOWN },
    { "queuedate", "0.185", SHOWN_IN_ACTIVE },
    { "dispatchdate", "0.185", SHOWN_IN_ACTIVE },
    { "totalcores", "0.105", SHOWN },
    { "status", "0.11", SHOWN | NEEDED },
    { "name", "0.15", 0 },
    { "account", "0.1", 0 },
    { "qos", "0.1", 0 },
    { "slurmstate", "0.1", 0 },
    { "reason", "0.195", SHOWN_IN_INACTIVE },
    { "nodes", "0.08", 0 },
    { "nodelist", "0.2", 0 },
    { "totalgpus", "0.1", 0 },
    { "switches", "0.1", 0 },
    { "runtime", "0.08", ANSWER_ONLY },
    { "dependency", "0.15", 0 },
    { COLUMN_WHY, "0.4", INACTIVE_ONLY | ANSWER_ONLY },
    { "expecteddate", "0.185", INACTIVE_ONLY | SHOWN_IN_INACTIVE },
};

static struct known_column look_up(const char *key)
{
    for (int i = 0; i < ARRAY_LEN(known_columns); i++) {
        if (text_equal(known_columns[i].key, key))
            return known_columns[i];
    }
    return (struct known_column){ .key = key };
}

static bool is_offered(const struct document *doc, enum view_table table, unsigned flags)
{
    if (flags & INACTIVE_ONLY && table != TABLE_INACTIVE)
        return false;
    return !(flags & ANSWER_ONLY) || doc->purpose == LML_ANSWER;
}

/* --- The inactive table up to release 1.1.0 had the columns of the active one. Eclipse sends that
 * layout back for ever, so the layout is replaced unless the user has changed it. */

#define WIDTH_TOLERANCE 0.01 /* PTP rounds the widths to pixels when it saves them */

static double width_of(const char *width)
{
    return strtod(text_or(width, "0"), NULL);
}

static bool is_sorted_or_filtered(const struct view_column *column)
{
    const struct view_filter *filter = column->filters.v;
    bool only_splits_tables = column->filters.n == 1 && text_equal(column->key, "status") &&
                              text_equal(filter->relation, "!=") &&
                              text_equal(filter->value, job_status_name(STATUS_RUNNING));

    return column->sorted || (column->filters.n > 0 && !only_splits_tables);
}

/* PTP scales all widths when it saves them. */
static bool is_old_default(const struct view_columns *asked)
{
    double scale;

    if (!view_find_column(asked, "reason") || view_find_column(asked, "expecteddate"))
        return false;
    scale = width_of(asked->v[0].width) / width_of(known_columns[0].width);
    for (int i = 0; i < ARRAY_LEN(known_columns) && i < asked->n; i++) {
        const struct view_column *column = &asked->v[i];
        const struct known_column *known = &known_columns[i];
        bool was_shown = known->flags & SHOWN_IN_ACTIVE;
        double change = width_of(column->width) - scale * width_of(known->width);

        if (column->active != was_shown || is_sorted_or_filtered(column))
            return false;
        if (was_shown && (!text_equal(column->key, known->key) || fabs(change) > WIDTH_TOLERANCE))
            return false;
    }
    return true;
}

/* --- The columns of one table */

/* Cells take most of an answer, so an answer has only the cells that make a difference on the
 * screen. A monitor whose layout we have replaced shows the old columns until it is restarted. */
static struct job_column make_column(const struct document *doc, enum view_table table,
                                     struct view_column view)
{
    unsigned flags = look_up(view.key).flags;
    bool may_be_shown =
        view.active || (table == TABLE_INACTIVE && (flags & SHOWN) == SHOWN_IN_ACTIVE);
    bool is_used = may_be_shown || view.sorted || view.filters.n > 0 || flags & NEEDED;
    struct job_column column = { .view = view, .value = job_value_find(view.key) };

    column.is_in_table = !text_in_list(RESERVED_NAMES, ' ', view.key);
    column.has_cells = column.is_in_table && (is_used || doc->purpose != LML_ANSWER);
    return column;
}

static void apply_default(struct view_column *column, enum view_table table)
{
    struct known_column known = look_up(column->key);

    column->active = known.flags & (1U << table);
    column->width = known.width;
}

/* The columns from left to right. The caller frees the vector. PTP builds its headings once, so the
 * user's columns stay where they are and ours go behind. */
static struct job_columns choose_columns(const struct document *doc, enum view_table table)
{
    const struct view_columns *asked = &doc->view->tables[table];
    bool is_default = asked->n == 0 || (table == TABLE_INACTIVE && is_old_default(asked));
    struct job_columns columns = { 0 };

    for (int i = 0; i < asked->n; i++) {
        struct view_column view = asked->v[i];
        /* A monitor whose layout we have replaced saves the width that the column has had. */
        bool has_lost_width =
            view.active && text_equal(view.key, "reason") && text_equal(view.width, "0.0");

        if (is_default)
            apply_default(&view, table);
        else if (has_lost_width)
            view.width = look_up(view.key).width;
        vec_push(&columns, make_column(doc, table, view));
    }
    for (int i = 0; i < ARRAY_LEN(known_columns); i++) {
        const struct known_column *known = &known_columns[i];
        struct view_column view = { .key = known->key, .width = known->width };

        if (is_default)
            apply_default(&view, table);
        if (is_offered(doc, table, known->flags) && !view_find_column(asked, known->key))
            vec_push(&columns, make_column(doc, table, view));
    }
    return columns;
}

/* --- <table> */

#define UNKNOWN_CELL "?"

static const char *sort_of(const struct job_value *value)
{
    if (value->field && value->field->type == FIELD_TIME)
        return "date";
    return value->is_number ? "numeric" : "alpha";
}

static void write_column(struct xmlout *out, const struct job_column *column, int id)
{
    xmlout_start(out, "column");
    xmlout_number(out, "id", id);
    xmlout_text(out, "name", column->view.key);
    xmlout_text(out, "sort", sort_of(&column->value));
    xmlout_end(out, "column");
}

/* PTP shows a missing cell as unknown, and puts a cell without an id into the next column. */
static void write_row(struct document *doc, const struct job_columns *columns,
                      const struct job *job)
{
    int last_id = 0;

    xmlout_start(doc->out, "row");
    xmlout_text(doc->out, "oid", job_info_oid(doc, job));
    for (int id = 1; id <= columns->n; id++) {
        const struct job_column *column = &columns->v[id - 1];
        const char *value = column->has_cells ? job_value_format(doc, &column->value, job) : NULL;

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
