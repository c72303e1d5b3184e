/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table of nodes of "tree --long", and the amounts of a row as JSON. */
#include "write/text/tree/nodes.h"

#include <inttypes.h>
#include <stdlib.h>

#include "write/text/table/terminal.h"

enum {
    MIB_PER_GIB = 1024
};

unsigned tree_conditions(const struct tree_report *report)
{
    unsigned conditions = report->selection->jobs.n > 0 ? FOR_JOB : NOT_FOR_JOB;

    if (report->usage->total.amounts[RESOURCE_GPU].total > 0)
        conditions |= WITH_GPUS;
    return conditions | columns_blocks_condition(&report->snap->network);
}

unsigned tree_text_conditions(const struct tree_report *report, FILE *stream)
{
    return tree_conditions(report) | (terminal_of(stream).is_tty ? ON_TERMINAL : IN_PIPE);
}

static json_t *amounts_json(const struct amounts *amounts)
{
    json_t *object = json_object();

    json_object_set_new(object, "total", json_integer(amounts->total));
    for (enum amount_part part = 0; part < AMOUNT_PART_COUNT; part++)
        json_object_set_new(object, amount_part_name(part),
                            json_integer(amounts_part(amounts, part)));
    return object;
}

static json_t *gpu_types_json(const struct usage *usage)
{
    json_t *types = json_object();

    for (int i = 0; i < usage->gpu_types.n; i++) {
        const struct gpu_usage *gpus = &usage->gpu_types.v[i];

        json_object_set_new(types, gpu_usage_type_name(gpus), amounts_json(&gpus->amounts));
    }
    return types;
}

struct cell tree_amounts_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;
    const struct amounts *amounts = &row->usage->amounts[kind];
    json_t *object = amounts_json(amounts);

    if (row->report->selection->jobs.n > 0)
        json_object_set_new(object, "job", json_integer(amounts->of_job));
    if (kind == RESOURCE_GPU)
        json_object_set_new(object, "types", gpu_types_json(row->usage));
    return cell_json(object);
}

static const struct node *node_of(const struct tree_row *row)
{
    return &row->report->snap->nodes.v[row->node];
}

/* A suspended job keeps its GPUs, and a completing job may still have its CPUs. */
static bool is_shown(const struct job *job, const struct resources *held)
{
    if (job->state.phase == JOB_ACTIVE)
        return true;
    return resources_at_least(held, RESOURCE_CPU) > 0 || resources_at_least(held, RESOURCE_GPU) > 0;
}

/* The caller frees the vector. */
static struct ints shown_jobs(const struct tree_row *row)
{
    const struct allocations *allocations = &node_of(row)->allocations;
    struct ints jobs = { 0 };

    for (int i = 0; i < allocations->n; i++) {
        int job = allocations->v[i].job;

        if (is_shown(&row->report->snap->jobs.v[job], allocations->v[i].resources))
            vec_push(&jobs, job);
    }
    return jobs;
}

static struct cell name_cell(const void *data)
{
    return cell_text(node_of(data)->name);
}

static struct cell index_cell(const void *data)
{
    const struct tree_row *row = data;

    return cell_number(row->report->display->index[row->node]);
}

static struct cell switch_cell(const void *data)
{
    const struct tree_row *row = data;
    const struct display *display = row->report->display;
    int leaf = display->leaf[row->node];

    if (leaf < 0 || (display->boxes.v[leaf].sw < 0 && !display->has_groups))
        return cell_text(NULL);
    return cell_text(display->boxes.v[leaf].name);
}

static struct cell state_cell(const void *data)
{
    const struct tree_row *row = data;
    struct cell cell = cell_text(node_of(row)->state.text);

    if (row->usage->down > 0)
        cell.colour = COLOUR_DOWN;
    else if (row->usage->drained > 0)
        cell.colour = COLOUR_DRAINED;
    return cell;
}

static struct cell reason_cell(const void *data)
{
    return cell_text(node_of(data)->reason);
}

static struct cell jobs_cell(const void *data)
{
    const struct tree_row *row = data;
    struct ints jobs = shown_jobs(row);
    struct cell cell = cell_json(jsonout_jobs(row->report->snap, &jobs));

    free(jobs.v);
    return cell;
}

static int64_t nearest_gib(int64_t mib)
{
    return (mib + MIB_PER_GIB / 2) / MIB_PER_GIB;
}

struct cell tree_memory_cell(int64_t mib)
{
    if (mib == NONE)
        return cell_text(NULL);
    if (mib < MIB_PER_GIB)
        return cell_format("%" PRId64 "M", mib);
    return cell_format("%" PRId64 "G", nearest_gib(mib));
}

struct cell tree_used_of_total_cell(const struct amounts *amounts, enum resource_kind kind)
{
    if (amounts->total == 0)
        return cell_text(NULL);
    if (kind == RESOURCE_MEMORY)
        return cell_format("%" PRId64 "/%" PRId64 "G", nearest_gib(amounts->used),
                           nearest_gib(amounts->total));
    return cell_format("%" PRId64 "/%" PRId64, amounts->used, amounts->total);
}

static struct cell used_of_total_cell(const void *data, enum resource_kind kind)
{
    const struct tree_row *row = data;

    return tree_used_of_total_cell(&row->usage->amounts[kind], kind);
}

static struct cell load_cell(const void *data)
{
    int64_t percent = node_of(data)->load_percent;
    int64_t tenths = (percent + 5) / 10;

    if (percent == NONE)
        return cell_text(NULL);
    return cell_format("%" PRId64 ".%" PRId64, tenths / 10, tenths % 10);
}

static struct cell free_memory_cell(const void *data)
{
    return tree_memory_cell(node_of(data)->free_mem_mib);
}

/* "7,9,hidden (bad disk)" */
static struct cell jobs_and_reason_cell(const void *data)
{
    const struct tree_row *row = data;
    const struct node *node = node_of(row);
    struct ints jobs = shown_jobs(row);
    struct strbuf text = { 0 };

    for (int i = 0; i < jobs.n; i++) {
        strbuf_separate(&text, ",");
        strbuf_puts(&text, row->report->snap->jobs.v[jobs.v[i]].label);
    }
    if (node_has_hidden_jobs(node)) {
        strbuf_separate(&text, ",");
        strbuf_puts(&text, "hidden");
    }
    if (node->reason) {
        strbuf_separate(&text, " ");
        strbuf_printf(&text, "(%s)", node->reason);
    }
    free(jobs.v);
    return cell_take_text(&text);
}

static const struct column node_columns[] = {
    { "NODE", "name", COLUMN_TEXT, .value = name_cell },
    { "INDEX", "index", COLUMN_NUMBER, .value = index_cell, .is_spare = true },
    { "SWITCH", NULL, COLUMN_TEXT, .value = switch_cell, .is_spare = true,
      .block_heading = "BLOCK" },
    { "STATE", "state", COLUMN_LONG, .value = state_cell },
    { .key = "reason", .value = reason_cell },
    { .key = "jobs", .value = jobs_cell },

    { "CPUS", NULL, COLUMN_NUMBER, .amount = { used_of_total_cell, RESOURCE_CPU } },
    { "LOAD", NULL, COLUMN_NUMBER, .value = load_cell, .when = ON_TERMINAL },
    { "MEMORY", NULL, COLUMN_NUMBER, .amount = { used_of_total_cell, RESOURCE_MEMORY },
      .when = ON_TERMINAL },
    { "OS-FREE", NULL, COLUMN_NUMBER, .value = free_memory_cell, .when = ON_TERMINAL },
    { "GPUS", NULL, COLUMN_NUMBER, .amount = { used_of_total_cell, RESOURCE_GPU },
      .when = WITH_GPUS },
    { .key = "cpus", .amount = { tree_amounts_cell, RESOURCE_CPU } },
    { .key = "gpus", .amount = { tree_amounts_cell, RESOURCE_GPU } },
    { .key = "memory", .amount = { tree_amounts_cell, RESOURCE_MEMORY } },

    { "JOBS(REASON)", NULL, COLUMN_LONG, .value = jobs_and_reason_cell },
};

static struct tree_row node_row(const struct tree_report *report, int node)
{
    return (struct tree_row){ report, &report->usage->of_node[node], .node = node };
}

void tree_nodes_write_text(FILE *stream, const struct tree_report *report)
{
    struct columns columns = COLUMNS_OF(node_columns, tree_text_conditions(report, stream));
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < report->snap->nodes.n; i++) {
        struct tree_row row = node_row(report, report->display->order[i]);

        if (report->selection->has_node[row.node])
            columns_add_row(&columns, table, NULL, &row);
    }
    table_finish(table);
}

void tree_nodes_write_json(struct jsonout *out, const struct tree_report *report,
                           const struct ints *nodes)
{
    struct columns columns = COLUMNS_OF(node_columns, tree_conditions(report));

    jsonout_open_array(out, "hosts");
    for (int i = 0; i < nodes->n; i++) {
        struct tree_row row = node_row(report, nodes->v[i]);

        jsonout_put(out, NULL, columns_json(&columns, &row));
    }
    jsonout_close_array(out);
}
