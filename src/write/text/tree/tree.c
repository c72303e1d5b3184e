/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The main report of "tree". Its table has a row for each box of the display that has a chosen
 * node. Without a topology, one row stands for the cluster. */
#include "write/text/tree/tree.h"

#include <inttypes.h>
#include <stdlib.h>

#include "util/text.h"
#include "write/text/table/json.h"
#include "write/text/table/terminal.h"
#include "write/text/tree/nodes.h"

/* The chosen nodes of a leaf; none for a box above the leaves. The caller frees the vector. */
static struct ints own_nodes(const struct tree_row *row)
{
    const struct display_box *box = row->box;
    struct ints nodes = { 0 };

    if (box->children.n > 0)
        return nodes;
    for (int i = 0; i < box->count; i++) {
        int node = row->report->display->order[box->first + i];

        if (row->report->selection->has_node[node])
            vec_push(&nodes, node);
    }
    return nodes;
}

/* To the nearest whole number. */
static int percent_used(const struct tree_row *row, enum resource_kind kind)
{
    const struct amounts *amounts = &row->usage->amounts[kind];

    if (amounts->total == 0)
        return 0;
    return (int)((amounts->used * 100 + amounts->total / 2) / amounts->total);
}

static struct cell name_cell(const void *data)
{
    const struct tree_row *row = data;

    return cell_text(text_or(row->name, row->box->name));
}

static struct cell bar_cell(const void *data, enum resource_kind kind)
{
    struct cell cell = cell_number(percent_used(data, kind));

    cell.colour = "green";
    return cell;
}

static struct cell percent_cell(const void *data, enum resource_kind kind)
{
    return cell_format("%d%%", percent_used(data, kind));
}

static struct cell used_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;

    return cell_number(row->usage->amounts[kind].used);
}

static struct cell free_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;

    return cell_number(row->usage->amounts[kind].free);
}

static struct cell of_job_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;

    return cell_number(row->usage->amounts[kind].of_job);
}

static struct cell nodes_cell(const void *data)
{
    const struct tree_row *row = data;

    return cell_number(row->usage->nodes);
}

static struct cell idle_cell(const void *data)
{
    const struct tree_row *row = data;

    return cell_number(row->usage->idle);
}

static struct cell down_cell(const void *data)
{
    const struct tree_row *row = data;
    struct cell cell = cell_number(row->usage->down);

    if (row->usage->down > 0)
        cell.colour = COLOUR_DOWN;
    return cell;
}

static struct cell drained_cell(const void *data)
{
    const struct tree_row *row = data;
    struct cell cell = cell_number(row->usage->drained);

    if (row->usage->drained > 0)
        cell.colour = COLOUR_DRAINED;
    return cell;
}

static struct cell nodelist_cell(const void *data)
{
    const struct tree_row *row = data;
    struct ints nodes = own_nodes(row);
    struct cell cell = cell_json(jsonout_nodelist(row->report->snap, &nodes));

    free(nodes.v);
    return cell;
}

/* For a job, the text has only what the job holds. The JSON has that amount beside all the
 * others. */
static const struct column switch_columns[] = {
    { "SWITCH", "name", COLUMN_TREE, .value = name_cell, .block_heading = "BLOCK" },
    { "NODES", NULL, COLUMN_NUMBER, .value = nodes_cell, .when = FOR_JOB },

    { "USAGE", NULL, COLUMN_BAR, .amount = { bar_cell, RESOURCE_CPU }, .when = NOT_FOR_JOB,
      .is_spare = true },
    { "CPU", NULL, COLUMN_NUMBER, .amount = { percent_cell, RESOURCE_CPU }, .when = NOT_FOR_JOB },
    { "USED", NULL, COLUMN_NUMBER, .amount = { used_cell, RESOURCE_CPU }, .when = NOT_FOR_JOB },
    { "FREE", NULL, COLUMN_NUMBER, .amount = { free_cell, RESOURCE_CPU }, .when = NOT_FOR_JOB },
    { "CPUS", NULL, COLUMN_NUMBER, .amount = { of_job_cell, RESOURCE_CPU }, .when = FOR_JOB },

    { "GPU-USED", NULL, COLUMN_NUMBER, .amount = { used_cell, RESOURCE_GPU },
      .when = NOT_FOR_JOB | WITH_GPUS, .is_spare = true },
    { "FREE", NULL, COLUMN_NUMBER, .amount = { free_cell, RESOURCE_GPU },
      .when = NOT_FOR_JOB | WITH_GPUS | IN_PIPE },
    { "GPU-FREE", NULL, COLUMN_NUMBER, .amount = { free_cell, RESOURCE_GPU },
      .when = NOT_FOR_JOB | WITH_GPUS | ON_TERMINAL },
    { "GPUS", NULL, COLUMN_NUMBER, .amount = { of_job_cell, RESOURCE_GPU },
      .when = FOR_JOB | WITH_GPUS },

    { .key = "cpus", .amount = { tree_amounts_cell, RESOURCE_CPU } },
    { .key = "gpus", .amount = { tree_amounts_cell, RESOURCE_GPU } },
    { .key = "memory", .amount = { tree_amounts_cell, RESOURCE_MEMORY } },

    { "NODES", "nodes.total", COLUMN_NUMBER, .value = nodes_cell, .text_when = NOT_FOR_JOB,
      .is_spare = true },
    { "IDLE", "nodes.idle", COLUMN_NUMBER, .value = idle_cell, .text_when = NOT_FOR_JOB },
    { "DOWN", "nodes.down", COLUMN_NUMBER, .value = down_cell, .text_when = NOT_FOR_JOB },
    { "DRAIN", "nodes.drained", COLUMN_NUMBER, .value = drained_cell, .text_when = NOT_FOR_JOB },

    { "NODELIST", "nodelist", COLUMN_LONG, .value = nodelist_cell },
};

static struct tree_row box_row(const struct tree_report *report, int box)
{
    return (struct tree_row){ .report = report,
                              .usage = &report->usage->of_box[box],
                              .box = &report->display->boxes.v[box] };
}

static struct display_box whole_cluster(const struct snapshot *snap)
{
    return (struct display_box){ .name = snapshot_title(snap), .count = snap->nodes.n };
}

/* The one child of the row that has chosen nodes; -1 if there is none, or several. */
static int find_only_child(const struct tree_row *row)
{
    const struct ints *children = &row->box->children;

    for (int i = 0; i < children->n; i++) {
        if (row->report->usage->of_box[children->v[i]].nodes == row->usage->nodes)
            return children->v[i];
    }
    return -1;
}

/* Go down a chain of rows that would all say the same, and append their names. */
static struct tree_row fold_chain(struct tree_row row, struct strbuf *path)
{
    strbuf_puts(path, row.box->name);
    for (int child = find_only_child(&row); child >= 0; child = find_only_child(&row)) {
        row = box_row(row.report, child);
        strbuf_printf(path, "/%s", row.box->name);
    }
    return row;
}

/* Add the row and the rows under it, unless the row has no chosen node. */
static void add_rows(struct table *table, const struct columns *columns,
                     const struct tree_row *first, struct libscols_line *parent)
{
    bool is_filtered = first->report->selection->nodes.n < first->report->snap->nodes.n;
    struct tree_row row = *first;
    struct strbuf path = { 0 };
    struct libscols_line *line;

    if (row.usage->nodes == 0)
        return;
    if (is_filtered && columns->conditions & ON_TERMINAL)
        row = fold_chain(row, &path);
    row.name = path.data;
    line = columns_add_row(columns, table, parent, &row);
    strbuf_release(&path);
    for (int i = 0; i < row.box->children.n; i++) {
        struct tree_row child = box_row(row.report, row.box->children.v[i]);

        add_rows(table, columns, &child, line);
    }
}

static void write_switch_table(FILE *stream, const struct tree_report *report)
{
    const struct ints *roots = &report->display->roots;
    struct columns columns = COLUMNS_OF(switch_columns, tree_text_conditions(report, stream));
    struct table *table = columns_create_table(&columns, stream);

    if (roots->n == 0) {
        struct display_box cluster = whole_cluster(report->snap);
        struct tree_row row = { report, &report->usage->total, .box = &cluster };

        add_rows(table, &columns, &row, NULL);
    }
    for (int i = 0; i < roots->n; i++) {
        struct tree_row row = box_row(report, roots->v[i]);

        add_rows(table, &columns, &row, NULL);
    }
    table_finish(table);
}

/* Write the row and the rows under it, unless the row has no chosen node. */
static void put_rows(struct jsonout *out, const struct columns *columns, const struct tree_row *row)
{
    if (row->usage->nodes == 0)
        return;
    jsonout_open_object(out, NULL, columns_json(columns, row));
    if (row->report->with_nodes) {
        struct ints nodes = own_nodes(row);

        tree_nodes_write_json(out, row->report, &nodes);
        free(nodes.v);
    }
    jsonout_open_array(out, "switches");
    for (int i = 0; i < row->box->children.n; i++) {
        struct tree_row child = box_row(row->report, row->box->children.v[i]);

        put_rows(out, columns, &child);
    }
    jsonout_close_array(out);
    jsonout_close_object(out);
}

/* The member "switches": the roots, each with its children inside it. */
static void put_switches(struct jsonout *out, const struct tree_report *report)
{
    const struct ints *roots = &report->display->roots;
    struct columns columns = COLUMNS_OF(switch_columns, tree_conditions(report));

    jsonout_open_array(out, "switches");
    if (roots->n == 0) {
        struct display_box cluster = whole_cluster(report->snap);
        struct tree_row row = { report, &report->usage->total, .box = &cluster };

        put_rows(out, &columns, &row);
    }
    for (int i = 0; i < roots->n; i++) {
        struct tree_row row = box_row(report, roots->v[i]);

        put_rows(out, &columns, &row);
    }
    jsonout_close_array(out);
}

static void write_locality(FILE *stream, const struct job_locality *locality, bool has_blocks)
{
    fprintf(stream, "%s: %s\n", has_blocks ? "Smallest group of blocks" : "Lowest common switch",
            text_or(locality->common, "none"));
    fprintf(stream, "%s spanned: %d (the fewest that could hold %d node%s: %d)\n",
            has_blocks ? "Blocks" : "Leaves", locality->leaves, locality->nodes,
            text_plural(locality->nodes), locality->fewest);
}

/* The table has no column for stranded or unknown GPUs, and a reader would wonder where they
 * are. */
static void write_other_gpus(FILE *stream, const struct amounts *gpus)
{
    if (gpus->stranded > 0)
        fprintf(stream,
                "%" PRId64
                " more GPU%s stranded: idle, but with no CPU or memory left. See --gpus.\n",
                gpus->stranded, gpus->stranded == 1 ? " is" : "s are");
    if (gpus->unknown > 0)
        fprintf(stream,
                "The use of %" PRId64
                " GPU%s is unknown. \"scontrol -d show node\" would tell it.\n",
                gpus->unknown, text_plural(gpus->unknown));
}

/* For a reader at a terminal. A script gets only the table. */
static void write_advice(FILE *stream, const struct tree_report *report)
{
    if (report->selection->jobs.n == 0)
        write_other_gpus(stream, &report->usage->total.amounts[RESOURCE_GPU]);
    if (report->display->roots.n == 0)
        fputs("There are no switches. For racks, try --group-by name or feature:GLOB.\n", stream);
}

void tree_write_text(FILE *stream, const struct tree_report *report)
{
    write_switch_table(stream, report);
    if (terminal_of(stream).is_tty)
        write_advice(stream, report);
    if (report->with_nodes) {
        putc('\n', stream);
        tree_nodes_write_text(stream, report);
    }
    if (report->locality && report->locality->leaves > 0) {
        putc('\n', stream);
        write_locality(stream, report->locality, network_has_blocks(&report->snap->network));
    }
}

static void put_locality(struct jsonout *out, const struct job_locality *locality)
{
    jsonout_put(out, "node_count", json_integer(locality->nodes));
    jsonout_put(out, "leaves", json_integer(locality->leaves));
    jsonout_put(out, "fewest_leaves", json_integer(locality->fewest));
    jsonout_put(out, "common_switch", jsonout_text(locality->common));
}

void tree_write_json(FILE *stream, const struct tree_report *report)
{
    const struct ints *jobs = &report->selection->jobs;
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    if (report->locality)
        put_locality(&out, report->locality);
    if (jobs->n > 0)
        jsonout_put(&out, "jobs", jsonout_jobs(report->snap, jobs));
    put_switches(&out, report);
    jsonout_end(&out);
}
