/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "tree --jobs": how scattered each running job is, and when it ends. */
#include "write/text/tree/tree.h"

#include "util/text.h"
#include "util/timestamp.h"
#include "write/text/table/columns.h"
#include "write/text/table/json.h"

/* The conditions of columns. */
enum {
    WITH_ENDS = 1 << 0
};

struct job_row {
    const struct job *job;
    const struct job_locality *locality;
};

static struct cell label_cell(const void *data)
{
    const struct job_row *row = data;

    return cell_text(row->job->label);
}

static struct cell user_cell(const void *data)
{
    const struct job_row *row = data;

    return cell_text(row->job->owner);
}

static struct cell name_cell(const void *data)
{
    const struct job_row *row = data;

    return cell_text(row->job->name);
}

static struct cell nodelist_cell(const void *data)
{
    const struct job_row *row = data;

    return cell_text(row->job->nodelist);
}

static struct cell nodes_cell(const void *data)
{
    const struct job_row *row = data;

    return cell_number(row->locality->nodes);
}

static struct cell leaves_cell(const void *data)
{
    const struct job_row *row = data;
    struct cell cell = cell_number(row->locality->leaves);

    if (row->locality->leaves > row->locality->fewest)
        cell.colour = "brown";
    return cell;
}

static struct cell fewest_cell(const void *data)
{
    const struct job_row *row = data;

    return cell_number(row->locality->fewest);
}

static struct cell common_cell(const void *data)
{
    const struct job_row *row = data;

    return cell_text(row->locality->common);
}

static struct cell end_cell(const void *data)
{
    const struct job_row *row = data;

    return cell_json(jsonout_moment(job_end_at_limit(row->job)));
}

static const struct column job_columns[] = {
    { "JOB", "job", COLUMN_TEXT, .value = label_cell },
    { "USER", "user", COLUMN_TEXT, .value = user_cell },
    { .key = "name", .value = name_cell },
    { .key = "nodelist", .value = nodelist_cell }, /* the text has the node list last */
    { "NODES", "node_count", COLUMN_NUMBER, .value = nodes_cell },
    { "LEAVES", "leaves", COLUMN_NUMBER, .value = leaves_cell, .block_heading = "BLOCKS" },
    { "FEWEST", "fewest_leaves", COLUMN_NUMBER, .value = fewest_cell },
    { "COMMON", "common_switch", COLUMN_TEXT, .value = common_cell },
    { "END", "end", COLUMN_TEXT, .value = end_cell, .when = WITH_ENDS },
    { "NODELIST", NULL, COLUMN_LONG, .value = nodelist_cell },
};

static struct job_row job_row(const struct snapshot *snap, const struct job_locality *locality)
{
    return (struct job_row){ &snap->jobs.v[locality->job], locality };
}

static void write_last_end(FILE *stream, const struct job_ends *ends)
{
    struct strbuf time = { 0 };

    if (moment_is_known(ends->last)) {
        timestamp_format(&time, ends->last.local);
        fprintf(stream, "\n%s by %s, at their time limits.\n",
                job_ends_are_all_known(ends) ? "All have ended" : "The jobs with an end have ended",
                time.data);
    }
    if (ends->endless_count > 0)
        fprintf(stream, "No end is known for %d job%s: suspended, or without a limit.\n",
                ends->endless_count, text_plural(ends->endless_count));
    if (ends->has_hidden_jobs)
        fputs("Jobs that are hidden from you are there too.\n", stream);
    strbuf_release(&time);
}

void tree_write_jobs_text(FILE *stream, const struct jobs_report *report)
{
    struct columns columns =
        COLUMNS_OF(job_columns, (report->ends ? WITH_ENDS : 0) |
                                    columns_blocks_condition(&report->snap->network));
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < report->localities->list.n; i++) {
        struct job_row row = job_row(report->snap, &report->localities->list.v[i]);

        columns_add_row(&columns, table, NULL, &row);
    }
    table_finish(table);
    if (report->ends)
        write_last_end(stream, report->ends);
}

void tree_write_jobs_json(FILE *stream, const struct jobs_report *report)
{
    const struct job_ends *ends = report->ends;
    struct columns columns = COLUMNS_OF(job_columns, ends ? WITH_ENDS : 0);
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_open_array(&out, "jobs");
    for (int i = 0; i < report->localities->list.n; i++) {
        struct job_row row = job_row(report->snap, &report->localities->list.v[i]);

        jsonout_put(&out, NULL, columns_json(&columns, &row));
    }
    jsonout_close_array(&out);
    if (ends) {
        struct moment last = job_ends_are_all_known(ends) ? ends->last : MOMENT_UNKNOWN;

        jsonout_put(&out, "all_ended_by", jsonout_moment(last));
    }
    jsonout_end(&out);
}
