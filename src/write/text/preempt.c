/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/preempt.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "model/job.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "write/text/table/columns.h"
#include "write/text/table/json.h"
#include "write/text/table/terminal.h"

#define PROPOSAL "This is a proposal, not a forecast: "

/* The conditions of columns. */
enum {
    SEVERAL_PARTITIONS = 1 << 0
};

struct option_row {
    const struct snapshot *snap;
    const struct preempt_option *option;
};

static const struct preempt_option *option_of(const void *row)
{
    return ((const struct option_row *)row)->option;
}

static const struct snapshot *snapshot_of(const void *row)
{
    return ((const struct option_row *)row)->snap;
}

static struct cell switch_cell(const void *row)
{
    return cell_text(text_or(option_of(row)->scope->name, NO_SWITCH_NAME));
}

static struct cell level_cell(const void *row)
{
    return cell_number(option_of(row)->scope->level);
}

static struct cell partition_cell(const void *row)
{
    return cell_text(option_of(row)->partition);
}

static struct cell nodes_cell(const void *row)
{
    return cell_json(jsonout_nodelist(snapshot_of(row), &option_of(row)->choice.nodes));
}

static struct cell victim_count_cell(const void *row)
{
    return cell_number(option_of(row)->choice.victims.n);
}

/* As scancel takes them: a heterogeneous job goes by its bare id. */
static struct cell victims_cell(const void *row)
{
    const struct ints *victims = &option_of(row)->choice.victims;
    json_t *ids = json_array();

    for (int i = 0; i < victims->n; i++) {
        const struct job *job = &snapshot_of(row)->jobs.v[victims->v[i]];

        json_array_append_new(ids, json_string(job_label_of_whole(job)));
    }
    return cell_json(ids);
}

static struct cell lost_hours_cell(const void *row)
{
    return cell_format("%.1f", option_of(row)->choice.lost_cpu_s / HOUR_S);
}

static struct cell lost_seconds_cell(const void *row)
{
    return cell_json(json_real(option_of(row)->choice.lost_cpu_s));
}

static struct cell proven_word_cell(const void *row)
{
    return cell_text(option_of(row)->choice.proven ? "proven" : "unproven");
}

static struct cell proven_cell(const void *row)
{
    return cell_json(json_boolean(option_of(row)->choice.proven));
}

static const struct column option_columns[] = {
    { .heading = "SWITCH", .key = "switch", .value = switch_cell, .block_heading = "BLOCK" },
    { .heading = "PARTITION", .value = partition_cell, .when = SEVERAL_PARTITIONS },
    { .heading = "VICTIMS", .style = COLUMN_NUMBER, .value = victim_count_cell },
    { .heading = "LOST-CPU-H", .style = COLUMN_NUMBER, .value = lost_hours_cell },
    { .heading = "BEST", .value = proven_word_cell },
    { .heading = "NODES", .key = "nodes", .style = COLUMN_LONG, .value = nodes_cell },
    { .heading = "JOBS",
      .key = "victims",
      .style = COLUMN_LONG,
      .value = victims_cell,
      .if_empty = "-" },
    { .key = "proven", .value = proven_cell },
    { .key = "level", .value = level_cell },
    { .key = "partition", .value = partition_cell },
    { .key = "lost_cpu_seconds", .value = lost_seconds_cell },
};

static struct columns columns_for(const struct snapshot *snap, const struct proposal *proposal)
{
    unsigned conditions = proposal->partitions.strings.n > 1 ? SEVERAL_PARTITIONS : 0;

    return COLUMNS_OF(option_columns, conditions | columns_blocks_condition(&snap->network));
}

static const char *disclaimer(const struct snapshot *snap)
{
    if (network_has_blocks(&snap->network))
        return PROPOSAL "Slurm may choose other blocks and victims.";
    return PROPOSAL "Slurm's own choice ignores the switches.";
}

static void write_options(FILE *stream, const struct snapshot *snap,
                          const struct proposal *proposal)
{
    struct columns columns = columns_for(snap, proposal);
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < proposal->options.n; i++) {
        struct option_row row = { snap, &proposal->options.v[i] };

        columns_add_row(&columns, table, NULL, &row);
    }
    table_finish(table);
    fprintf(stream, "\n%s\n", disclaimer(snap));
}

static void write_nothing_fits(FILE *stream, const struct snapshot *snap, int64_t node_count)
{
    const char *scope = network_has_blocks(&snap->network) ? "group of blocks" : "switch";
    const char *nodes_are = node_count == 1 ? "node that is" : "nodes that are";

    if (node_count == NONE) {
        fprintf(stream, "Nothing fits: no %s has room that is free or can be freed.\n", scope);
        return;
    }
    fprintf(stream, "Nothing fits: no %s has %" PRId64 " usable %s idle or can be freed.\n", scope,
            node_count, nodes_are);
}

static void add_argument(struct strbuf *command, const char *prefix, const char *value)
{
    strbuf_puts(command, prefix);
    shell_quote(command, value);
}

/* What -A, --qos and --time have changed in a submitted job. */
static void add_changes(struct strbuf *command, const struct job *submitted,
                        const struct job *asked)
{
    if (!text_equal(asked->account, submitted->account))
        add_argument(command, " Account=", asked->account);
    if (!text_equal(asked->qos, submitted->qos))
        add_argument(command, " QOS=", asked->qos);
    if (asked->limit_s != submitted->limit_s) {
        strbuf_puts(command, " TimeLimit=");
        duration_format(command, asked->limit_s);
    }
}

/* The waiting tasks of an array share one record, whose id would send them all to the same nodes.
 * The proposal is for one task: the task that the user named, or else the first. */
static void add_job_id(struct strbuf *command, const struct job_request *request)
{
    const struct job *job = request->waiting;
    const char *tasks = job->array_tasks;

    if (!job->array_id || !tasks) {
        shell_quote(command, job->id);
    } else if (strchr(request->named_id, '_') && !strchr(request->named_id, '[')) {
        shell_quote(command, request->named_id);
    } else {
        shell_quote(command, job->array_id);
        strbuf_printf(command, "_%" PRId64, text_scan_number(&tasks));
    }
}

/* The command that sends the job to the nodes of the first row, for the caller to free. NULL if
 * there is no row, or the job is heterogeneous, which takes more than one command. */
static char *format_action(const struct snapshot *snap, const struct job_request *request,
                           const struct proposal *proposal)
{
    const struct job *job = request->waiting;
    const struct preempt_option *first = proposal->options.v;
    struct strbuf action = { 0 }, nodes = { 0 };

    if (proposal->options.n == 0 || request->components.n > 1)
        return NULL;
    snapshot_format(snap, KIND_NODE, &first->choice.nodes, &nodes);
    if (job) {
        strbuf_puts(&action, "scontrol update JobId=");
        add_job_id(&action, request);
        if (!text_equal(first->partition, job->partition))
            add_argument(&action, " Partition=", first->partition);
        add_changes(&action, job, request->components.v);
        add_argument(&action, " ReqNodeList=", nodes.data);
    } else {
        struct job placed = request->components.v[0];

        placed.partition = first->partition;
        placed.request.required = nodes.data;
        strbuf_puts(&action, "sbatch");
        request_format(&action, &placed);
    }
    strbuf_release(&nodes);
    return strbuf_detach(&action);
}

static void write_action(FILE *stream, const struct snapshot *snap,
                         const struct job_request *request, const struct proposal *proposal)
{
    char *action = format_action(snap, request, proposal);

    if (!action)
        fputs("To act on the first row, set each component's ReqNodeList to its part of those "
              "nodes.\n",
              stream);
    else if (request->waiting)
        fprintf(stream, "To act on the first row, hold the job to its nodes:\n  %s\n", action);
    else
        fprintf(
            stream,
            "To act on the first row, submit the job with its nodes as ReqNodeList:\n  %s ...\n",
            action);
    free(action);
}

void preempt_write_text(FILE *stream, const struct snapshot *snap,
                        const struct job_request *request, const struct proposal *proposal)
{
    if (proposal->options.n > 0)
        write_options(stream, snap, proposal);
    else if (proposal->never_starts)
        fputs("Nothing fits: the job never starts, whatever is preempted.\n", stream);
    else
        write_nothing_fits(stream, snap, proposal->node_count);
    paragraph_write_notes(stream, "", &proposal->caveats);
    if (proposal->options.n > 0)
        write_action(stream, snap, request, proposal);
}

void preempt_write_json(FILE *stream, const struct snapshot *snap,
                        const struct job_request *request, const struct proposal *proposal)
{
    char *action = format_action(snap, request, proposal);
    struct columns columns = columns_for(snap, proposal);
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_open_array(&out, "options");
    for (int i = 0; i < proposal->options.n; i++) {
        struct option_row row = { snap, &proposal->options.v[i] };

        jsonout_put(&out, NULL, columns_json(&columns, &row));
    }
    jsonout_close_array(&out);
    jsonout_put(&out, "caveats", jsonout_names(notes_lines(&proposal->caveats)));
    jsonout_put(&out, "note", json_string(disclaimer(snap)));
    jsonout_put(&out, "action", jsonout_text(action));
    jsonout_end(&out);
    free(action);
}
