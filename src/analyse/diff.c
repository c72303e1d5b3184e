/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/diff.h"

#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

/* What a change implies, and so is not reported beside it. */
#define WITH_MOVE "nodelist alloc nodes totalcores totalgpus"
#define WITH_PHASE                                                                                 \
    WITH_MOVE " state reason dispatchdate enddate preemptdate array_tasks reservation features "   \
              "licenses required excluded priority"

struct side {
    const struct snapshot *snap;
    const struct ints *switches, *chips; /* that each node is cabled to */
    struct strbuf text;
};

struct differ {
    struct changes *changes;
    const struct diff_options *options;
    diff_format_fn *format;
    struct side old, new;
    struct strtab node_changes; /* what is alike about nodes that change alike */
    struct ints change_of;      /* each of those */
    struct strbuf key;
};

/* Whether an --ignore covers this key; a NULL key is the coming and going of records. */
static bool covers(const char *ignored, enum kind kind, const char *key)
{
    const char *rest = text_after(ignored, record_types[kind].noun);

    if (text_equal(ignored, record_types[kind].plural))
        return true;
    /* "nodes" is a kind before it is a key of jobs */
    return key && ((text_equal(ignored, key) && !text_equal(key, "nodes")) ||
                   (rest && *rest == '.' && text_equal(rest + 1, key)));
}

static bool is_ignored(const struct differ *differ, enum kind kind, const char *key)
{
    for (int i = 0; i < differ->options->ignored.n; i++) {
        if (covers(differ->options->ignored.v[i], kind, key))
            return true;
    }
    return false;
}

int diff_check_options(const struct diff_options *options, struct error *err)
{
    for (int i = 0; i < options->ignored.n; i++) {
        const char *ignored = options->ignored.v[i];
        bool known = covers(ignored, KIND_NODE, "switch") ||
                     covers(ignored, KIND_NODE, "cabling") ||
                     covers(ignored, KIND_SWITCH, "parent");

        for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
            for (int f = 0; f < record_types[kind].field_count; f++)
                known = known || covers(ignored, kind, record_types[kind].fields[f].key);
        }
        if (!known)
            return error_set(err,
                             "--ignore: unknown key \"%s\"; try one that diff prints, such as "
                             "reason or node.state, or a kind, such as jobs",
                             ignored);
    }
    return 0;
}

static const char *keep(struct differ *differ, const char *text)
{
    return text && *text ? strtab_intern(&differ->changes->strings, text) : NULL;
}

static void report(struct differ *differ, struct change change, const char *name)
{
    struct changes *changes = differ->changes;
    int index = changes->list.n;

    if (is_ignored(differ, change.kind, change.key))
        return;
    if (change.kind == KIND_NODE) {
        int alike;

        strbuf_truncate(&differ->key, 0);
        strbuf_printf(&differ->key, "%s\n%s\n%s\n%s\n%s", change.verb, text_or(change.key, ""),
                      text_or(change.before, ""), text_or(change.after, ""),
                      text_or(change.note, ""));
        alike = strtab_add(&differ->node_changes, differ->key.data);
        if (alike == differ->change_of.n)
            vec_push(&differ->change_of, index);
        index = differ->change_of.v[alike];
    }
    if (index == changes->list.n) {
        change.before = keep(differ, change.before);
        change.after = keep(differ, change.after);
        vec_push(&changes->list, change);
    }
    if (name)
        vec_push(&changes->list.v[index].names, name);
}

/* Whether two lists are spellings of the same hosts. One that is longer than the cluster is
 * not worth expanding. */
static bool same_hosts(const struct differ *differ, const char *old, const char *new)
{
    struct strtab hosts = { 0 };
    struct hostlist_walk walk;
    struct error checked_before;
    const char *host;
    int count;

    if (text_equal(old, new))
        return true;
    count = hostlist_count(old, &checked_before);
    if (count != hostlist_count(new, &checked_before) || count > differ->new.snap->nodes.n)
        return false;
    for (hostlist_begin(&walk, old); (host = hostlist_next(&walk));)
        strtab_add(&hosts, host);
    for (hostlist_begin(&walk, new); (host = hostlist_next(&walk));) {
        if (strtab_find(&hosts, host) < 0)
            break;
    }
    strtab_release(&hosts);
    return !host;
}

/* Report each field that differs, but for those in the blank-separated list skipped. */
static void compare_fields(struct differ *differ, enum kind kind, const void *old, const void *new,
                           const char *skipped)
{
    const struct record_type *type = &record_types[kind];
    const char *name = kind == KIND_JOB ? ((const struct job *)new)->label : record_key(new);

    for (const struct field *f = type->fields; f < type->fields + type->field_count; f++) {
        struct change change = { .kind = kind, .verb = "changed", .key = f->key };

        if (f->flags & FIELD_UNSTORED || (f->flags & FIELD_DRIFTS && !differ->options->all) ||
            field_equal(f, old, new) || text_in_list(skipped, ' ', f->key))
            continue;
        if (f->type == FIELD_HOSTS && same_hosts(differ, field_text(f, old), field_text(f, new)))
            continue;
        change.before = differ->format(differ->old.snap, f, old, &differ->old.text);
        change.after = differ->format(differ->new.snap, f, new, &differ->new.text);
        if (!text_equal(change.before, change.after))
            report(differ, change, kind == KIND_CLUSTER ? NULL : name);
    }
}

static const char *list_of(struct side *side, enum kind kind, const struct ints *indices)
{
    strbuf_truncate(&side->text, 0);
    snapshot_format(side->snap, kind, indices, &side->text);
    return strbuf_str(&side->text);
}

/* Report a move if the lists differ, and say whether they did. */
static bool compare_places(struct differ *differ, struct change change, const char *name,
                           enum kind kind, const struct ints *old, const struct ints *new)
{
    change.verb = "moved";
    change.before = list_of(&differ->old, kind, old);
    change.after = list_of(&differ->new, kind, new);
    if (text_equal(change.before, change.after))
        return false;
    report(differ, change, name);
    return true;
}

static bool both_have_chips(const struct differ *differ)
{
    return differ->old.snap->fabric.switches.n && differ->new.snap->fabric.switches.n;
}

static void compare_nodes(struct differ *differ, int old_index, int new_index)
{
    const struct node *old = &differ->old.snap->nodes.v[old_index];
    const struct node *new = &differ->new.snap->nodes.v[new_index];
    bool new_state =
        !text_equal(old->state.text, new->state.text) && !is_ignored(differ, KIND_NODE, "state");
    bool new_reason = !text_equal(old->reason, new->reason);
    bool new_size = node_total(old, RESOURCE_CPU) != node_total(new, RESOURCE_CPU) &&
                    !is_ignored(differ, KIND_NODE, "cpus");
    char *skipped = xasprintf("state %s %s %s", new_state ? "reason" : "",
                              new_state || new_reason ? "reason_user reason_time" : "",
                              new_size ? "cores threads" : "");

    if (!compare_places(differ, (struct change){ KIND_NODE, .key = "switch" }, new->name,
                        KIND_SWITCH, &differ->old.switches[old_index],
                        &differ->new.switches[new_index]) &&
        both_have_chips(differ))
        compare_places(differ, (struct change){ KIND_NODE, .key = "cabling" }, new->name,
                       KIND_PHYSICAL_SWITCH, &differ->old.chips[old_index],
                       &differ->new.chips[new_index]);
    if (new_state)
        report(
            differ,
            (struct change){ KIND_NODE, "changed", "state", old->state.text, new->state.text,
                             .note = is_ignored(differ, KIND_NODE, "reason") ? NULL : new->reason },
            new->name);
    compare_fields(differ, KIND_NODE, old, new, skipped);
    free(skipped);
}

/* Say that a job has entered its phase. key is "state" if it was in both snapshots. */
static void report_phase(struct differ *differ, const struct job *job, const char *key)
{
    struct change change = { KIND_JOB, "started", key, .after = job->nodelist };

    if (job->state.phase == JOB_WAITING)
        change = (struct change){ KIND_JOB, key ? "requeued" : "submitted", .key = key };
    else if (job->state.phase == JOB_ENDED)
        change = (struct change){ KIND_JOB, "ended", key, .after = job->state.text };
    report(differ, change, job->label);
}

static void compare_jobs(struct differ *differ, const struct job *old, const struct job *new)
{
    bool on_nodes = (old->state.phase == JOB_ACTIVE || old->state.phase == JOB_PAUSED) &&
                    (new->state.phase == JOB_ACTIVE || new->state.phase == JOB_PAUSED);
    const char *skipped = old->state.phase != new->state.phase ? "alloc" : NULL;

    if (old->state.phase != new->state.phase && !on_nodes) {
        report_phase(differ, new, "state");
        skipped = WITH_PHASE;
    } else if (on_nodes && !same_hosts(differ, old->nodelist, new->nodelist) &&
               !is_ignored(differ, KIND_JOB, "nodelist")) {
        report(
            differ,
            (struct change){ KIND_JOB, "moved", "nodelist", old->nodelist, .after = new->nodelist },
            new->label);
        skipped = WITH_MOVE;
    }
    compare_fields(differ, KIND_JOB, old, new, skipped);
}

/* Whether membership changed for a node that does not report that, or its own coming, itself. */
static bool members_differ(const struct differ *differ, const char *partition)
{
    const struct snapshot *old = differ->old.snap, *new = differ->new.snap;
    bool *was = snapshot_partition_members(old, partition);
    bool *is = snapshot_partition_members(new, partition);
    bool differs = false;

    for (int i = 0; i < new->nodes.n && !differs; i++) {
        int twin = snapshot_find(old, KIND_NODE, new->nodes.v[i].name);

        differs = twin >= 0 && was[twin] != is[i] &&
                  text_equal(old->nodes.v[twin].partitions, new->nodes.v[i].partitions);
    }
    free(was);
    free(is);
    return differs;
}

static void compare_records(struct differ *differ, enum kind kind, int old_index, int new_index)
{
    const void *old = snapshot_record(differ->old.snap, kind, old_index);
    const void *new = snapshot_record(differ->new.snap, kind, new_index);
    const char *name = record_key(new);

    switch (kind) {
    case KIND_NODE:
        compare_nodes(differ, old_index, new_index);
        break;
    case KIND_JOB:
        compare_jobs(differ, old, new);
        break;
    case KIND_PARTITION:
        compare_fields(differ, kind, old, new, members_differ(differ, name) ? NULL : "nodelist");
        break;
    case KIND_SWITCH: /* its members report their own moves */
        compare_places(differ, (struct change){ kind, .key = "parent" }, name, kind,
                       &((const struct netswitch *)old)->parents,
                       &((const struct netswitch *)new)->parents);
        compare_fields(differ, kind, old, new, "nodelist switches");
        break;
    default:
        compare_fields(differ, kind, old, new, "nodelist description");
    }
}

static void report_one_sided(struct differ *differ, enum kind kind, struct side *side, int index)
{
    const void *record = snapshot_record(side->snap, kind, index);
    struct change change = { .kind = kind, .verb = side == &differ->new ? "added" : "removed" };
    const struct job *job = kind == KIND_JOB ? record : NULL;

    if (kind == KIND_PHYSICAL_SWITCH &&
        snapshot_find(side->snap, KIND_SWITCH, record_key(record)) >= 0)
        return; /* reported as that switch */
    if (job && side == &differ->new) {
        report_phase(differ, job, NULL);
        return;
    }
    if (job && job->state.phase != JOB_ENDED)
        change.verb = "ended";
    if (kind == KIND_NODE && side == &differ->new)
        change.after = list_of(side, KIND_SWITCH, &side->switches[index]);
    report(differ, change, job ? job->label : record_key(record));
}

static void compare_kind(struct differ *differ, enum kind kind)
{
    const struct snapshot *old = differ->old.snap, *new = differ->new.snap;
    int old_count = snapshot_count(old, kind), new_count = snapshot_count(new, kind);

    for (int o = 0, n = 0; o < old_count || n < new_count;) {
        int order = o == old_count   ? 1
                    : n == new_count ? -1
                                     : natsort_compare_first(snapshot_record(old, kind, o),
                                                             snapshot_record(new, kind, n));

        if (order == 0)
            compare_records(differ, kind, o++, n++);
        else if (order < 0)
            report_one_sided(differ, kind, &differ->old, o++);
        else
            report_one_sided(differ, kind, &differ->new, n++);
    }
}

static struct side open_side(const struct snapshot *snap)
{
    return (struct side){ snap, snap->network.uplinks, .chips = snap->fabric.uplinks };
}

static void close_side(struct side *side)
{
    strbuf_release(&side->text);
}

void diff_snapshots(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                    const struct diff_options *options, diff_format_fn *format)
{
    struct differ differ = { changes, options, format, open_side(old), .new = open_side(new) };

    compare_fields(&differ, KIND_CLUSTER, &old->cluster, &new->cluster, NULL);
    for (enum kind kind = KIND_NODE; kind < KIND_COUNT; kind++) {
        if (kind != KIND_PHYSICAL_SWITCH || both_have_chips(&differ))
            compare_kind(&differ, kind);
    }
    close_side(&differ.old);
    close_side(&differ.new);
    strtab_release(&differ.node_changes);
    strbuf_release(&differ.key);
    free(differ.change_of.v);
}

void changes_release(struct changes *changes)
{
    for (int i = 0; i < changes->list.n; i++)
        free(changes->list.v[i].names.v);
    free(changes->list.v);
    strtab_release(&changes->strings);
}
