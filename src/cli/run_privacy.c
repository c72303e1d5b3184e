/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeping what PrivateData hides out of files that everybody can read; see doc/privacy.md. */
#include "cli/run.h"

/* A report on some nodes tells which nodes the filter has chosen. */
static unsigned kinds_shown(const struct run *run)
{
    unsigned kinds = run->may_show;

    if (filter_names_jobs(&run->filter))
        kinds |= PRIVATE_JOBS;
    if (run->filter.states)
        kinds |= PRIVATE_NODES;
    if (run->filter.partitions)
        kinds |= PRIVATE_PARTITIONS;
    return kinds;
}

void run_guard_output(struct run *run, const struct snapshot *snap)
{
    unsigned kinds = kinds_shown(run);

    if (run->shows_groups)
        kinds |= privacy_kinds_in_groups(&snap->cluster);
    run->shown |= kinds & privacy_kinds_held(snap);
    run->is_privacy_presumed |= snap->cluster.is_presumed_private;
    if (run->shown)
        run->out_flags |= OUTFILE_PRIVATE;
    if ((kinds & PRIVATE_JOBS) && privacy_of_jobs_is_unknown(snap))
        run->out_flags |= OUTFILE_OWNER_READS;
}

struct snapshot *run_load_for_output(struct run *run, const struct source *source,
                                     struct error *err)
{
    struct source for_output = *source;
    struct snapshot *snap;
    unsigned withheld;

    if (outfile_would_be_public(run->shared->output)) {
        for_output.audience.barred |= kinds_shown(run);
        for_output.audience.sees_groups = run->shows_groups;
    }
    snap = load_snapshot(&for_output, err);
    if (!snap)
        return NULL;
    withheld = snap->withheld & ~source->audience.barred; /* for the sake of the output's readers */
    run->withheld |= withheld;
    run_guard_output(run, snap);
    if (withheld && outfile_is_among(run->shared->output, &source->inputs)) {
        error_format(err, "the output would replace the input, and hold less");
        snapshot_destroy(snap);
        return NULL;
    }
    return snap;
}

/* "the jobs that PrivateData hides" */
static void name_private_data(const struct run *run, unsigned kinds, struct strbuf *out)
{
    strbuf_puts(out, "the ");
    privacy_format_kinds(out, kinds);
    strbuf_puts(out, run->is_privacy_presumed ? " of an input that is closed to others"
                                              : " that PrivateData hides");
}

static void describe_withholding(const struct run *run, struct strbuf *out)
{
    strbuf_printf(out, "everybody can read %s, so ", run->shared->output);
    name_private_data(run, run->withheld, out);
    strbuf_puts(out, " are left out; chmod o-r would keep them");
}

void run_explain_failure(const struct run *run, struct error *err)
{
    struct strbuf text = { 0 };

    if (!run->withheld)
        return;
    strbuf_printf(&text, "%s; ", err->text);
    describe_withholding(run, &text);
    error_format(err, "%s", text.data);
    strbuf_release(&text);
}

/* The shell has made the file of a redirection, with the caller's umask, and that file is not ours
 * to change. */
void run_note_privacy(struct run *run)
{
    struct strbuf note = { 0 };

    if (run->withheld) {
        describe_withholding(run, &note);
    } else if (run->shown && outfile_is_public(run->out)) {
        strbuf_puts(&note, "warning: everybody can read the output, with ");
        name_private_data(run, run->shown, &note);
        strbuf_puts(&note, "; use -o FILE, or umask 077");
    }
    if (note.len > 0)
        run_note(run, "%s", note.data);
    strbuf_release(&note);
}
