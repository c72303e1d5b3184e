/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/command.h"

#include <unistd.h>

#include "util/text.h"

struct snapshot *run_read(struct run *run, const struct source *source, struct error *err)
{
    bool progress = source->fabrics.n && !run->args.quiet && isatty(STDERR_FILENO);
    struct snapshot *snap;

    if (progress)
        fputs("Scanning the fabric...\r", stderr);
    snap = load_snapshot(source, err);
    if (progress)
        fputs("                      \r", stderr);
    if (!snap)
        return NULL;
    if (run->args.anonymize)
        anonymize(snap, &run->aliases);
    for (int i = 0; i < snap->warnings.n; i++)
        run_note(run, "warning: %s", snap->warnings.v[i]);
    return snap;
}

int run_load(struct run *run, struct error *err)
{
    run->snap = run_read(run, &run->args.source, err);
    if (!run->snap)
        return -1;
    if (run->args.switch_order)
        run->snap->cluster.switch_order =
            text_equal(run->args.switch_order, "name") ? "name" : NULL;
    run->display = display_create(run->snap, display_order_of(run->snap));
    return 0;
}

int run_select(struct run *run, bool default_to_own_job, struct error *err)
{
    if (run_exclude(run->args.job, run->args.hosts, "-j and -w", err) < 0)
        return -1;
    if (run->args.job)
        return selection_of_job(&run->selection, run->snap, run->args.job, err);
    if (run->args.hosts)
        return selection_of_hosts(&run->selection, run->snap, run->args.hosts, err);
    if (default_to_own_job)
        return selection_of_own_job(&run->selection, run->snap, err);
    selection_of_all(&run->selection, run->snap);
    return 0;
}

FILE *run_output(struct run *run, struct error *err)
{
    run->out = outfile_open(run->args.output, err);
    return run->out ? outfile_stream(run->out) : NULL;
}

int run_exclude(bool first, bool second, const char *names, struct error *err)
{
    return first && second ? error_set(err, "%s exclude each other", names) : 0;
}

void run_note(struct run *run, const char *format, ...)
{
    struct error note;
    va_list args;

    va_start(args, format);
    error_vformat(&note, format, args);
    va_end(args);
    strtab_add(&run->notes, note.text);
}

void run_note_exposure(struct run *run, const struct outfile *out)
{
    if (run->snap->cluster.private_data && !run->args.anonymize && !run->args.source.inputs.n &&
        outfile_is_shared(out))
        run_note(run, "warning: the cluster has PrivateData=jobs, and others can read the jobs in "
                      "this file; restrict it with umask or chmod, or use --anonymize");
}

void run_release(struct run *run)
{
    outfile_destroy(run->out);
    selection_release(&run->selection);
    display_destroy(run->display);
    snapshot_destroy(run->snap);
    aliases_release(&run->aliases);
    strtab_release(&run->notes);
    args_release(&run->args);
}
