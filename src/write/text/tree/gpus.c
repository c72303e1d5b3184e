/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "tree --gpus": what is free of each type of GPU, by leaf. */
#include "write/text/tree/tree.h"

#include <stdlib.h>

#include "write/text/table/columns.h"
#include "write/text/table/json.h"
#include "write/text/tree/nodes.h"

/* The conditions of columns. */
enum {
    WITH_UNKNOWN = 1 << 0
};

struct gpu_row {
    const struct tree_report *report;
    const char *leaf;
    int first, count; /* the leaf's nodes, in the display's order */
    const struct gpu_usage *gpus;
};

struct gpu_rows VEC_OF(struct gpu_row);

static const struct gpu_usage *gpus_of(const void *data)
{
    const struct gpu_row *row = data;

    return row->gpus;
}

static struct cell leaf_cell(const void *data)
{
    const struct gpu_row *row = data;

    return cell_text(row->leaf);
}

static struct cell type_cell(const void *data)
{
    return cell_text(gpu_usage_type_name(gpus_of(data)));
}

static struct cell total_cell(const void *data)
{
    return cell_number(gpus_of(data)->amounts.total);
}

static struct cell used_cell(const void *data)
{
    return cell_number(gpus_of(data)->amounts.used);
}

static struct cell free_cell(const void *data)
{
    return cell_number(gpus_of(data)->amounts.free);
}

static struct cell stranded_cell(const void *data)
{
    return cell_number(gpus_of(data)->amounts.stranded);
}

static struct cell unavailable_cell(const void *data)
{
    return cell_number(gpus_of(data)->amounts.unavailable);
}

static struct cell unknown_cell(const void *data)
{
    return cell_number(gpus_of(data)->amounts.unknown);
}

static struct cell most_cell(const void *data)
{
    return cell_number(gpus_of(data)->most_free);
}

static bool has_free(const struct usage *usage, const char *type)
{
    for (int i = 0; i < usage->gpu_types.n; i++) {
        if (usage->gpu_types.v[i].type == type)
            return usage->gpu_types.v[i].amounts.free > 0;
    }
    return false;
}

static struct cell free_on_cell(const void *data)
{
    const struct gpu_row *row = data;
    struct ints nodes = { 0 };
    struct cell cell;

    for (int i = row->first; i < row->first + row->count; i++) {
        int node = row->report->display->order[i];

        if (has_free(&row->report->usage->of_node[node], row->gpus->type))
            vec_push(&nodes, node);
    }
    cell = cell_json(jsonout_nodelist(row->report->snap, &nodes));
    free(nodes.v);
    return cell;
}

static const struct column gpu_columns[] = {
    { "SWITCH", "switch", COLUMN_TEXT, .value = leaf_cell, .block_heading = "BLOCK" },
    { "TYPE", "type", COLUMN_TEXT, .value = type_cell },
    { "FREE", "free", COLUMN_NUMBER, .value = free_cell },
    { "ONE-NODE", "most_on_one_node", COLUMN_NUMBER, .value = most_cell },
    { "STRANDED", "stranded", COLUMN_NUMBER, .value = stranded_cell },
    { "USED", "used", COLUMN_NUMBER, .value = used_cell },
    { "UNAVAIL", "unavailable", COLUMN_NUMBER, .value = unavailable_cell, .is_spare = true },
    { "UNKNOWN", "unknown", COLUMN_NUMBER, .value = unknown_cell, .text_when = WITH_UNKNOWN },
    { "TOTAL", "total", COLUMN_NUMBER, .value = total_cell, .is_spare = true },
    { "FREE-ON", "nodelist", COLUMN_LONG, .value = free_on_cell, .if_empty = "-" },
};

static void add_rows(struct gpu_rows *rows, struct gpu_row row, const struct usage *usage)
{
    for (int i = 0; i < usage->gpu_types.n; i++) {
        row.gpus = &usage->gpu_types.v[i];
        vec_push(rows, row);
    }
}

/* The leaves in the display's order. The caller frees the vector. */
static struct gpu_rows list_rows(const struct tree_report *report)
{
    const struct display *display = report->display;
    int node_count = report->snap->nodes.n;
    struct gpu_rows rows = { 0 };

    if (display->roots.n == 0) {
        struct gpu_row all = { report, snapshot_title(report->snap), .count = node_count };

        add_rows(&rows, all, &report->usage->total);
        return rows;
    }
    for (int next = 0; next < node_count;) {
        int leaf = display->leaf[display->order[next]];
        const struct display_box *box = &display->boxes.v[leaf];
        struct gpu_row row = { report, box->name, .first = box->first, .count = box->count };

        add_rows(&rows, row, &report->usage->of_box[leaf]);
        next += box->count;
    }
    return rows;
}

void tree_write_gpus_text(FILE *stream, const struct tree_report *report)
{
    bool has_unknown = false;
    struct gpu_rows rows = list_rows(report);
    struct columns columns;
    struct table *table;

    for (int i = 0; i < rows.n; i++)
        has_unknown = has_unknown || rows.v[i].gpus->amounts.unknown > 0;
    columns = COLUMNS_OF(gpu_columns, (has_unknown ? WITH_UNKNOWN : 0) |
                                          columns_blocks_condition(&report->snap->network));
    table = columns_create_table(&columns, stream);
    for (int i = 0; i < rows.n; i++)
        columns_add_row(&columns, table, NULL, &rows.v[i]);
    table_finish(table);
    if (report->with_nodes)
        tree_stranded_write_text(stream, report);
    free(rows.v);
}

void tree_write_gpus_json(FILE *stream, const struct tree_report *report)
{
    struct columns columns = COLUMNS_OF(gpu_columns, 0);
    struct gpu_rows rows = list_rows(report);
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_open_array(&out, "gpus");
    for (int i = 0; i < rows.n; i++)
        jsonout_put(&out, NULL, columns_json(&columns, &rows.v[i]));
    jsonout_close_array(&out);
    if (report->with_nodes)
        tree_stranded_write_json(&out, report);
    jsonout_end(&out);
    free(rows.v);
}
