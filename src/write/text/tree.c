/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/tree.h"

#include <stdlib.h>

#include "util/text.h"
#include "write/text/json.h"
#include "write/text/table.h"

/* Without a topology, one branch stands for the cluster. */
static struct branch whole_cluster(const struct tree_report *report)
{
    return (struct branch){ .name = text_or(report->snap->cluster.name, "cluster"),
                            .count = report->snap->nodes.n };
}

/* The chosen nodes that a branch holds itself. The caller frees the vector. */
static struct ints nodes_of(const struct tree_report *report, const struct branch *branch)
{
    struct ints nodes = { 0 };

    for (int i = 0; !branch->children.n && i < branch->count; i++) {
        int node = report->display->order[branch->first + i];

        if (report->survey->of_node[node].nodes)
            vec_push(&nodes, node);
    }
    return nodes;
}

static struct ints running_jobs(const struct snapshot *snap, const struct node *node)
{
    struct ints jobs = { 0 };

    for (int i = 0; i < node->allocations.n; i++) {
        int job = node->allocations.v[i].job;

        if (snap->jobs.v[job].state.phase == JOB_ACTIVE)
            vec_push(&jobs, job);
    }
    return jobs;
}

static bool has_gpus(const struct tree_report *report)
{
    return report->survey->total.gpus.total > 0;
}

static void add_job_columns(struct table *table, const struct tree_report *report)
{
    table_add_column(table, "NODES", COLUMN_NUMBER);
    table_add_column(table, "CPUS", COLUMN_NUMBER);
    if (has_gpus(report))
        table_add_column(table, "GPUS", COLUMN_NUMBER);
}

static void add_job_cells(struct table *table, const struct tree_report *report,
                          const struct tally *tally)
{
    table_number(table, tally->nodes);
    table_number(table, tally->cpus.of_job);
    if (has_gpus(report))
        table_number(table, tally->gpus.of_job);
}

static void add_usage_columns(struct table *table, const struct tree_report *report)
{
    table_add_column(table, "USAGE", COLUMN_TEXT);
    table_mark_spare(table);
    table_add_column(table, "CPU", COLUMN_NUMBER);
    table_add_column(table, "USED", COLUMN_NUMBER);
    table_add_column(table, "FREE", COLUMN_NUMBER);
    if (has_gpus(report)) {
        table_add_column(table, "GPU-USED", COLUMN_NUMBER);
        table_add_column(table, "FREE", COLUMN_NUMBER);
    }
    table_add_column(table, "NODES", COLUMN_NUMBER);
    table_mark_spare(table);
    table_add_column(table, "IDLE", COLUMN_NUMBER);
    table_add_column(table, "DOWN", COLUMN_NUMBER);
    table_add_column(table, "DRAIN", COLUMN_NUMBER);
}

static void colour_trouble(struct table *table, bool down, bool drained)
{
    table_colour(table, down ? "red" : drained ? "brown" : NULL);
}

static void add_usage_cells(struct table *table, const struct tree_report *report,
                            const struct tally *tally)
{
    table_usage(table, tally->cpus.used, tally->cpus.total);
    table_number(table, tally->cpus.used);
    table_number(table, tally->cpus.free);
    if (has_gpus(report)) {
        table_number(table, tally->gpus.used);
        table_number(table, tally->gpus.free);
    }
    table_number(table, tally->nodes);
    table_number(table, tally->idle);
    table_number(table, tally->down);
    colour_trouble(table, tally->down, false);
    table_number(table, tally->drained);
    colour_trouble(table, false, tally->drained);
}

static void add_branch(struct table *table, const struct tree_report *report,
                       const struct branch *branch, const struct tally *tally,
                       struct libscols_line *parent)
{
    struct strbuf list = { 0 };
    struct libscols_line *row;
    struct ints nodes;

    if (tally->nodes == 0)
        return;
    nodes = nodes_of(report, branch);
    row = table_add_row(table, parent);
    table_cell(table, "%s", branch->name);
    (report->selection->jobs.n ? add_job_cells : add_usage_cells)(table, report, tally);
    snapshot_format(report->snap, KIND_NODE, &nodes, &list);
    table_cell(table, "%s", strbuf_str(&list));
    for (int i = 0; i < branch->children.n; i++)
        add_branch(table, report, &report->display->branches.v[branch->children.v[i]],
                   &report->survey->of_branch[branch->children.v[i]], row);
    strbuf_release(&list);
    free(nodes.v);
}

static void add_jobs_and_reason(struct table *table, const struct snapshot *snap,
                                const struct node *node)
{
    struct ints jobs = running_jobs(snap, node);
    struct strbuf text = { 0 };

    for (int i = 0; i < jobs.n + (resources_at_least(node->hidden, RESOURCE_CPU) > 0); i++) {
        strbuf_separate(&text, ",");
        strbuf_puts(&text, i < jobs.n ? snap->jobs.v[jobs.v[i]].label : "hidden");
    }
    if (node->reason)
        strbuf_printf(&text, "%s(%s)", text.len ? " " : "", node->reason);
    table_cell(table, "%s", strbuf_str(&text));
    strbuf_release(&text);
    free(jobs.v);
}

static void add_fraction(struct table *table, const struct amounts *amounts)
{
    if (amounts->total)
        table_cell(table, "%lld/%lld", (long long)amounts->used, (long long)amounts->total);
    else
        table_cell(table, "-");
}

static void write_nodes(FILE *stream, const struct tree_report *report)
{
    const struct display *display = report->display;
    struct table *table = table_create(stream);

    table_add_column(table, "NODE", COLUMN_TEXT);
    table_add_column(table, "INDEX", COLUMN_NUMBER);
    table_add_column(table, "SWITCH", COLUMN_TEXT);
    table_mark_spare(table);
    table_add_column(table, "STATE", COLUMN_TEXT);
    table_add_column(table, "CPUS", COLUMN_NUMBER);
    if (has_gpus(report))
        table_add_column(table, "GPUS", COLUMN_NUMBER);
    table_add_column(table, "JOBS(REASON)", COLUMN_LONG);
    for (int i = 0; i < report->snap->nodes.n; i++) {
        const struct node *node = &report->snap->nodes.v[display->order[i]];
        const struct tally *tally = &report->survey->of_node[display->order[i]];
        int leaf = display->leaf[display->order[i]];

        if (tally->nodes == 0)
            continue;
        table_add_row(table, NULL);
        table_cell(table, "%s", node->name);
        table_number(table, i);
        table_cell(table, "%s",
                   leaf < 0 || display->branches.v[leaf].sw < 0 ? "-"
                                                                : display->branches.v[leaf].name);
        table_cell(table, "%s", node->state.text);
        colour_trouble(table, tally->down, tally->drained);
        add_fraction(table, &tally->cpus);
        if (has_gpus(report))
            add_fraction(table, &tally->gpus);
        add_jobs_and_reason(table, report->snap, node);
    }
    putc('\n', stream);
    table_finish(table);
}

void tree_write_text(FILE *stream, const struct tree_report *report)
{
    const struct display *display = report->display;
    const struct job_locality *spread = report->spread;
    struct table *table = table_create(stream);
    struct branch all = whole_cluster(report);

    table_add_column(table, "SWITCH", COLUMN_TREE);
    (report->selection->jobs.n ? add_job_columns : add_usage_columns)(table, report);
    table_add_column(table, "NODELIST", COLUMN_LONG);
    if (display->roots.n == 0)
        add_branch(table, report, &all, &report->survey->total, NULL);
    for (int i = 0; i < display->roots.n; i++)
        add_branch(table, report, &display->branches.v[display->roots.v[i]],
                   &report->survey->of_branch[display->roots.v[i]], NULL);
    table_finish(table);
    if (report->with_nodes)
        write_nodes(stream, report);
    if (spread && spread->leaves)
        fprintf(stream,
                "\nLowest common switch: %s\nLeaves spanned: %d (the fewest that could hold %d "
                "node%s: %d)\n",
                text_or(spread->common, "none"), spread->leaves, spread->nodes,
                text_plural(spread->nodes), spread->fewest);
}

static json_t *amounts_json(const struct tree_report *report, const struct amounts *amounts)
{
    return json_pack("{sI sI sI so*}", "total", (json_int_t)amounts->total, "used",
                     (json_int_t)amounts->used, "free", (json_int_t)amounts->free, "job",
                     report->selection->jobs.n ? json_integer(amounts->of_job) : NULL);
}

static json_t *node_json(const struct tree_report *report, int index)
{
    const struct node *node = &report->snap->nodes.v[index];
    const struct tally *tally = &report->survey->of_node[index];
    struct ints jobs = running_jobs(report->snap, node);
    json_t *value =
        json_pack("{ss si ss ss? so so so}", "name", node->name, "index",
                  report->display->index[index], "state", node->state.text, "reason", node->reason,
                  "jobs", jsonout_jobs(report->snap, &jobs), "cpus",
                  amounts_json(report, &tally->cpus), "gpus", amounts_json(report, &tally->gpus));

    free(jobs.v);
    return value;
}

static void append_branch(json_t *array, const struct tree_report *report,
                          const struct branch *branch, const struct tally *tally)
{
    json_t *children, *hosts;
    struct ints nodes;

    if (tally->nodes == 0)
        return;
    nodes = nodes_of(report, branch);
    children = json_array();
    hosts = report->with_nodes ? json_array() : NULL;
    for (int i = 0; hosts && i < nodes.n; i++)
        json_array_append_new(hosts, node_json(report, nodes.v[i]));
    for (int i = 0; i < branch->children.n; i++)
        append_branch(children, report, &report->display->branches.v[branch->children.v[i]],
                      &report->survey->of_branch[branch->children.v[i]]);
    json_array_append_new(array, json_pack("{ss so so s{si si si si} so so* so}", "name",
                                           branch->name, "cpus", amounts_json(report, &tally->cpus),
                                           "gpus", amounts_json(report, &tally->gpus), "nodes",
                                           "total", tally->nodes, "idle", tally->idle, "down",
                                           tally->down, "drained", tally->drained, "nodelist",
                                           jsonout_nodelist(report->snap, &nodes), "hosts", hosts,
                                           "switches", children));
    free(nodes.v);
}

static json_t *spread_json(const struct job_locality *spread)
{
    return json_pack("{si si si ss?}", "node_count", spread->nodes, "leaves", spread->leaves,
                     "fewest_leaves", spread->fewest, "common_switch", spread->common);
}

void tree_write_json(FILE *stream, const struct tree_report *report)
{
    const struct display *display = report->display;
    json_t *top = report->spread ? spread_json(report->spread) : json_object(),
           *roots = json_array();
    struct branch all = whole_cluster(report);

    if (display->roots.n == 0)
        append_branch(roots, report, &all, &report->survey->total);
    for (int i = 0; i < display->roots.n; i++)
        append_branch(roots, report, &display->branches.v[display->roots.v[i]],
                      &report->survey->of_branch[display->roots.v[i]]);
    if (report->selection->jobs.n)
        json_object_set_new(top, "jobs", jsonout_jobs(report->snap, &report->selection->jobs));
    json_object_set_new(top, "switches", roots);
    jsonout_document(stream, top);
}

void tree_write_jobs_text(FILE *stream, const struct snapshot *snap,
                          const struct job_localities *spreads)
{
    struct table *table = table_create(stream);

    table_add_column(table, "JOB", COLUMN_TEXT);
    table_add_column(table, "USER", COLUMN_TEXT);
    table_add_column(table, "NODES", COLUMN_NUMBER);
    table_add_column(table, "LEAVES", COLUMN_NUMBER);
    table_add_column(table, "FEWEST", COLUMN_NUMBER);
    table_add_column(table, "COMMON", COLUMN_TEXT);
    table_add_column(table, "NODELIST", COLUMN_LONG);
    for (int i = 0; i < spreads->list.n; i++) {
        const struct job_locality *spread = &spreads->list.v[i];
        const struct job *job = &snap->jobs.v[spread->job];

        table_add_row(table, NULL);
        table_cell(table, "%s", job->label);
        table_cell(table, "%s", text_or(job->owner, "-"));
        table_number(table, spread->nodes);
        table_number(table, spread->leaves);
        table_colour(table, spread->leaves > spread->fewest ? "brown" : NULL);
        table_number(table, spread->fewest);
        table_cell(table, "%s", text_or(spread->common, "-"));
        table_cell(table, "%s", text_or(job->nodelist, "-"));
    }
    table_finish(table);
}

void tree_write_jobs_json(FILE *stream, const struct snapshot *snap,
                          const struct job_localities *spreads)
{
    json_t *jobs = json_array();

    for (int i = 0; i < spreads->list.n; i++) {
        const struct job *job = &snap->jobs.v[spreads->list.v[i].job];
        json_t *value = json_pack("{ss ss? ss? ss?}", "job", job->label, "user", job->owner, "name",
                                  job->name, "nodelist", job->nodelist);

        json_object_update_new(value, spread_json(&spreads->list.v[i]));
        json_array_append_new(jobs, value);
    }
    jsonout_document(stream, json_pack("{so}", "jobs", jobs));
}
