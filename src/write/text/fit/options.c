/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/fit/fit.h"

#include "util/text.h"
#include "write/text/table/columns.h"

enum {
    FEW_OPTIONS = 5
};

/* The conditions of columns. */
enum {
    SEVERAL_PARTITIONS = 1 << 0,
    WITH_SWITCHES = 1 << 1,
    WITH_POWERED_DOWN = 1 << 2,
    HETEROGENEOUS = 1 << 3,
    HOMOGENEOUS = 1 << 4
};

struct option_row {
    const struct snapshot *snap;
    const struct fit_option *option;
};

static const struct fit_option *option_of(const void *row)
{
    return ((const struct option_row *)row)->option;
}

static const struct snapshot *snapshot_of(const void *row)
{
    return ((const struct option_row *)row)->snap;
}

static struct cell switch_cell(const void *row)
{
    const struct scope *scope = option_of(row)->scope;

    return cell_text(scope ? text_or(scope->name, NO_SWITCH_NAME) : "(several)");
}

static struct cell level_cell(const void *row)
{
    const struct scope *scope = option_of(row)->scope;

    return scope ? cell_number(scope->level) : cell_text(NULL);
}

static struct cell partition_cell(const void *row)
{
    return cell_text(option_of(row)->partition);
}

static struct cell leaves_cell(const void *row)
{
    return cell_number(option_of(row)->leaf_count);
}

static struct cell powered_down_cell(const void *row)
{
    return cell_number(option_of(row)->powered_down_count);
}

static struct cell nodes_cell(const void *row)
{
    return cell_json(jsonout_nodelist(snapshot_of(row), &option_of(row)->placement.nodes));
}

static struct cell components_cell(const void *row)
{
    const struct placement *placement = &option_of(row)->placement;
    json_t *lists = json_array();

    for (int i = 0; i < placement->of_component.n; i++)
        json_array_append_new(lists,
                              jsonout_nodelist(snapshot_of(row), &placement->of_component.v[i]));
    return cell_json(lists);
}

static struct cell components_text_cell(const void *row)
{
    const struct placement *placement = &option_of(row)->placement;
    struct strbuf text = { 0 };

    for (int i = 0; i < placement->of_component.n; i++) {
        strbuf_separate(&text, " : ");
        snapshot_format(snapshot_of(row), KIND_NODE, &placement->of_component.v[i], &text);
    }
    return cell_take_text(&text);
}

static const struct column option_columns[] = {
    { "SWITCH", "switch", .value = switch_cell, .text_when = WITH_SWITCHES,
      .block_heading = "WITHIN" },
    { "PARTITION", "partition", .value = partition_cell, .text_when = SEVERAL_PARTITIONS },
    { "LEAVES", "leaves", COLUMN_NUMBER, .value = leaves_cell, .text_when = WITH_SWITCHES,
      .block_heading = "BLOCKS" },
    { "TO-BOOT", "powered_down", COLUMN_NUMBER, .value = powered_down_cell,
      .text_when = WITH_POWERED_DOWN },
    { "NODES", "nodes", COLUMN_LONG, .value = nodes_cell, .text_when = HOMOGENEOUS },
    { "NODES", NULL, COLUMN_LONG, .value = components_text_cell, .when = HETEROGENEOUS },
    { .key = "components", .value = components_cell, .when = HETEROGENEOUS },
    { .key = "level", .value = level_cell },
};

static struct columns columns_for(const struct fit_report *report,
                                  const struct fit_options *options, int row_count)
{
    const struct strtab *partitions =
        report->start ? &report->start->partitions : &report->room->partitions;
    unsigned conditions = report->request->components.n > 1 ? HETEROGENEOUS : HOMOGENEOUS;

    if (partitions->strings.n > 1)
        conditions |= SEVERAL_PARTITIONS;
    if (report->snap->network.switches.n > 0)
        conditions |= WITH_SWITCHES | columns_blocks_condition(&report->snap->network);
    for (int i = 0; i < row_count; i++) {
        if (options->v[i].powered_down_count > 0)
            conditions |= WITH_POWERED_DOWN;
    }
    return COLUMNS_OF(option_columns, conditions);
}

void fit_options_write_text(FILE *stream, const struct fit_report *report,
                            const struct fit_options *options)
{
    int count = report->with_all_options ? options->n : MIN(options->n, FEW_OPTIONS);
    struct columns columns = columns_for(report, options, count);
    struct table *table = columns_create_table(&columns, stream);

    fputs("\nWhere, best first (for sbatch -w)\n", stream);
    for (int i = 0; i < count; i++)
        columns_add_row(&columns, table, NULL,
                        &(struct option_row){ report->snap, &options->v[i] });
    table_finish(table);
    if (count < options->n)
        fprintf(stream, "and %d more; --all lists them.\n", options->n - count);
}

void fit_options_write_json(struct jsonout *out, const struct fit_report *report,
                            const struct fit_options *options)
{
    struct columns columns = columns_for(report, options, 0);

    jsonout_open_array(out, "options");
    for (int i = 0; i < options->n; i++) {
        struct option_row row = { report->snap, &options->v[i] };

        jsonout_put(out, NULL, columns_json(&columns, &row));
    }
    jsonout_close_array(out);
}
