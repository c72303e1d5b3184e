/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The steps that all kinds of record share. */
#include "analyse/diff/comparison.h"

#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

bool comparison_ignores(const struct comparison *comparison, enum kind kind, const char *key)
{
    return diff_ignores(&comparison->options->ignored, kind, key);
}

static const char *name_of(enum kind kind, const void *record)
{
    if (kind == KIND_JOB)
        return ((const struct job *)record)->label;
    return kind == KIND_CLUSTER ? NULL : record_key(record);
}

void comparison_report(struct comparison *comparison, struct change change, const void *record)
{
    if (!comparison_ignores(comparison, change.kind, change.key))
        changes_add(comparison->changes, change, name_of(change.kind, record));
}

bool comparison_same_hosts(const struct comparison *comparison, const char *old, const char *new)
{
    struct strtab hosts = { 0 };
    struct hostlist_walk walk;
    struct error cannot_happen;
    const char *host;
    int count;

    if (text_equal(old, new))
        return true;
    count = hostlist_count(old, &cannot_happen);
    if (count != hostlist_count(new, &cannot_happen) || count > comparison->new.snap->nodes.n)
        return false;
    hostlist_expand(old, &hosts);
    hostlist_begin(&walk, new);
    do
        host = hostlist_next(&walk);
    while (host && strtab_find(&hosts, host) >= 0);
    strtab_release(&hosts);
    return !host;
}

bool comparison_lists(const struct compared_state *state, enum kind kind)
{
    if (kind == KIND_SWITCH)
        return omissions_lists_switches(state->omissions);
    if (kind == KIND_NODE && state->snap->network.switches.n == 0) /* jobs name only busy nodes */
        return omissions_lists_nodes(state->omissions) || state->snap->jobs.n == 0;
    return snapshot_lists(state->snap, kind);
}

bool comparison_both_list(const struct comparison *comparison, enum kind kind)
{
    return comparison_lists(&comparison->old, kind) && comparison_lists(&comparison->new, kind);
}

bool comparison_both_have_listing(const struct comparison *comparison, enum listing listing)
{
    unsigned common =
        comparison->old.snap->cluster.listings & comparison->new.snap->cluster.listings;

    return (common & listing) != 0;
}

bool comparison_both_have_fabrics(const struct comparison *comparison)
{
    return comparison->old.snap->fabric.switches.n > 0 &&
           comparison->new.snap->fabric.switches.n > 0;
}

bool resource_counts_differ(const struct resources *old, const struct resources *new,
                            enum resource_kind kind)
{
    return resources_count(old, kind) != resources_count(new, kind);
}

/* Whether the snapshot is from a version of Slurm's JSON that leaves the field out. */
static bool falls_in_gap(const struct compared_state *state, enum kind kind,
                         const struct field *field)
{
    static const struct {
        enum gap gap;
        enum kind kind;
        const char *keys;
    } gaps[] = {
        { GAP_SYSTEM_MEMORY, KIND_NODE, "system_memory" },
        { GAP_SWITCHES, KIND_JOB, "max_switches switch_wait" },
        { GAP_EXCLUSIVITY, KIND_JOB, "options" },
        { GAP_PARTITION_MODES, KIND_PARTITION, "flags preempt_mode oversubscribe" },
        { GAP_PARTITION_DEFAULTS, KIND_PARTITION, "default_mem_per_gpu default_cpus_per_gpu" },
    };

    for (int i = 0; i < ARRAY_LEN(gaps); i++) {
        if ((state->snap->cluster.gaps & gaps[i].gap) && gaps[i].kind == kind &&
            text_in_list(gaps[i].keys, ' ', field->key))
            return true;
    }
    return false;
}

/* If both snapshots have the gap, both leave out the same values, and a change is real. */
static bool is_left_out(const struct comparison *comparison, enum kind kind,
                        const struct field *field, const struct change *change)
{
    bool in_old = falls_in_gap(&comparison->old, kind, field);
    bool in_new = falls_in_gap(&comparison->new, kind, field);

    return in_old != in_new && !(in_old ? change->before : change->after);
}

static bool is_compared(const struct comparison *comparison, const struct field *field)
{
    if (field->flags & FIELD_UNSTORED)
        return false;
    if (!snapshot_knows_field(comparison->old.snap, field) ||
        !snapshot_knows_field(comparison->new.snap, field))
        return false;
    if (field->flags & FIELD_OF_CONFIG && !comparison_both_have_listing(comparison, LISTING_CONFIG))
        return false;
    return comparison->options->all || !(field->flags & FIELD_DRIFTS);
}

void comparison_report_fields(struct comparison *comparison, enum kind kind, const void *old,
                              const void *new, struct implied implied)
{
    FOR_EACH_FIELD (field, kind) {
        struct change change = { .kind = kind, .verb = CHANGE_CHANGED, .key = field->key };

        if (!is_compared(comparison, field) || field_equal(field, old, new))
            continue;
        if (field->flags & implied.flags || text_in_list(implied.keys, ' ', field->key))
            continue;
        change.before = comparison->format(comparison->old.snap, field, old, &comparison->old.text);
        change.after = comparison->format(comparison->new.snap, field, new, &comparison->new.text);
        if (text_equal(change.before, change.after))
            continue;
        if (is_left_out(comparison, kind, field, &change))
            continue;
        if (field->type == FIELD_HOSTS &&
            comparison_same_hosts(comparison, change.before, change.after))
            continue;
        comparison_report(comparison, change, new);
    }
}

const char *comparison_list_switches(struct compared_state *state, enum kind kind,
                                     const struct ints *switches)
{
    strbuf_truncate(&state->text, 0);
    snapshot_format(state->snap, kind, switches, &state->text);
    return strbuf_str(&state->text);
}

bool comparison_report_move(struct comparison *comparison, enum kind kind, const void *record,
                            struct attachment attachment)
{
    struct change change = {
        .kind = kind,
        .verb = CHANGE_MOVED,
        .key = attachment.key,
        .before =
            comparison_list_switches(&comparison->old, attachment.switch_kind, attachment.old),
        .after = comparison_list_switches(&comparison->new, attachment.switch_kind, attachment.new),
    };

    if (text_equal(change.before, change.after))
        return false;
    comparison_report(comparison, change, record);
    return true;
}
