/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/preempt.h"

#include "util/text.h"
#include "write/text/json.h"
#include "write/text/table.h"

#define DISCLAIMER "This is a proposal, not a forecast: Slurm's own choice ignores the switches."

static const char *switch_name(const struct snapshot *snap, const struct preempt_option *option)
{
    return option->sw < 0 ? "(no switch)" : snap->network.switches.v[option->sw].name;
}

/* As scancel takes it: a heterogeneous job goes by its bare id. */
static const char *victim_name(const struct snapshot *snap, int job)
{
    return text_or(snap->jobs.v[job].het_id, snap->jobs.v[job].label);
}

static void add_option(struct table *table, const struct snapshot *snap,
                       const struct preempt_option *option, bool with_partition)
{
    struct strbuf text = { 0 };

    table_add_row(table, NULL);
    table_cell(table, "%s", switch_name(snap, option));
    if (with_partition)
        table_cell(table, "%s", option->partition);
    table_number(table, option->victims.n);
    table_cell(table, "%.1f", option->lost_cpu_s / 3600);
    table_cell(table, "%s", option->proven ? "proven" : "unproven");
    snapshot_format(snap, KIND_NODE, &option->nodes, &text);
    table_cell(table, "%s", text.data);
    strbuf_truncate(&text, 0);
    for (int i = 0; i < option->victims.n; i++) {
        strbuf_separate(&text, ",");
        strbuf_puts(&text, victim_name(snap, option->victims.v[i]));
    }
    table_cell(table, "%s", text.len ? text.data : "-");
    strbuf_release(&text);
}

void preempt_write_text(FILE *stream, const struct snapshot *snap, const struct proposal *proposal)
{
    bool with_partition = proposal->partitions.strings.n > 1;
    struct table *table = table_create(stream);

    table_add_column(table, "SWITCH", COLUMN_TEXT);
    if (with_partition)
        table_add_column(table, "PARTITION", COLUMN_TEXT);
    table_add_column(table, "VICTIMS", COLUMN_NUMBER);
    table_add_column(table, "LOST-CPU-H", COLUMN_NUMBER);
    table_add_column(table, "BEST", COLUMN_TEXT);
    table_add_column(table, "NODES", COLUMN_LONG);
    table_add_column(table, "JOBS", COLUMN_LONG);
    for (int i = 0; i < proposal->options.n; i++)
        add_option(table, snap, &proposal->options.v[i], with_partition);
    table_finish(table);
    if (proposal->options.n)
        fputs("\n" DISCLAIMER "\n", stream);
    else
        fprintf(stream,
                "Nothing fits: no switch has %lld usable node%s that %s idle or can be freed.\n",
                (long long)proposal->node_count, text_plural(proposal->node_count),
                proposal->node_count == 1 ? "is" : "are");
    for (int i = 0; i < proposal->caveats.lines.strings.n; i++)
        fprintf(stream, "%s\n", proposal->caveats.lines.strings.v[i]);
}

void preempt_write_json(FILE *stream, const struct snapshot *snap, const struct proposal *proposal)
{
    json_t *options = json_array();

    for (int i = 0; i < proposal->options.n; i++) {
        const struct preempt_option *option = &proposal->options.v[i];
        json_t *victims = json_array();

        for (int v = 0; v < option->victims.n; v++)
            json_array_append_new(victims, json_string(victim_name(snap, option->victims.v[v])));
        json_array_append_new(
            options, json_pack("{ss so so sb si ss sf}", "switch", switch_name(snap, option),
                               "nodes", jsonout_nodelist(snap, &option->nodes), "victims", victims,
                               "proven", option->proven, "level", option->level, "partition",
                               option->partition, "lost_cpu_seconds", option->lost_cpu_s));
    }
    jsonout_document(stream, json_pack("{so so ss}", "options", options, "caveats",
                                       jsonout_names(&proposal->caveats.lines.strings), "note",
                                       DISCLAIMER));
}
