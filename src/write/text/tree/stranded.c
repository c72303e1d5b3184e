/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "tree --gpus --long": each node with stranded GPUs, and below it the jobs that took what has run
 * out. */
#include "analyse/usage/stranded.h"

#include <stdlib.h>

#include "write/text/tree/nodes.h"

/* A node, or one of its jobs. */
struct stranded_row {
    const struct usage *usage;
    const struct stranded_node *stranded;
    const struct holder *holder; /* NULL in the node's own row */
};

/* The conditions of columns, for JSON. The text has the same columns in both kinds of row. */
enum {
    OF_NODE = 1 << 0,
    OF_JOB = 1 << 1
};

static const struct job *job_of(const struct stranded_row *row)
{
    return row->holder ? row->holder->job : NULL;
}

static struct cell node_cell(const void *data)
{
    const struct stranded_row *row = data;

    return cell_text(row->stranded->node->name);
}

static struct cell job_cell(const void *data)
{
    return cell_text(job_of(data) ? job_of(data)->label : NULL);
}

static struct cell name_cell(const void *data)
{
    const struct stranded_row *row = data;

    if (!row->holder)
        return node_cell(row);
    return job_of(row) ? job_cell(row) : cell_text("hidden");
}

static struct cell user_cell(const void *data)
{
    const struct stranded_row *row = data;

    if (!row->holder)
        return cell_text("");
    return cell_text(job_of(row) ? job_of(row)->owner : NULL);
}

static struct cell account_cell(const void *data)
{
    const struct stranded_row *row = data;

    if (!row->holder)
        return cell_text("");
    return cell_text(job_of(row) ? job_of(row)->account : NULL);
}

static struct cell stranded_cell(const void *data)
{
    const struct stranded_row *row = data;

    return row->holder ? cell_text("") : cell_number(row->usage->amounts[RESOURCE_GPU].stranded);
}

static struct cell exhausted_cell(const void *data)
{
    const struct stranded_row *row = data;
    unsigned kinds = row->holder ? 0 : row->stranded->exhausted;
    json_t *names = json_array();

    if (kinds & KIND_BIT(RESOURCE_CPU))
        json_array_append_new(names, json_string("cpus"));
    if (kinds & KIND_BIT(RESOURCE_MEMORY))
        json_array_append_new(names, json_string("memory"));
    return cell_json(names);
}

static struct cell held_cell(const void *data, enum resource_kind kind)
{
    const struct stranded_row *row = data;
    int64_t count = resources_count(row->holder->held, kind);

    if (count == NONE && job_of(row))
        return cell_text(NULL);
    return cell_number(MAX(count, 0));
}

static struct cell amount_cell(const void *data, enum resource_kind kind)
{
    const struct stranded_row *row = data;

    if (!row->holder)
        return tree_used_of_total_cell(&row->usage->amounts[kind], kind);
    if (kind == RESOURCE_MEMORY)
        return tree_memory_cell(resources_count(row->holder->held, kind));
    return held_cell(row, kind);
}

static const struct column stranded_columns[] = {
    { "NODE/JOB", NULL, COLUMN_TREE, .value = name_cell },
    { .key = "node", .value = node_cell, .when = OF_NODE },
    { "STRANDED", "stranded", COLUMN_NUMBER, .value = stranded_cell, .when = OF_NODE },
    { "OUT-OF", "out_of", COLUMN_TEXT, .value = exhausted_cell, .when = OF_NODE },

    { "CPUS", NULL, COLUMN_NUMBER, .amount = { amount_cell, RESOURCE_CPU } },
    { "MEMORY", NULL, COLUMN_NUMBER, .amount = { amount_cell, RESOURCE_MEMORY } },
    { "GPUS", NULL, COLUMN_NUMBER, .amount = { amount_cell, RESOURCE_GPU } },

    { .key = "job", .value = job_cell, .when = OF_JOB },
    { "USER", "user", COLUMN_TEXT, .value = user_cell, .when = OF_JOB },
    { "ACCOUNT", "account", COLUMN_TEXT, .value = account_cell, .when = OF_JOB, .is_spare = true },
    { .key = "cpus", .amount = { held_cell, RESOURCE_CPU }, .when = OF_JOB },
    { .key = "memory", .amount = { held_cell, RESOURCE_MEMORY }, .when = OF_JOB },
    { .key = "gpus", .amount = { held_cell, RESOURCE_GPU }, .when = OF_JOB },
};

/* In the display's order. The caller frees the vector. */
static struct ints list_nodes(const struct tree_report *report)
{
    struct ints nodes = { 0 };

    for (int i = 0; i < report->snap->nodes.n; i++) {
        int node = report->display->order[i];

        if (report->usage->of_node[node].amounts[RESOURCE_GPU].stranded > 0)
            vec_push(&nodes, node);
    }
    return nodes;
}

static void add_node(struct table *table, const struct columns *columns,
                     const struct tree_report *report, int node)
{
    struct stranded_node stranded =
        stranded_node_explain(report->snap, &report->snap->nodes.v[node]);
    struct stranded_row row = { &report->usage->of_node[node], .stranded = &stranded };
    struct libscols_line *line = columns_add_row(columns, table, NULL, &row);

    for (int i = 0; i < stranded.holders.n; i++) {
        row.holder = &stranded.holders.v[i];
        columns_add_row(columns, table, line, &row);
    }
    free(stranded.holders.v);
}

void tree_stranded_write_text(FILE *stream, const struct tree_report *report)
{
    struct columns columns = COLUMNS_OF(stranded_columns, OF_NODE | OF_JOB);
    struct ints nodes = list_nodes(report);
    struct table *table;

    if (nodes.n == 0)
        return;
    putc('\n', stream);
    table = columns_create_table(&columns, stream);
    for (int i = 0; i < nodes.n; i++)
        add_node(table, &columns, report, nodes.v[i]);
    table_finish(table);
    free(nodes.v);
}

static void put_node(struct jsonout *out, const struct tree_report *report, int node)
{
    struct columns of_node = COLUMNS_OF(stranded_columns, OF_NODE);
    struct columns of_job = COLUMNS_OF(stranded_columns, OF_JOB);
    struct stranded_node stranded =
        stranded_node_explain(report->snap, &report->snap->nodes.v[node]);
    struct stranded_row row = { &report->usage->of_node[node], .stranded = &stranded };

    jsonout_open_object(out, NULL, columns_json(&of_node, &row));
    jsonout_open_array(out, "jobs");
    for (int i = 0; i < stranded.holders.n; i++) {
        row.holder = &stranded.holders.v[i];
        jsonout_put(out, NULL, columns_json(&of_job, &row));
    }
    jsonout_close_array(out);
    jsonout_close_object(out);
    free(stranded.holders.v);
}

void tree_stranded_write_json(struct jsonout *out, const struct tree_report *report)
{
    struct ints nodes = list_nodes(report);

    jsonout_open_array(out, "stranded_nodes");
    for (int i = 0; i < nodes.n; i++)
        put_node(out, report, nodes.v[i]);
    jsonout_close_array(out);
    free(nodes.v);
}
