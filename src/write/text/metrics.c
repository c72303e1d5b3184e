/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/metrics.h"

#include <inttypes.h>
#include <stdlib.h>

#include "util/text.h"

#define BYTES_PER_MIB (1024.0 * 1024.0)

/* What a series is about: a leaf, or all leaves that have the same labels. */
struct leaf {
    const char *labels; /* cluster, switch and path */
    struct usage usage;
    int nodes[NODE_CONDITION_COUNT];
    int unknown_nodes; /* among the nodes that count as up: no state and no job is known */
};

struct metrics {
    FILE *stream;
    const struct metrics_report *report;
    char *cluster_label;
    struct VEC_OF(struct leaf) leaves;
    struct strtab labels; /* of each leaf */
};

static void add_label(struct strbuf *labels, const char *name, const char *value)
{
    strbuf_separate(labels, ",");
    strbuf_printf(labels, "%s=\"", name);
    for (; *value; value++) {
        if (*value == '"' || *value == '\\')
            strbuf_putc(labels, '\\');
        strbuf_putc(labels, *value);
    }
    strbuf_putc(labels, '"');
}

static void add_path(struct strbuf *path, const struct display *display,
                     const struct display_box *box)
{
    if (box->parent >= 0)
        add_path(path, display, &display->boxes.v[box->parent]);
    strbuf_separate(path, "/");
    strbuf_puts(path, box->name);
}

static void count_nodes(struct leaf *leaf, const struct metrics_report *report,
                        const struct display_box *box)
{
    for (int i = box->first; i < box->first + box->count; i++) {
        const struct node *node = &report->snap->nodes.v[report->display->order[i]];
        bool is_in_use = node->allocations.n > 0 || node->hidden;

        leaf->nodes[node->condition]++;
        if (node->condition == NODE_UP && node->state.base == NODE_BASE_UNKNOWN && !is_in_use)
            leaf->unknown_nodes++;
    }
}

/* Leaves with the same labels make one series: a real switch or group may have the name that we
 * give to the nodes on no switch. */
static void add_leaf(struct metrics *metrics, const struct display_box *box,
                     const struct usage *usage)
{
    struct strbuf labels = { 0 }, path = { 0 };
    int index;

    add_path(&path, metrics->report->display, box);
    strbuf_puts(&labels, metrics->cluster_label);
    add_label(&labels, "switch", box->name);
    add_label(&labels, "path", path.data);
    index = strtab_add(&metrics->labels, labels.data);
    if (index == metrics->leaves.n)
        vec_push(&metrics->leaves, (struct leaf){ .labels = metrics->labels.strings.v[index] });
    usage_add(&metrics->leaves.v[index].usage, usage);
    count_nodes(&metrics->leaves.v[index], metrics->report, box);
    strbuf_release(&labels);
    strbuf_release(&path);
}

static void find_leaves(struct metrics *metrics)
{
    const struct metrics_report *report = metrics->report;
    const struct display *display = report->display;
    struct display_box all = { .name = NO_SWITCH_NAME,
                               .parent = -1,
                               .count = report->snap->nodes.n };

    if (display->roots.n == 0)
        add_leaf(metrics, &all, &report->usage->total);
    for (int i = 0; i < display->boxes.n; i++) {
        if (display->boxes.v[i].children.n == 0)
            add_leaf(metrics, &display->boxes.v[i], &report->usage->of_box[i]);
    }
}

static void begin_metric(const struct metrics *metrics, const char *name, const char *help)
{
    fprintf(metrics->stream, "# HELP lml_slurm_%s %s\n# TYPE lml_slurm_%s gauge\n", name, help,
            name);
}

static void write_amounts(const struct metrics *metrics, const char *name, const char *labels,
                          const struct amounts *amounts, double unit)
{
    for (enum amount_part part = 0; part < AMOUNT_PART_COUNT; part++)
        fprintf(metrics->stream, "lml_slurm_%s{%s,state=\"%s\"} %.0f\n", name, labels,
                amount_part_name(part), (double)amounts_part(amounts, part) * unit);
}

static void write_resource(const struct metrics *metrics, const char *name, enum resource_kind kind,
                           double unit)
{
    for (int i = 0; i < metrics->leaves.n; i++) {
        const struct leaf *leaf = &metrics->leaves.v[i];

        write_amounts(metrics, name, leaf->labels, &leaf->usage.amounts[kind], unit);
    }
}

static void write_gpus(const struct metrics *metrics, const struct leaf *leaf)
{
    for (int i = 0; i < leaf->usage.gpu_types.n; i++) {
        const struct gpu_usage *gpus = &leaf->usage.gpu_types.v[i];
        struct strbuf labels = { 0 };

        strbuf_puts(&labels, leaf->labels);
        add_label(&labels, "type", gpu_usage_type_name(gpus));
        write_amounts(metrics, "gpus", labels.data, &gpus->amounts, 1);
        strbuf_release(&labels);
    }
}

static void write_node_count(const struct metrics *metrics, const struct leaf *leaf,
                             const char *state, int count)
{
    fprintf(metrics->stream, "lml_slurm_nodes{%s,state=\"%s\"} %d\n", leaf->labels, state, count);
}

static void write_nodes(const struct metrics *metrics, const struct leaf *leaf)
{
    int busy = leaf->nodes[NODE_UP] - leaf->usage.idle - leaf->unknown_nodes;

    write_node_count(metrics, leaf, "idle", leaf->usage.idle);
    write_node_count(metrics, leaf, "busy", busy);
    for (enum node_condition condition = NODE_UP + 1; condition < NODE_CONDITION_COUNT; condition++)
        write_node_count(metrics, leaf, node_condition_name(condition), leaf->nodes[condition]);
    if (leaf->unknown_nodes > 0)
        write_node_count(metrics, leaf, "unknown", leaf->unknown_nodes);
}

static void write_by_leaf(const struct metrics *metrics)
{
    begin_metric(metrics, "cpus", "CPUs on the nodes of a leaf switch.");
    write_resource(metrics, "cpus", RESOURCE_CPU, 1);
    begin_metric(metrics, "gpus", "GPUs on the nodes of a leaf switch.");
    for (int i = 0; i < metrics->leaves.n; i++)
        write_gpus(metrics, &metrics->leaves.v[i]);
    begin_metric(metrics, "memory_bytes",
                 "Memory on the nodes of a leaf switch, as Slurm allocates it.");
    write_resource(metrics, "memory_bytes", RESOURCE_MEMORY, BYTES_PER_MIB);
    begin_metric(metrics, "nodes", "Nodes of a leaf switch.");
    for (int i = 0; i < metrics->leaves.n; i++)
        write_nodes(metrics, &metrics->leaves.v[i]);
}

static void write_jobs(const struct metrics *metrics, const struct ints *counts)
{
    begin_metric(metrics, "running_jobs",
                 "Running jobs, by the number of leaf switches that they span.");
    for (int leaves = 0; leaves < counts->n; leaves++) {
        if (counts->v[leaves] > 0)
            fprintf(metrics->stream, "lml_slurm_running_jobs{%s,leaves=\"%d\"} %d\n",
                    metrics->cluster_label, leaves, counts->v[leaves]);
    }
}

static void write_waiting_series(const struct metrics *metrics, const char *name,
                                 const struct waiting_count *count, int64_t value)
{
    struct strbuf labels = { 0 };

    strbuf_puts(&labels, metrics->cluster_label);
    add_label(&labels, "partition", text_or(count->partition, ""));
    add_label(&labels, "reason", count->reason);
    fprintf(metrics->stream, "lml_slurm_%s{%s} %" PRId64 "\n", name, labels.data, value);
    strbuf_release(&labels);
}

static void write_waiting_jobs(const struct metrics *metrics, const struct waiting_counts *counts)
{
    begin_metric(metrics, "waiting_jobs", "Waiting jobs, with each task of an array.");
    for (int i = 0; i < counts->n; i++)
        write_waiting_series(metrics, "waiting_jobs", &counts->v[i], counts->v[i].jobs);
    begin_metric(metrics, "oldest_waiting_job_age_seconds",
                 "How long ago the oldest of the waiting jobs was submitted.");
    for (int i = 0; i < counts->n; i++) {
        if (counts->v[i].oldest_s != NONE)
            write_waiting_series(metrics, "oldest_waiting_job_age_seconds", &counts->v[i],
                                 counts->v[i].oldest_s);
    }
}

static void write_cables(const struct metrics *metrics, const struct link_problems *links)
{
    begin_metric(metrics, "faulty_cables",
                 "InfiniBand cables that are slower than similar cables, or missing.");
    for (enum link_problem_kind kind = LINK_SLOW; kind <= LINK_MISSING; kind++) {
        int count = 0;

        for (int i = 0; i < links->list.n; i++)
            count += links->list.v[i].kind == kind;
        fprintf(metrics->stream, "lml_slurm_faulty_cables{%s,kind=\"%s\"} %d\n",
                metrics->cluster_label, link_problem_kind_name(kind), count);
    }
}

/* Under PrivateData, CPUs that no visible job holds are held by other users' jobs. */
static bool shows_running_jobs(const struct snapshot *snap)
{
    if (snap->cluster.private_data & PRIVATE_JOBS &&
        snapshot_count_nodes_with_hidden_jobs(snap) > 0)
        return false;
    return snapshot_lists(snap, KIND_JOB);
}

/* A series that is unknown is left out, so that no 0 passes for good news. */
void metrics_write(FILE *stream, const struct metrics_report *report)
{
    const struct cluster *cluster = &report->snap->cluster;
    struct metrics metrics = { .stream = stream, .report = report };
    struct strbuf label = { 0 };

    add_label(&label, "cluster", text_or(cluster->name, "cluster"));
    metrics.cluster_label = label.data;
    find_leaves(&metrics);
    write_by_leaf(&metrics);
    if (shows_running_jobs(report->snap))
        write_jobs(&metrics, report->jobs_by_leaves);
    if (report->waiting)
        write_waiting_jobs(&metrics, report->waiting);
    if (report->links)
        write_cables(&metrics, report->links);
    if (cluster->time.epoch >= 0) {
        begin_metric(&metrics, "snapshot_timestamp_seconds", "When the state was read.");
        fprintf(stream, "lml_slurm_snapshot_timestamp_seconds{%s} %" PRId64 "\n", label.data,
                cluster->time.epoch);
    }
    for (int i = 0; i < metrics.leaves.n; i++)
        usage_release(&metrics.leaves.v[i].usage);
    free(metrics.leaves.v);
    strtab_release(&metrics.labels);
    strbuf_release(&label);
}
