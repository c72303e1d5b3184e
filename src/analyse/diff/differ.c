/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/diff/differ.h"

#include "analyse/diff/diff_ignore.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

bool differ_ignores(const struct differ *differ, enum kind kind, const char *key)
{
    return diff_ignores(&differ->options->ignored, kind, key);
}

static const char *name_of(enum kind kind, const void *record)
{
    if (kind == KIND_JOB)
        return ((const struct job *)record)->label;
    return kind == KIND_CLUSTER ? NULL : record_key(record);
}

void differ_report(struct differ *differ, struct change change, const void *record)
{
    if (!differ_ignores(differ, change.kind, change.key))
        changes_add(differ->changes, change, name_of(change.kind, record));
}

bool differ_same_hosts(const struct differ *differ, const char *old, const char *new)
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
    hostlist_expand(old, &hosts);
    hostlist_begin(&walk, new);
    do
        host = hostlist_next(&walk);
    while (host && strtab_find(&hosts, host) >= 0);
    strtab_release(&hosts);
    return !host;
}

bool differ_lists(const struct side *side, enum kind kind)
{
    if (kind == KIND_SWITCH)
        return omissions_lists_switches(side->omissions);
    if (kind == KIND_NODE && side->snap->network.switches.n == 0) /* jobs name only the busy ones */
        return omissions_lists_nodes(side->omissions) || side->snap->jobs.n == 0;
    return snapshot_lists(side->snap, kind);
}

bool differ_both_list(const struct differ *differ, enum kind kind)
{
    return differ_lists(&differ->old, kind) && differ_lists(&differ->new, kind);
}

bool differ_both_have_listing(const struct differ *differ, enum listing listing)
{
    unsigned common = differ->old.snap->cluster.listings & differ->new.snap->cluster.listings;

    return (common & listing) != 0;
}

bool differ_both_have_fabrics(const struct differ *differ)
{
    return differ->old.snap->fabric.switches.n > 0 && differ->new.snap->fabric.switches.n > 0;
}

bool differ_count_differs(const struct resources *old, const struct resources *new,
                          enum resource_kind kind)
{
    return resources_count(old, kind) != resources_count(new, kind);
}

/* Whether the side is from a version of Slurm's JSON that leaves the field out. */
static bool falls_in_gap(const struct side *side, enum kind kind, const struct field *field)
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
        if ((side->snap->cluster.gaps & gaps[i].gap) && gaps[i].kind == kind &&
            text_in_list(gaps[i].keys, ' ', field->key))
            return true;
    }
    return false;
}

/* Where both sides have the gap, they leave out the same, and a change is real. */
static bool is_left_out(const struct differ *differ, enum kind kind, const struct field *field,
                        const struct change *change)
{
    bool in_old = falls_in_gap(&differ->old, kind, field);
    bool in_new = falls_in_gap(&differ->new, kind, field);

    return in_old != in_new && !(in_old ? change->before : change->after);
}

static bool is_compared(const struct differ *differ, const struct field *field)
{
    if (field->flags & FIELD_UNSTORED)
        return false;
    if (!snapshot_knows_field(differ->old.snap, field) ||
        !snapshot_knows_field(differ->new.snap, field))
        return false;
    if (field->flags & FIELD_OF_CONFIG && !differ_both_have_listing(differ, LISTING_CONFIG))
        return false;
    return differ->options->all || !(field->flags & FIELD_DRIFTS);
}

void differ_compare_fields(struct differ *differ, enum kind kind, const void *old, const void *new,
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
        if (is_left_out(differ, kind, field, &change))
            continue;
        if (field->type == FIELD_HOSTS && differ_same_hosts(differ, change.before, change.after))
            continue;
        differ_report(differ, change, new);
    }
}

const char *differ_list_switches(struct side *side, enum kind kind, const struct ints *switches)
{
    strbuf_truncate(&side->text, 0);
    snapshot_format(side->snap, kind, switches, &side->text);
    return strbuf_str(&side->text);
}

bool differ_compare_attachment(struct differ *differ, enum kind kind, const void *record,
                               struct attachment attachment)
{
    struct change change = {
        .kind = kind,
        .verb = CHANGE_MOVED,
        .key = attachment.key,
        .before = differ_list_switches(&differ->old, attachment.switch_kind, attachment.old),
        .after = differ_list_switches(&differ->new, attachment.switch_kind, attachment.new),
    };

    if (text_equal(change.before, change.after))
        return false;
    differ_report(differ, change, record);
    return true;
}
