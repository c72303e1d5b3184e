/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/diff.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/diff_cables.h"
#include "analyse/diff_ignore.h"
#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Fields whose change follows from another that is reported, and so is not reported beside it. */
struct implied {
    const char *keys; /* with blanks between them; may be NULL */
    unsigned flags;   /* and every field with any of these */
};

#define NOTHING_IMPLIED ((struct implied){ 0 })
#define IMPLIED_KEYS(list) ((struct implied){ .keys = (list) })

struct side {
    const struct snapshot *snap;
    struct strbuf text; /* of the value at hand */
};

struct differ {
    struct changes *changes;
    const struct diff_options *options;
    diff_format_fn *format;
    struct side old, new;
};

int diff_check_options(const struct diff_options *options, struct error *err)
{
    return diff_ignore_check(&options->ignored, err);
}

static bool is_ignored(const struct differ *differ, enum kind kind, const char *key)
{
    return diff_ignores(&differ->options->ignored, kind, key);
}

static const char *name_of(enum kind kind, const void *record)
{
    if (kind == KIND_JOB)
        return ((const struct job *)record)->label;
    return kind == KIND_CLUSTER ? NULL : record_key(record);
}

static void report(struct differ *differ, struct change change, const void *record)
{
    if (!is_ignored(differ, change.kind, change.key))
        changes_add(differ->changes, change, name_of(change.kind, record));
}

/* Whether two lists are spellings of the same hosts. One that is longer than the cluster is
 * not worth expanding. */
static bool same_hosts(const struct differ *differ, const char *old, const char *new)
{
    struct strtab hosts = { 0 };
    struct hostlist_walk walk;
    struct error cannot_happen;
    const char *host;
    int count;

    if (text_equal(old, new))
        return true;
    count = hostlist_count(old, &cannot_happen);
    if (count != hostlist_count(new, &cannot_happen) || count > differ->new.snap->nodes.n)
        return false;
    hostlist_begin(&walk, old);
    for (host = hostlist_next(&walk); host; host = hostlist_next(&walk))
        strtab_add(&hosts, host);
    hostlist_begin(&walk, new);
    do
        host = hostlist_next(&walk);
    while (host && strtab_find(&hosts, host) >= 0);
    strtab_release(&hosts);
    return !host;
}

static bool both_have_format(const struct differ *differ, int version)
{
    return snapshot_has_format(differ->old.snap, version) &&
           snapshot_has_format(differ->new.snap, version);
}

static bool both_have_listing(const struct differ *differ, enum listing listing)
{
    return differ->old.snap->cluster.listings & differ->new.snap->cluster.listings &listing;
}

static bool is_compared(const struct differ *differ, const struct field *field)
{
    if (field->flags & FIELD_UNSTORED || !both_have_format(differ, field->since))
        return false;
    if (field->flags & FIELD_OF_CONFIG && !both_have_listing(differ, LISTING_CONFIG))
        return false;
    return differ->options->all || !(field->flags & FIELD_DRIFTS);
}

/* Report each field that differs. */
static void compare_fields(struct differ *differ, enum kind kind, const void *old, const void *new,
                           struct implied implied)
{
    FOR_EACH_FIELD (field, kind) {
        struct change change = { .kind = kind, .verb = CHANGE_CHANGED, .key = field->key };

        if (!is_compared(differ, field) || field_equal(field, old, new))
            continue;
        if (field->flags & implied.flags || text_in_list(implied.keys, ' ', field->key))
            continue;
        change.before = differ->format(differ->old.snap, field, old, &differ->old.text);
        change.after = differ->format(differ->new.snap, field, new, &differ->new.text);
        if (text_equal(change.before, change.after))
            continue;
        if (field->type == FIELD_HOSTS && same_hosts(differ, change.before, change.after))
            continue;
        report(differ, change, new);
    }
}

static const char *list_switches(struct side *side, enum kind kind, const struct ints *switches)
{
    strbuf_truncate(&side->text, 0);
    snapshot_format(side->snap, kind, switches, &side->text);
    return strbuf_str(&side->text);
}

/* What a node or a switch hangs on, in both snapshots. */
struct attachment {
    const char *key;
    enum kind switch_kind;
    const struct ints *old, *new;
};

/* Report a move if they differ, and say whether they did. */
static bool compare_attachment(struct differ *differ, enum kind kind, const void *record,
                               struct attachment attachment)
{
    struct change change = {
        .kind = kind,
        .verb = CHANGE_MOVED,
        .key = attachment.key,
        .before = list_switches(&differ->old, attachment.switch_kind, attachment.old),
        .after = list_switches(&differ->new, attachment.switch_kind, attachment.new),
    };

    if (text_equal(change.before, change.after))
        return false;
    report(differ, change, record);
    return true;
}

static bool both_have_fabrics(const struct differ *differ)
{
    return differ->old.snap->fabric.switches.n > 0 && differ->new.snap->fabric.switches.n > 0;
}

static void compare_uplinks(struct differ *differ, int old_index, int new_index)
{
    const struct snapshot *old = differ->old.snap, *new = differ->new.snap;
    const struct node *node = &new->nodes.v[new_index];
    struct attachment switches = { KEY_SWITCH, KIND_SWITCH, .old = &old->network.uplinks[old_index],
                                   .new = &new->network.uplinks[new_index] };
    struct attachment cables = { KEY_CABLING, KIND_PHYSICAL_SWITCH,
                                 .old = &old->fabric.uplinks[old_index],
                                 .new = &new->fabric.uplinks[new_index] };
    bool has_moved = compare_attachment(differ, KIND_NODE, node, switches);

    if (!has_moved && both_have_fabrics(differ) && !diff_cables_are_known(old, new))
        compare_attachment(differ, KIND_NODE, node, cables);
}

/* Report a new state, with its reason. Returns whether there was one to report. */
static bool compare_node_states(struct differ *differ, const struct node *old,
                                const struct node *new)
{
    struct change change = { .kind = KIND_NODE,
                             .verb = CHANGE_CHANGED,
                             .key = "state",
                             .before = old->state.text,
                             .after = new->state.text };

    if (text_equal(change.before, change.after) || is_ignored(differ, KIND_NODE, "state"))
        return false;
    if (!is_ignored(differ, KIND_NODE, "reason"))
        change.note = new->reason;
    report(differ, change, new);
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

static bool count_differs(const struct resources *old, const struct resources *new,
                          enum resource_kind kind)
{
    return resources_count(old, kind) != resources_count(new, kind);
}

static void compare_nodes(struct differ *differ, const struct node *old, const struct node *new)
{
    bool is_resized = count_differs(old->configured, new->configured, RESOURCE_CPU);
    struct strbuf implied = { 0 };

    strbuf_puts(&implied, "state");
    if (compare_node_states(differ, old, new))
        strbuf_puts(&implied, " reason reason_user reason_time");
    if (!text_equal(old->reason, new->reason))
        strbuf_puts(&implied, " reason_user reason_time");
    if (is_resized && !is_ignored(differ, KIND_NODE, "cpus"))
        strbuf_puts(&implied, " sockets cores threads");
    if (only_count_changed(old->configured, new->configured))
        strbuf_puts(&implied, " gres");
    if (!both_have_listing(differ, LISTING_JOBS) &&
        differ->old.snap->jobs.n + differ->new.snap->jobs.n > 0)
        strbuf_puts(&implied, " hidden_cpus hidden_gpus hidden_gres hidden_memory");
    if (count_differs(old->hidden, new->hidden, RESOURCE_CPU))
        strbuf_puts(&implied, " hidden_memory");
    if (only_count_changed(old->hidden, new->hidden) ||
        count_differs(old->hidden, new->hidden, RESOURCE_GPU))
        strbuf_puts(&implied, " hidden_gres");
    compare_fields(differ, KIND_NODE, old, new, IMPLIED_KEYS(implied.data));
    strbuf_release(&implied);
}

/* Say that a job has entered its phase. is_new says that the old snapshot lacks it. */
static void report_phase(struct differ *differ, const struct job *job, bool is_new)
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
    report(differ, change, job);
}

/* Report that a job is on other nodes. Returns whether there was that to report. */
static bool compare_job_nodes(struct differ *differ, const struct job *old, const struct job *new)
{
    struct change change = { .kind = KIND_JOB,
                             .verb = CHANGE_MOVED,
                             .key = "nodelist",
                             .before = old->nodelist,
                             .after = new->nodelist };

    if (same_hosts(differ, old->nodelist, new->nodelist) ||
        is_ignored(differ, KIND_JOB, "nodelist"))
        return false;
    report(differ, change, new);
    return true;
}

/* scontrol prints the blanks in a job's reason as underscores. */
static bool same_reason(const char *old, const char *new)
{
    if (!old || !new)
        return old == new;
    for (; *old && *new; old++, new ++) {
        if (*old != *new && !(strchr(" _", *old) && strchr(" _", *new)))
            return false;
    }
    return *old == *new;
}

static void compare_jobs(struct differ *differ, const struct job *old, const struct job *new)
{
    bool stays_on_nodes = job_is_on_nodes(old) && job_is_on_nodes(new);
    bool has_new_phase = old->state.phase != new->state.phase;
    struct implied implied = NOTHING_IMPLIED;
    struct strbuf keys = { 0 };

    if (has_new_phase && !stays_on_nodes) {
        report_phase(differ, new, false);
        implied.flags = FIELD_OF_PHASE | FIELD_OF_NODES;
    } else if (stays_on_nodes && compare_job_nodes(differ, old, new)) {
        implied.flags = FIELD_OF_NODES;
    } else if (has_new_phase || !stays_on_nodes) { /* it was suspended or resumed, or cleaned up */
        strbuf_puts(&keys, "alloc alloc_memory alloc_gres");
    }
    if (same_reason(old->reason, new->reason))
        strbuf_puts(&keys, " reason");
    if (count_differs(old->total, new->total, RESOURCE_MEMORY))
        strbuf_puts(&keys, " alloc_memory");
    if (count_differs(old->total, new->total, RESOURCE_GPU))
        strbuf_puts(&keys, " alloc_gres");
    implied.keys = keys.data;
    compare_fields(differ, KIND_JOB, old, new, implied);
    strbuf_release(&keys);
}

/* Whether membership changed for a node that does not report that, or its own coming, itself. */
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

    compare_fields(differ, KIND_PARTITION, old, new,
                   IMPLIED_KEYS(has_other_nodes ? NULL : "nodelist"));
}

/* One that floats keeps its distance from the present. */
static void compare_reservations(struct differ *differ, const struct reservation *old,
                                 const struct reservation *new)
{
    bool drifts = text_in_list(new->flags, ',', "TIME_FLOAT") && !differ->options->all;

    compare_fields(differ, KIND_RESERVATION, old, new,
                   IMPLIED_KEYS(drifts ? "startdate enddate" : NULL));
}

/* Its nodes and children report their own moves. */
static void compare_switches(struct differ *differ, const struct netswitch *old,
                             const struct netswitch *new)
{
    struct attachment parents = { KEY_PARENT, KIND_SWITCH, .old = &old->parents,
                                  .new = &new->parents };

    compare_attachment(differ, KIND_SWITCH, new, parents);
    compare_fields(differ, KIND_SWITCH, old, new, IMPLIED_KEYS("nodelist switches"));
}

static void compare_records(struct differ *differ, enum kind kind, int old_index, int new_index)
{
    const void *old = snapshot_record(differ->old.snap, kind, old_index);
    const void *new = snapshot_record(differ->new.snap, kind, new_index);

    switch (kind) {
    case KIND_NODE:
        compare_uplinks(differ, old_index, new_index);
        compare_nodes(differ, old, new);
        break;
    case KIND_JOB:
        compare_jobs(differ, old, new);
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
        if (diff_cables_are_known(differ->old.snap, differ->new.snap))
            compare_fields(differ, kind, old, new, IMPLIED_KEYS("nodelist description switches"));
        else
            compare_fields(differ, kind, old, new, IMPLIED_KEYS("nodelist description"));
        break;
    default:
        compare_fields(differ, kind, old, new, NOTHING_IMPLIED);
    }
}

/* A physical switch that is a switch of the tree too is reported as that. */
static bool is_reported_as_switch(const struct snapshot *snap, enum kind kind, const void *record)
{
    return kind == KIND_PHYSICAL_SWITCH && snapshot_lookup(snap, KIND_SWITCH, record_key(record));
}

static void report_added(struct differ *differ, enum kind kind, int index)
{
    const struct snapshot *snap = differ->new.snap;
    const void *record = snapshot_record(snap, kind, index);
    struct change change = { .kind = kind, .verb = CHANGE_ADDED };

    if (kind == KIND_NODE)
        change.after = list_switches(&differ->new, KIND_SWITCH, &snap->network.uplinks[index]);
    if (kind == KIND_RESERVATION)
        change.after = snap->reservations.v[index].nodelist;
    if (kind == KIND_JOB)
        report_phase(differ, record, true);
    else if (!is_reported_as_switch(snap, kind, record))
        report(differ, change, record);
}

static void report_removed(struct differ *differ, enum kind kind, int index)
{
    const struct snapshot *snap = differ->old.snap;
    const void *record = snapshot_record(snap, kind, index);
    struct change change = { .kind = kind, .verb = CHANGE_REMOVED };

    if (kind == KIND_JOB && snap->jobs.v[index].state.phase != JOB_ENDED)
        change.verb = CHANGE_ENDED;
    if (!is_reported_as_switch(snap, kind, record))
        report(differ, change, record);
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

void diff_snapshots(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                    const struct diff_options *options, diff_format_fn *format)
{
    struct differ differ = {
        .changes = changes, .options = options, .format = format, .old.snap = old, .new.snap = new
    };

    compare_fields(&differ, KIND_CLUSTER, &old->cluster, &new->cluster, NOTHING_IMPLIED);
    for (enum kind kind = KIND_NODE; kind < KIND_COUNT; kind++) {
        if (!both_have_format(&differ, record_types[kind].since))
            continue;
        if (!snapshot_lists(old, kind) || !snapshot_lists(new, kind))
            continue;
        if (kind != KIND_PHYSICAL_SWITCH || both_have_fabrics(&differ))
            compare_kind(&differ, kind);
    }
    diff_cables(changes, old, new, &options->ignored);
    strbuf_release(&differ.old.text);
    strbuf_release(&differ.new.text);
}
