/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeping what PrivateData hides out of files that everybody can read; see doc/privacy.md. */
#include "cli/run.h"

#include <sys/stat.h>
#include <unistd.h>

#include "util/text.h"

/* What the input files tell of a run's privacy. */
struct input_access {
    bool has_closed_file; /* a file that not everybody can read */
    bool has_pipe;        /* or any other input whose readers are unknown */
    bool has_output;      /* the file of -o */
};

static struct input_access look_at_inputs(const struct names *paths, const char *output)
{
    struct input_access access = { 0 };
    struct stat out;
    bool output_exists = output && stat(output, &out) == 0;

    for (int i = 0; i < paths->n; i++) {
        struct stat in;
        int rc = text_equal(paths->v[i], "-") ? fstat(STDIN_FILENO, &in) : stat(paths->v[i], &in);

        if (rc < 0)
            continue;
        if (!S_ISREG(in.st_mode))
            access.has_pipe = true;
        else if (!(in.st_mode & S_IROTH))
            access.has_closed_file = true;
        if (output_exists && in.st_dev == out.st_dev && in.st_ino == out.st_ino)
            access.has_output = true;
    }
    return access;
}

/* A report on some nodes tells which nodes the filter has chosen. */
static unsigned kinds_shown(const struct run *run)
{
    unsigned kinds = run->may_show;

    if (run->filter.job || run->filter.users)
        kinds |= PRIVATE_JOBS;
    if (run->filter.states)
        kinds |= PRIVATE_NODES;
    if (run->filter.partitions)
        kinds |= PRIVATE_PARTITIONS;
    return kinds;
}

void run_guard_output(struct run *run, const struct snapshot *snap)
{
    run->shown |= kinds_shown(run) & privacy_kinds_held(snap);
    run->is_privacy_presumed |= snap->cluster.is_presumed_private;
    if (run->shown)
        run->out_flags |= OUTFILE_PRIVATE;
}

static bool has_jobs_without_config(const struct snapshot *snap)
{
    return snap->jobs.n > 0 && !(snap->cluster.listings & LISTING_CONFIG);
}

struct snapshot *run_load_for_output(struct run *run, const struct source *source,
                                     struct error *err)
{
    struct input_access inputs = look_at_inputs(&source->inputs, run->shared->output);
    struct source for_output = *source;
    struct snapshot *snap;

    for_output.is_closed_to_others = inputs.has_closed_file;
    if (outfile_would_be_public(run->shared->output))
        for_output.audience.barred = kinds_shown(run);
    snap = load_snapshot(&for_output, err);
    if (!snap)
        return NULL;
    run->withheld |= snap->withheld;
    run_guard_output(run, snap);
    if (snap->withheld && inputs.has_output) {
        error_format(err, "the output would replace the input, and hold less");
        snapshot_destroy(snap);
        return NULL;
    }
    if (inputs.has_pipe && has_jobs_without_config(snap) && (kinds_shown(run) & PRIVATE_JOBS))
        run->out_flags |= OUTFILE_OWNER_READS;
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
