/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/diff/diff.h"

#include <stdlib.h>

#include "analyse/diff/diff_cables.h"
#include "analyse/diff/diff_ignore.h"
#include "analyse/diff/diff_jobs.h"
#include "analyse/diff/diff_nodes.h"
#include "analyse/diff/differ.h"
#include "util/natsort.h"
#include "util/text.h"

int diff_check_options(const struct diff_options *options, struct error *err)
{
    return diff_ignore_check(&options->ignored, err);
}

/* Whether a node has joined or left the partition, and no line about the node will say so. There is
 * such a line if the node is added or removed, or if its own list of partitions has changed. */
static bool members_differ(const struct differ *differ, const char *partition)
{
    const struct snapshot *old = differ->old.snap, *new = differ->new.snap;
    bool *was_member = snapshot_partition_members(old, partition);
    bool *is_member = snapshot_partition_members(new, partition);
    bool differs = false;

    for (int i = 0; i < new->nodes.n && !differs; i++) {
        int twin = snapshot_find(old, KIND_NODE, new->nodes.v[i].name);

        if (twin >= 0 && was_member[twin] != is_member[i])
            differs = text_equal(old->nodes.v[twin].partitions, new->nodes.v[i].partitions);
    }
    free(was_member);
    free(is_member);
    return differs;
}

static void compare_partitions(struct differ *differ, const struct partition *old,
                               const struct partition *new)
{
    bool has_other_nodes =
        !text_equal(old->nodelist, new->nodelist) && members_differ(differ, new->name);

    differ_compare_fields(differ, KIND_PARTITION, old, new,
                          IMPLIED_KEYS(has_other_nodes ? NULL : "nodelist"));
}

/* One that floats keeps its distance from the present. */
static void compare_reservations(struct differ *differ, const struct reservation *old,
                                 const struct reservation *new)
{
    bool drifts = text_in_list(new->flags, ',', "TIME_FLOAT") && !differ->options->all;

    differ_compare_fields(differ, KIND_RESERVATION, old, new,
                          IMPLIED_KEYS(drifts ? "startdate enddate" : NULL));
}

/* Its nodes and children report their own moves. */
static void compare_switches(struct differ *differ, const struct netswitch *old,
                             const struct netswitch *new)
{
    struct attachment parents = { KEY_PARENT, KIND_SWITCH, .old = &old->parents,
                                  .new = &new->parents };

    differ_compare_attachment(differ, KIND_SWITCH, new, parents);
    differ_compare_fields(differ, KIND_SWITCH, old, new, IMPLIED_KEYS("nodelist switches"));
}

/* Its hosts report their own moves. So do its cables, where those are known. */
static void compare_physical_switches(struct differ *differ, const struct netswitch *old,
                                      const struct netswitch *new)
{
    const char *implied = "nodelist description";

    if (diff_cables_are_known(differ->old.snap, differ->new.snap))
        implied = "nodelist description switches";
    differ_compare_fields(differ, KIND_PHYSICAL_SWITCH, old, new, IMPLIED_KEYS(implied));
}

static bool is_in_focus(const struct differ *differ, enum kind kind, const void *record)
{
    return diff_focus_has_record(&differ->options->focus, kind, record);
}

static void compare_records(struct differ *differ, enum kind kind, int old_index, int new_index)
{
    const void *old = snapshot_record(differ->old.snap, kind, old_index);
    const void *new = snapshot_record(differ->new.snap, kind, new_index);

    if (!is_in_focus(differ, kind, old) && !is_in_focus(differ, kind, new))
        return;
    switch (kind) {
    case KIND_NODE:
        diff_nodes(differ, old_index, new_index);
        break;
    case KIND_JOB:
        diff_jobs(differ, old, new);
        break;
    case KIND_PARTITION:
        compare_partitions(differ, old, new);
        break;
    case KIND_RESERVATION:
        compare_reservations(differ, old, new);
        break;
    case KIND_SWITCH:
        compare_switches(differ, old, new);
        break;
    case KIND_PHYSICAL_SWITCH:
        compare_physical_switches(differ, old, new);
        break;
    default:
        differ_compare_fields(differ, kind, old, new, NOTHING_IMPLIED);
    }
}

/* A physical switch that is a switch of the tree too is reported as that. */
static bool is_reported_as_switch(const struct snapshot *snap, enum kind kind, const void *record)
{
    return kind == KIND_PHYSICAL_SWITCH && snapshot_lookup(snap, KIND_SWITCH, record_key(record));
}

/* Report a record that one side lacks, if that side may only have left it out. Returns whether
 * that is so. */
static bool report_omitted(struct differ *differ, const struct side *lacking, enum kind kind,
                           const void *record)
{
    struct change change = {
        .kind = kind,
        .verb = lacking == &differ->old ? CHANGE_LISTED : CHANGE_UNLISTED,
        .note = omissions_explain(lacking->omissions, kind, record),
    };

    if (change.note)
        differ_report(differ, change, record);
    return change.note != NULL;
}

/* It is plain from the job's own dates if it has started since the old state. */
static bool has_started_since(const struct snapshot *old, const struct job *job)
{
    if (!moment_is_known(old->cluster.time) || !moment_is_known(job->start_time))
        return false;
    return job_is_on_nodes(job) && moment_minus(job->start_time, old->cluster.time) > 0;
}

static void report_added(struct differ *differ, enum kind kind, int index)
{
    const struct snapshot *snap = differ->new.snap;
    const void *record = snapshot_record(snap, kind, index);
    struct change change = { .kind = kind, .verb = CHANGE_ADDED };

    if (!is_in_focus(differ, kind, record))
        return;
    if (!(kind == KIND_JOB && has_started_since(differ->old.snap, record)) &&
        report_omitted(differ, &differ->old, kind, record))
        return;
    if (kind == KIND_NODE)
        change.after =
            differ_list_switches(&differ->new, KIND_SWITCH, &snap->network.uplinks[index]);
    if (kind == KIND_RESERVATION)
        change.after = snap->reservations.v[index].nodelist;
    if (kind == KIND_JOB)
        diff_jobs_report_phase(differ, record, true);
    else if (!is_reported_as_switch(snap, kind, record))
        differ_report(differ, change, record);
}

static void report_removed(struct differ *differ, enum kind kind, int index)
{
    const struct snapshot *snap = differ->old.snap;
    const void *record = snapshot_record(snap, kind, index);
    struct change change = { .kind = kind, .verb = CHANGE_REMOVED };

    if (!is_in_focus(differ, kind, record) || report_omitted(differ, &differ->new, kind, record))
        return;
    if (kind == KIND_JOB && snap->jobs.v[index].state.phase != JOB_ENDED)
        change.verb = CHANGE_ENDED;
    if (!is_reported_as_switch(snap, kind, record))
        differ_report(differ, change, record);
}

/* Both snapshots have their records in natural order, so one pass pairs them. */
static void compare_kind(struct differ *differ, enum kind kind)
{
    const struct snapshot *old = differ->old.snap, *new = differ->new.snap;
    int old_count = snapshot_count(old, kind), new_count = snapshot_count(new, kind);
    int o = 0, n = 0;

    while (o < old_count && n < new_count) {
        int order =
            natsort_compare_first(snapshot_record(old, kind, o), snapshot_record(new, kind, n));

        if (order == 0)
            compare_records(differ, kind, o, n);
        else if (order < 0)
            report_removed(differ, kind, o);
        else
            report_added(differ, kind, n);
        if (order <= 0)
            o++;
        if (order >= 0)
            n++;
    }
    for (; o < old_count; o++)
        report_removed(differ, kind, o);
    for (; n < new_count; n++)
        report_added(differ, kind, n);
}

/* The bit of a kind, if the side does not list it and the other has some to compare. */
static unsigned unlisted_bit(const struct side *side, const struct side *other, enum kind kind)
{
    bool is_unlisted = !differ_lists(side, kind);

    if (kind == KIND_NODE) /* the names of a topology are compared, but nothing else */
        is_unlisted =
            !omissions_lists_nodes(side->omissions) && omissions_lists_nodes(other->omissions);
    if (!is_unlisted || !snapshot_knows_kind(side->snap, kind))
        return 0;
    return snapshot_count(other->snap, kind) > 0 ? KIND_BIT(kind) : 0;
}

void diff_snapshots(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                    const struct diff_options *options, diff_format_fn *format)
{
    struct differ differ = {
        .changes = changes,
        .options = options,
        .format = format,
        .old = { .snap = old, .omissions = omissions_create(old, new) },
        .new = { .snap = new, .omissions = omissions_create(new, old) },
    };

    if (!diff_focus_is_set(&options->focus))
        differ_compare_fields(&differ, KIND_CLUSTER, &old->cluster, &new->cluster, NOTHING_IMPLIED);
    for (enum kind kind = KIND_NODE; kind < KIND_COUNT; kind++) {
        changes->unlisted_in_old |= unlisted_bit(&differ.old, &differ.new, kind);
        changes->unlisted_in_new |= unlisted_bit(&differ.new, &differ.old, kind);
        if (!snapshot_knows_kind(old, kind) || !snapshot_knows_kind(new, kind))
            continue;
        if (!differ_both_list(&differ, kind))
            continue;
        if (kind != KIND_PHYSICAL_SWITCH || differ_both_have_fabrics(&differ))
            compare_kind(&differ, kind);
    }
    diff_cables(changes, old, new, &options->ignored, &options->focus);
    omissions_destroy(differ.old.omissions);
    omissions_destroy(differ.new.omissions);
    strbuf_release(&differ.old.text);
    strbuf_release(&differ.new.text);
}
