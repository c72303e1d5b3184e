/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/tree_jobs.h"

#include "write/text/columns.h"
#include "write/text/json.h"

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

static const struct column job_columns[] = {
    { "JOB", "job", COLUMN_TEXT, .value = label_cell },
    { "USER", "user", COLUMN_TEXT, .value = user_cell },
    { .key = "name", .value = name_cell },
    { .key = "nodelist", .value = nodelist_cell }, /* the text has it last */
    { "NODES", "node_count", COLUMN_NUMBER, .value = nodes_cell },
    { "LEAVES", "leaves", COLUMN_NUMBER, .value = leaves_cell },
    { "FEWEST", "fewest_leaves", COLUMN_NUMBER, .value = fewest_cell },
    { "COMMON", "common_switch", COLUMN_TEXT, .value = common_cell },
    { "NODELIST", NULL, COLUMN_LONG, .value = nodelist_cell },
};

static struct job_row job_row(const struct snapshot *snap, const struct job_locality *locality)
{
    return (struct job_row){ &snap->jobs.v[locality->job], locality };
}

void tree_write_jobs_text(FILE *stream, const struct snapshot *snap,
                          const struct job_localities *localities)
{
    struct columns columns = COLUMNS_OF(job_columns, 0);
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < localities->list.n; i++) {
        struct job_row row = job_row(snap, &localities->list.v[i]);

        columns_add_row(&columns, table, NULL, &row);
    }
    table_finish(table);
}

void tree_write_jobs_json(FILE *stream, const struct snapshot *snap,
                          const struct job_localities *localities)
{
    struct columns columns = COLUMNS_OF(job_columns, 0);
    json_t *jobs = json_array();

    for (int i = 0; i < localities->list.n; i++) {
        struct job_row row = job_row(snap, &localities->list.v[i]);

        json_array_append_new(jobs, columns_json(&columns, &row));
    }
    jsonout_document(stream, json_pack("{so}", "jobs", jobs));
}
