/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which cables were lost, added or moved, or changed their rate. A cable has no name: two cables
 * are the same if both ends are the same, and a cable has moved if only one end is. */
#include "analyse/diff/comparison.h"

#include <stdlib.h>

#include "analyse/links/links.h"
#include "util/text.h"

/* What a moved cable has kept, from the surest sign to the weakest. */
enum match {
    MATCH_SWITCH_END_AND_HOST, /* a host that loses an adapter may number the others anew */
    MATCH_HOST_END,
    MATCH_SWITCH_END,
    MATCH_COUNT
};

struct cabling {
    const struct snapshot *snap;
    int *ends; /* two for each cable: the port's number, which is the same in both snapshots */
    int *paired_with; /* for each cable, its index in the other snapshot, or -1 */
};

struct pairing {
    struct cabling old, new;
    struct strtab ports;
    struct changes *changes;
};

bool diff_cables_are_known(const struct snapshot *old, const struct snapshot *new)
{
    return old->cables.n > 0 && new->cables.n > 0;
}

/* A switch goes by its GUID, which outlasts a new description. */
static int number_end(struct pairing *pairing, const struct snapshot *snap,
                      const struct cable_end *end, struct strbuf *key)
{
    strbuf_truncate(key, 0);
    strbuf_number(key, (uint64_t)end->port, 0);
    strbuf_putc(key, '\n');
    if (cable_end_is_switch(end)) {
        strbuf_puts(key, text_or(snap->fabric.switches.v[end->index].guid, end->name));
    } else {
        strbuf_puts(key, text_or(end->name, ""));
        strbuf_putc(key, '\n');
        strbuf_puts(key, end->adapter);
    }
    return strtab_add(&pairing->ports, key->data);
}

static struct cabling cabling_of(struct pairing *pairing, const struct snapshot *snap)
{
    struct cabling cabling = { .snap = snap,
                               .ends = ints_filled(2 * snap->cables.n, 0),
                               .paired_with = ints_filled(snap->cables.n, -1) };
    struct strbuf key = { 0 };

    for (int i = 0; i < 2 * snap->cables.n; i++)
        cabling.ends[i] = number_end(pairing, snap, &snap->cables.v[i / 2].ends[i % 2], &key);
    strbuf_release(&key);
    return cabling;
}

/* From here on, an end is an index into "ends": 2 * cable, or 2 * cable + 1. */

static const struct cable_end *end_at(const struct cabling *cabling, int end)
{
    return &cabling->snap->cables.v[end / 2].ends[end % 2];
}

static int opposite(int end)
{
    return end % 2 == 0 ? end + 1 : end - 1;
}

static bool is_unnamed(const struct cable_end *end)
{
    return !cable_end_is_switch(end) && !end->name;
}

static void pair(struct pairing *pairing, int old_cable, int new_cable)
{
    pairing->old.paired_with[old_cable] = new_cable;
    pairing->new.paired_with[new_cable] = old_cable;
}

/* The same number for cables with the same two ends. */
static int number_cable(struct strtab *numbers, const struct cabling *cabling, int cable)
{
    int first = 2 * cable;
    int a = cabling->ends[first], b = cabling->ends[opposite(first)];
    int ends[] = { MIN(a, b), MAX(a, b) };

    return strtab_add_ints(numbers, &(struct ints){ .v = ends, .n = 2 });
}

static void pair_unmoved(struct pairing *pairing)
{
    struct strtab numbers = { 0 };
    int old_count = pairing->old.snap->cables.n;
    int *old_cable_of = ints_filled(old_count, -1); /* by number; -1 once the cable is paired */

    for (int i = 0; i < old_count; i++)
        old_cable_of[number_cable(&numbers, &pairing->old, i)] = i;
    for (int i = 0; i < pairing->new.snap->cables.n; i++) {
        int number = number_cable(&numbers, &pairing->new, i);

        if (number >= old_count || old_cable_of[number] < 0)
            continue;
        pair(pairing, old_cable_of[number], i);
        old_cable_of[number] = -1;
    }
    free(old_cable_of);
    strtab_release(&numbers);
}

static bool may_match(const struct cabling *cabling, int end, enum match match)
{
    const struct cable_end *at = end_at(cabling, end);

    if (cabling->paired_with[end / 2] >= 0 || is_unnamed(at))
        return false;
    return cable_end_is_switch(at) == (match != MATCH_HOST_END);
}

static void pair_moved(struct pairing *pairing, enum match match)
{
    struct cabling *old = &pairing->old, *new = &pairing->new;
    int *new_end_at = ints_filled(pairing->ports.strings.n, -1); /* for each port */

    for (int end = 0; end < 2 * new->snap->cables.n; end++) {
        if (may_match(new, end, match))
            new_end_at[new->ends[end]] = end;
    }
    for (int end = 0; end < 2 * old->snap->cables.n; end++) {
        int paired = new_end_at[old->ends[end]];

        if (paired < 0 || !may_match(old, end, match) || !may_match(new, paired, match))
            continue;
        if (match != MATCH_SWITCH_END_AND_HOST ||
            text_equal(end_at(old, opposite(end))->name, end_at(new, opposite(paired))->name))
            pair(pairing, end / 2, paired / 2);
    }
    free(new_end_at);
}

/* Takes over the text of subject. */
static void report(struct pairing *pairing, struct change change, struct strbuf *subject)
{
    change.kind = KIND_PHYSICAL_SWITCH;
    change.noun = "cable";
    change.key = KEY_CABLES;
    change.note = changes_keep_text(pairing->changes, change.note);
    changes_add(pairing->changes, change, changes_keep_text(pairing->changes, subject->data));
    strbuf_release(subject);
}

static void report_whole(struct pairing *pairing, struct change change,
                         const struct cabling *cabling, int cable)
{
    struct strbuf subject = { 0 };

    cable_text(&subject, cabling->snap, &cabling->snap->cables.v[cable]);
    report(pairing, change, &subject);
}

static void report_move(struct pairing *pairing, int old_kept, int new_kept, const char *note)
{
    const struct cabling *old = &pairing->old, *new = &pairing->new;
    struct strbuf subject = { 0 }, before = { 0 }, after = { 0 };

    cable_text_end(&subject, new->snap, end_at(new, new_kept));
    cable_text_end(&before, old->snap, end_at(old, opposite(old_kept)));
    cable_text_end(&after, new->snap, end_at(new, opposite(new_kept)));
    report(pairing,
           (struct change){
               .verb = CHANGE_MOVED, .before = before.data, .after = after.data, .note = note },
           &subject);
    strbuf_release(&before);
    strbuf_release(&after);
}

/* An adapter gets its host's name only once the host has booted, and gaining a name is no move. */
static bool is_same_port(const struct pairing *pairing, int old_end, int new_end)
{
    const struct cable_end *old = end_at(&pairing->old, old_end);
    const struct cable_end *new = end_at(&pairing->new, new_end);

    if (pairing->old.ends[old_end] == pairing->new.ends[new_end])
        return true;
    if (cable_end_is_switch(old) || cable_end_is_switch(new))
        return false;
    return is_unnamed(old) || is_unnamed(new);
}

/* Of two paired cables, find an end that they have in common. */
static void find_kept_end(const struct pairing *pairing, int old_cable, int *old_end, int *new_end)
{
    int new_cable = pairing->old.paired_with[old_cable];

    for (int i = 0; i < 4; i++) {
        *old_end = 2 * old_cable + i / 2;
        *new_end = 2 * new_cable + i % 2;
        if (pairing->old.ends[*old_end] == pairing->new.ends[*new_end])
            return;
    }
}

static void compare_pair(struct pairing *pairing, int old_cable)
{
    int new_cable = pairing->old.paired_with[old_cable];
    struct link_rate old_rate = pairing->old.snap->cables.v[old_cable].rate;
    struct link_rate new_rate = pairing->new.snap->cables.v[new_cable].rate;
    int old_mbps = link_rate_mbps(old_rate), new_mbps = link_rate_mbps(new_rate);
    bool has_new_rate = old_mbps > 0 && new_mbps > 0 && old_mbps != new_mbps;
    struct change change = { .verb = new_mbps < old_mbps ? CHANGE_SLOWER : CHANGE_FASTER };
    struct strbuf before = { 0 }, after = { 0 }, note = { 0 };
    int old_kept, new_kept;

    if (has_new_rate) {
        link_rate_format(&before, old_rate);
        link_rate_format(&after, new_rate);
        strbuf_printf(&note, "%s: %s -> %s", change_verb_name(change.verb), before.data,
                      after.data);
        change.before = before.data;
        change.after = after.data;
    }
    find_kept_end(pairing, old_cable, &old_kept, &new_kept);
    if (!is_same_port(pairing, opposite(old_kept), opposite(new_kept)))
        report_move(pairing, old_kept, new_kept, note.data);
    else if (has_new_rate)
        report_whole(pairing, change, &pairing->new, new_cable);
    strbuf_release(&before);
    strbuf_release(&after);
    strbuf_release(&note);
}

static void report_all(struct pairing *pairing, const struct diff_filter *filter)
{
    const struct cables *old = &pairing->old.snap->cables, *new = &pairing->new.snap->cables;

    for (int i = 0; i < old->n; i++) {
        int paired = pairing->old.paired_with[i];
        bool old_passes_filter = diff_filter_has_cable(filter, &old->v[i]);

        if (paired < 0 && old_passes_filter)
            report_whole(pairing, (struct change){ .verb = CHANGE_LOST }, &pairing->old, i);
        else if (paired >= 0 &&
                 (old_passes_filter || diff_filter_has_cable(filter, &new->v[paired])))
            compare_pair(pairing, i);
    }
    for (int i = 0; i < new->n; i++) {
        if (pairing->new.paired_with[i] < 0 && diff_filter_has_cable(filter, &new->v[i]))
            report_whole(pairing, (struct change){ .verb = CHANGE_ADDED }, &pairing->new, i);
    }
}

void diff_cables(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                 const struct names *ignored, const struct diff_filter *filter)
{
    struct pairing pairing = { .changes = changes };

    if (!diff_cables_are_known(old, new))
        return;
    if (diff_ignores(ignored, KIND_PHYSICAL_SWITCH, KEY_CABLES))
        return;
    if (diff_ignores(ignored, KIND_NODE, KEY_CABLING)) /* cables would say the same again */
        return;
    pairing.old = cabling_of(&pairing, old);
    pairing.new = cabling_of(&pairing, new);
    pair_unmoved(&pairing);
    for (enum match match = 0; match < MATCH_COUNT; match++)
        pair_moved(&pairing, match);
    report_all(&pairing, filter);
    strtab_release(&pairing.ports);
    free(pairing.old.ends);
    free(pairing.old.paired_with);
    free(pairing.new.ends);
    free(pairing.new.paired_with);
}
