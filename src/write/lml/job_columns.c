/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/job_columns.h"

#include "analyse/network/job_locality.h"
#include "util/text.h"
#include "util/xalloc.h"
#include "write/lml/job_status.h"
#include "write/lml/value.h"

/* PTP copies each cell into its record of a job that it has submitted, under the name of the
 * column. These names mean something else there. */
#define RESERVED_NAMES                                                                             \
    "state stateDetail removed stdoutRemotePath stderrRemotePath controlId monitorId systemType "  \
    "interactive oid queueName"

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
    SHOWN = 1 << 2,   /* until the user hides it */
    NEEDED = 1 << 3,  /* PTP reads its cells even then */
    NUMERIC = 1 << 4, /* of a derived one */
};

/* Any other field of a job can be asked for by its key. */
static const struct known_column {
    const char *key, *width;
    unsigned flags;
    const char *(*derive)(struct document *doc, const struct job *job);
    const char *field; /* if that has another key */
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
    { "detailedstatus", .field = "state" }, /* the Perl server's layouts may have it */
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

/* Cells take most of an answer, so it has only those that make a difference on the screen. */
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

/* PTP builds its headings once, so the user's columns stay as they are and ours go behind. */
struct job_columns job_columns_choose(const struct document *doc, enum view_table table)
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

const char *job_column_cell(struct document *doc, const struct job_column *column,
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
