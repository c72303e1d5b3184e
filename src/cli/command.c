/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/command.h"

#include <unistd.h>

#include "read/slurm/own_job.h"

struct snapshot *run_read(struct run *run, const struct source *source, struct error *err)
{
    bool progress = source->fabrics.n && !run->args.quiet && isatty(STDERR_FILENO);
    struct source wanted = *source;
    struct snapshot *snap;

    wanted.aliases = run->args.anonymize ? &run->aliases : NULL;
    if (progress)
        fputs("Scanning the fabric...\r", stderr);
    snap = load_snapshot(&wanted, err);
    if (progress)
        fputs("                      \r", stderr);
    if (!snap)
        return NULL;
    notes_add_all(&run->notes, "warning: ", snap->warnings);
    return snap;
}

int run_load(struct run *run, struct error *err)
{
    run->args.source.switch_order = run->args.switch_order;
    run->snap = run_read(run, &run->args.source, err);
    if (!run->snap)
        return -1;
    run->display = display_create(run->snap, display_order_of(run->snap));
    return 0;
}

int run_select(struct run *run, bool default_to_own_job, struct error *err)
{
    struct filter filter = { .job = run->args.job, .hosts = run->args.hosts };

    if (run_exclude(filter.job, filter.hosts, "-j and -w", err) < 0)
        return -1;
    if (default_to_own_job && !filter.job && !filter.hosts)
        return own_job_select(run->snap, &run->selection, err);
    return filter_apply(&filter, run->snap, &run->selection, err);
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
    notes_release(&run->notes);
    args_release(&run->args);
}
