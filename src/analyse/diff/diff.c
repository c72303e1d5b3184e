/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rules for each kind of record: what is reported, and which changes only follow from
 * another. */
#include "analyse/diff/diff.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/diff/comparison.h"
#include "util/natsort.h"
#include "util/text.h"

/* --- A node that both snapshots have */

static void compare_uplinks(struct comparison *comparison, int old_index, int new_index)
{
    const struct snapshot *old = comparison->old.snap, *new = comparison->new.snap;
    const struct node *node = &new->nodes.v[new_index];
    struct attachment switches = { KEY_SWITCH, KIND_SWITCH, .old = &old->network.uplinks[old_index],
                                   .new = &new->network.uplinks[new_index] };
    struct attachment cables = { KEY_CABLING, KIND_PHYSICAL_SWITCH,
                                 .old = &old->fabric.uplinks[old_index],
                                 .new = &new->fabric.uplinks[new_index] };
    bool has_moved = comparison_report_move(comparison, KIND_NODE, node, switches);

    if (!has_moved && comparison_both_have_fabrics(comparison) && !diff_cables_are_known(old, new))
        comparison_report_move(comparison, KIND_NODE, node, cables);
}

/* Report a new state, with its reason. Returns whether a new state was reported. */
static bool compare_node_states(struct comparison *comparison, const struct node *old,
                                const struct node *new)
{
    struct change change = { .kind = KIND_NODE,
                             .verb = CHANGE_CHANGED,
                             .key = "state",
                             .before = old->state.text,
                             .after = new->state.text };

    if (text_equal(change.before, change.after) ||
        comparison_ignores(comparison, KIND_NODE, "state"))
        return false;
    if (comparison_ignores(comparison, KIND_JOB, NULL) &&
        node_states_equal_but_for_jobs(&old->state, &new->state))
        return false;
    if (!comparison_ignores(comparison, KIND_NODE, "reason"))
        change.note = new->reason;
    comparison_report(comparison, change, new);
    return true;
}

/* Whether the count of GPUs says all that changed in two lists of GRES. */
static bool only_count_changed(const struct resources *old, const struct resources *new)
{
    const struct resource *old_gpus = resources_find(old, RESOURCE_GPU);
    const struct resource *new_gpus = resources_find(new, RESOURCE_GPU);

    if (resources_find(old, RESOURCE_GRES) || resources_find(new, RESOURCE_GRES))
        return false;
    if (!old_gpus || !new_gpus)
        return !new_gpus || !new_gpus->type;
    if (old_gpus->count != resources_count(old, RESOURCE_GPU) ||
        new_gpus->count != resources_count(new, RESOURCE_GPU))
        return false; /* there are several types */
    return text_equal(old_gpus->type, new_gpus->type);
}

/* If only one snapshot lists the jobs, then what the jobs hold is hidden use in the other. */
static bool hidden_use_is_comparable(const struct comparison *comparison, const struct node *old,
                                     const struct node *new)
{
    if (!comparison_both_have_listing(comparison, LISTING_JOBS))
        return comparison->old.snap->jobs.n == 0 && comparison->new.snap->jobs.n == 0;
    if (!old->hidden && !new->hidden)
        return true;
    return !omissions_touch_node(comparison->new.omissions, old) &&
           !omissions_touch_node(comparison->old.omissions, new);
}

/* Each condition adds the keys that would only repeat a change that is reported. */
static void compare_attributes(struct comparison *comparison, const struct node *old,
                               const struct node *new)
{
    bool is_resized = resource_counts_differ(old->configured, new->configured, RESOURCE_CPU);
    struct strbuf implied = { 0 };

    strbuf_puts(&implied, "state");
    if (compare_node_states(comparison, old, new))
        strbuf_puts(&implied, " reason reason_user reason_time");
    if (!text_equal(old->reason, new->reason))
        strbuf_puts(&implied, " reason_user reason_time");
    if (is_resized && !comparison_ignores(comparison, KIND_NODE, "cpus"))
        strbuf_puts(&implied, " sockets cores threads");
    if (only_count_changed(old->configured, new->configured))
        strbuf_puts(&implied, " gres");
    if ((old->unknown_use ^ new->unknown_use) & KIND_BIT(RESOURCE_GPU))
        strbuf_puts(&implied, " hidden_gpus hidden_gres");
    if (!hidden_use_is_comparable(comparison, old, new))
        strbuf_puts(&implied, " hidden_cpus hidden_gpus hidden_gres hidden_memory");
    if (resource_counts_differ(old->hidden, new->hidden, RESOURCE_CPU))
        strbuf_puts(&implied, " hidden_memory");
    if (only_count_changed(old->hidden, new->hidden) ||
        resource_counts_differ(old->hidden, new->hidden, RESOURCE_GPU))
        strbuf_puts(&implied, " hidden_gres");
    comparison_report_fields(comparison, KIND_NODE, old, new, IMPLIED_KEYS(implied.data));
    strbuf_release(&implied);
}

static void compare_nodes(struct comparison *comparison, int old_index, int new_index)
{
    if (comparison_both_list(comparison, KIND_SWITCH))
        compare_uplinks(comparison, old_index, new_index);
    if (omissions_lists_nodes(comparison->old.omissions) &&
        omissions_lists_nodes(comparison->new.omissions))
        compare_attributes(comparison, &comparison->old.snap->nodes.v[old_index],
                           &comparison->new.snap->nodes.v[new_index]);
}

/* --- A job that both snapshots have */

/* Report that a job has entered its phase. is_new says that the old snapshot lacks the job. */
static void report_phase(struct comparison *comparison, const struct job *job, bool is_new)
{
    struct change change = { .kind = KIND_JOB, .key = is_new ? NULL : "state" };

    if (job->state.phase == JOB_WAITING) {
        change.verb = is_new ? CHANGE_SUBMITTED : CHANGE_REQUEUED;
    } else if (job->state.phase == JOB_ENDED) {
        change.verb = CHANGE_ENDED;
        change.after = job->state.text;
    } else {
        change.verb = CHANGE_STARTED;
        change.after = job->nodelist;
    }
    comparison_report(comparison, change, job);
}

/* Report that a job is on other nodes. Returns whether a move was reported. */
static bool compare_job_nodes(struct comparison *comparison, const struct job *old,
                              const struct job *new)
{
    struct change change = { .kind = KIND_JOB,
                             .verb = CHANGE_MOVED,
                             .key = "nodelist",
                             .before = old->nodelist,
                             .after = new->nodelist };

    if (comparison_same_hosts(comparison, old->nodelist, new->nodelist) ||
        comparison_ignores(comparison, KIND_JOB, "nodelist"))
        return false;
    comparison_report(comparison, change, new);
    return true;
}

/* scontrol prints the blanks in a job's reason as underscores. */
static char as_printed(char c)
{
    return c == ' ' ? '_' : c;
}

static bool same_reason(const char *old, const char *new)
{
    size_t at = 0;

    if (!old || !new)
        return old == new;
    while (old[at] && as_printed(old[at]) == as_printed(new[at]))
        at++;
    return old[at] == new[at];
}

/* Whether the input tells what the job holds on each of its nodes. Without "scontrol -d" the
 * allocations are only our estimate, and a node that is not listed has no allocation at all. */
static bool is_placed(const struct job *job)
{
    for (int i = 0; i < job->allocations.n; i++) {
        const struct resource *cpus = resources_find(job->allocations.v[i].resources, RESOURCE_CPU);

        if (cpus && cpus->count > 0 && !cpus->ids)
            return false;
    }
    return job->allocations.n >= job->node_count;
}

static bool allocations_are_comparable(const struct job *old, const struct job *new)
{
    return !text_equal(old->nodelist, new->nodelist) || (is_placed(old) && is_placed(new));
}

/* Unless SLURM_BITSTR_LEN=0, scontrol ends a long list of tasks with "...". */
static bool is_shortened(const char *tasks, const char *whole)
{
    const char *dots = tasks ? strstr(tasks, "...") : NULL;

    return dots && whole && strncmp(tasks, whole, (size_t)(dots - tasks)) == 0;
}

static void compare_jobs(struct comparison *comparison, const struct job *old,
                         const struct job *new)
{
    bool stays_on_nodes = job_is_on_nodes(old) && job_is_on_nodes(new);
    bool has_new_phase = old->state.phase != new->state.phase;
    struct implied implied = NOTHING_IMPLIED;
    struct strbuf keys = { 0 };

    if (has_new_phase && !stays_on_nodes) {
        report_phase(comparison, new, false);
        implied.flags = FIELD_OF_PHASE | FIELD_OF_NODES;
    } else if (stays_on_nodes && compare_job_nodes(comparison, old, new)) {
        implied.flags = FIELD_OF_NODES;
    } else if (has_new_phase || !stays_on_nodes || !allocations_are_comparable(old, new)) {
        strbuf_puts(&keys, "alloc alloc_memory alloc_gres"); /* as when the job is suspended */
    }
    if (is_shortened(old->array_tasks, new->array_tasks) ||
        is_shortened(new->array_tasks, old->array_tasks))
        strbuf_puts(&keys, " array_tasks");
    if (same_reason(old->reason, new->reason))
        strbuf_puts(&keys, " reason");
    if (resource_counts_differ(old->total, new->total, RESOURCE_MEMORY))
        strbuf_puts(&keys, " alloc_memory");
    if (resource_counts_differ(old->total, new->total, RESOURCE_GPU))
        strbuf_puts(&keys, " alloc_gres");
    implied.keys = keys.data;
    comparison_report_fields(comparison, KIND_JOB, old, new, implied);
    strbuf_release(&keys);
}

/* --- Other records that both snapshots have */

/* Whether a node has joined or left the partition, and no line about the node will say so. There is
 * such a line if the node is added or removed, or if the node's own list of partitions has
 * changed. */
static bool members_differ(const struct comparison *comparison, const char *partition)
{
    const struct snapshot *old = comparison->old.snap, *new = comparison->new.snap;
    bool *was_member = snapshot_partition_members(old, partition);
    bool *is_member = snapshot_partition_members(new, partition);
    bool differs = false;

    for (int i = 0; i < new->nodes.n && !differs; i++) {
        int old_index = snapshot_find(old, KIND_NODE, new->nodes.v[i].name);

        if (old_index >= 0 && was_member[old_index] != is_member[i])
            differs = text_equal(old->nodes.v[old_index].partitions, new->nodes.v[i].partitions);
    }
    free(was_member);
    free(is_member);
    return differs;
}

static void compare_partitions(struct comparison *comparison, const struct partition *old,
                               const struct partition *new)
{
    bool has_other_nodes =
        !text_equal(old->nodelist, new->nodelist) && members_differ(comparison, new->name);

    comparison_report_fields(comparison, KIND_PARTITION, old, new,
                             IMPLIED_KEYS(has_other_nodes ? NULL : "nodelist"));
}

/* A reservation with TIME_FLOAT keeps its distance from the present, so its dates drift. */
static void compare_reservations(struct comparison *comparison, const struct reservation *old,
                                 const struct reservation *new)
{
    bool drifts = reservation_has_flag(new, "TIME_FLOAT") && !comparison->options->all;

    comparison_report_fields(comparison, KIND_RESERVATION, old, new,
                             IMPLIED_KEYS(drifts ? "startdate enddate" : NULL));
}

/* The nodes and children of a switch report their own moves. */
static void compare_switches(struct comparison *comparison, const struct netswitch *old,
                             const struct netswitch *new)
{
    struct attachment parents = { KEY_PARENT, KIND_SWITCH, .old = &old->parents,
                                  .new = &new->parents };

    comparison_report_move(comparison, KIND_SWITCH, new, parents);
    comparison_report_fields(comparison, KIND_SWITCH, old, new, IMPLIED_KEYS("nodelist switches"));
}

/* The hosts of a physical switch report their own moves. So do its cables, if they are known. */
static void compare_physical_switches(struct comparison *comparison, const struct netswitch *old,
                                      const struct netswitch *new)
{
    const char *implied = "nodelist description";

    if (diff_cables_are_known(comparison->old.snap, comparison->new.snap))
        implied = "nodelist description switches";
    comparison_report_fields(comparison, KIND_PHYSICAL_SWITCH, old, new, IMPLIED_KEYS(implied));
}

static bool passes_filter(const struct comparison *comparison, enum kind kind, const void *record)
{
    return diff_filter_has_record(&comparison->options->filter, kind, record);
}

static void compare_records(struct comparison *comparison, enum kind kind, int old_index,
                            int new_index)
{
    const void *old = snapshot_record(comparison->old.snap, kind, old_index);
    const void *new = snapshot_record(comparison->new.snap, kind, new_index);

    if (!passes_filter(comparison, kind, old) && !passes_filter(comparison, kind, new))
        return;
    switch (kind) {
    case KIND_NODE:
        compare_nodes(comparison, old_index, new_index);
        break;
    case KIND_JOB:
        compare_jobs(comparison, old, new);
        break;
    case KIND_PARTITION:
        compare_partitions(comparison, old, new);
        break;
    case KIND_RESERVATION:
        compare_reservations(comparison, old, new);
        break;
    case KIND_ASSOCIATION:
        compare_associations(comparison, old, new);
        break;
    case KIND_QOS_LIMITS:
        compare_qos_limits(comparison, old, new);
        break;
    case KIND_SWITCH:
        compare_switches(comparison, old, new);
        break;
    case KIND_PHYSICAL_SWITCH:
        compare_physical_switches(comparison, old, new);
        break;
    default:
        comparison_report_fields(comparison, kind, old, new, NOTHING_IMPLIED);
    }
}

/* --- Records that only one snapshot has */

/* A physical switch that is also a switch of the network is reported only as the latter. */
static bool is_reported_as_switch(const struct snapshot *snap, enum kind kind, const void *record)
{
    return kind == KIND_PHYSICAL_SWITCH && snapshot_lookup(snap, KIND_SWITCH, record_key(record));
}

/* Report a record that one snapshot lacks, if that snapshot may only have left the record out.
 * Returns whether the record was such a case. */
static bool report_omitted(struct comparison *comparison, const struct compared_state *lacking,
                           enum kind kind, const void *record)
{
    struct change change = {
        .kind = kind,
        .verb = lacking == &comparison->old ? CHANGE_LISTED : CHANGE_UNLISTED,
        .note = omissions_explain(lacking->omissions, kind, record),
    };

    if (change.note)
        comparison_report(comparison, change, record);
    return change.note != NULL;
}

/* Whether the job's own start time shows that the job has started since the old snapshot. */
static bool has_started_since(const struct snapshot *old, const struct job *job)
{
    if (!moment_is_known(old->cluster.time) || !moment_is_known(job->start_time))
        return false;
    return job_is_on_nodes(job) && moment_minus(job->start_time, old->cluster.time) > 0;
}

static void report_added(struct comparison *comparison, enum kind kind, int index)
{
    const struct snapshot *snap = comparison->new.snap;
    const void *record = snapshot_record(snap, kind, index);
    struct change change = { .kind = kind, .verb = CHANGE_ADDED };

    if (!passes_filter(comparison, kind, record))
        return;
    if (!(kind == KIND_JOB && has_started_since(comparison->old.snap, record)) &&
        report_omitted(comparison, &comparison->old, kind, record))
        return;
    if (kind == KIND_NODE)
        change.after =
            comparison_list_switches(&comparison->new, KIND_SWITCH, &snap->network.uplinks[index]);
    if (kind == KIND_RESERVATION)
        change.after = snap->reservations.v[index].nodelist;
    if (kind == KIND_JOB)
        report_phase(comparison, record, true);
    else if (!is_reported_as_switch(snap, kind, record))
        comparison_report(comparison, change, record);
}

static void report_removed(struct comparison *comparison, enum kind kind, int index)
{
    const struct snapshot *snap = comparison->old.snap;
    const void *record = snapshot_record(snap, kind, index);
    struct change change = { .kind = kind, .verb = CHANGE_REMOVED };

    if (!passes_filter(comparison, kind, record) ||
        report_omitted(comparison, &comparison->new, kind, record))
        return;
    if (kind == KIND_JOB && snap->jobs.v[index].state.phase != JOB_ENDED)
        change.verb = CHANGE_ENDED;
    if (!is_reported_as_switch(snap, kind, record))
        comparison_report(comparison, change, record);
}

/* --- The whole */

/* Both snapshots have their records in natural order, so one pass pairs them. */
static void compare_kind(struct comparison *comparison, enum kind kind)
{
    const struct snapshot *old = comparison->old.snap, *new = comparison->new.snap;
    int old_count = snapshot_count(old, kind), new_count = snapshot_count(new, kind);
    int o = 0, n = 0;

    while (o < old_count && n < new_count) {
        int order =
            natsort_compare_first(snapshot_record(old, kind, o), snapshot_record(new, kind, n));

        if (order == 0)
            compare_records(comparison, kind, o, n);
        else if (order < 0)
            report_removed(comparison, kind, o);
        else
            report_added(comparison, kind, n);
        if (order <= 0)
            o++;
        if (order >= 0)
            n++;
    }
    for (; o < old_count; o++)
        report_removed(comparison, kind, o);
    for (; n < new_count; n++)
        report_added(comparison, kind, n);
}

/* The bit of a kind, if state does not list that kind and other has records of it; else 0. */
static unsigned unlisted_bit(const struct compared_state *state, const struct compared_state *other,
                             enum kind kind)
{
    bool is_unlisted = !comparison_lists(state, kind);

    if (kind == KIND_NODE) /* with a topology alone, only the nodes' names are compared */
        is_unlisted =
            !omissions_lists_nodes(state->omissions) && omissions_lists_nodes(other->omissions);
    if (!is_unlisted || !snapshot_knows_kind(state->snap, kind))
        return 0;
    return snapshot_count(other->snap, kind) > 0 ? KIND_BIT(kind) : 0;
}

void diff_snapshots(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                    const struct diff_options *options, diff_format_fn *format)
{
    struct comparison comparison = {
        .changes = changes,
        .options = options,
        .format = format,
        .old = { .snap = old, .omissions = omissions_create(old, new) },
        .new = { .snap = new, .omissions = omissions_create(new, old) },
    };

    if (!diff_filter_is_set(&options->filter))
        comparison_report_fields(&comparison, KIND_CLUSTER, &old->cluster, &new->cluster,
                                 NOTHING_IMPLIED);
    for (enum kind kind = KIND_NODE; kind < KIND_COUNT; kind++) {
        if (record_types[kind].drifts && !options->all)
            continue;
        changes->unlisted_in_old |= unlisted_bit(&comparison.old, &comparison.new, kind);
        changes->unlisted_in_new |= unlisted_bit(&comparison.new, &comparison.old, kind);
        if (!snapshot_knows_kind(old, kind) || !snapshot_knows_kind(new, kind))
            continue;
        if (!comparison_both_list(&comparison, kind))
            continue;
        if (kind != KIND_PHYSICAL_SWITCH || comparison_both_have_fabrics(&comparison))
            compare_kind(&comparison, kind);
    }
    diff_cables(changes, old, new, &options->ignored, &options->filter);
    omissions_destroy(comparison.old.omissions);
    omissions_destroy(comparison.new.omissions);
    strbuf_release(&comparison.old.text);
    strbuf_release(&comparison.new.text);
}
