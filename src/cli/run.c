/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/run.h"

#include <string.h>
#include <unistd.h>

#include "analyse/network/partition_topology.h"

#define PROGRESS "Scanning the fabric..."

void run_init(struct run *run, const struct args *args)
{
    const struct shared_options *shared = args_values(args, &general_group);

    *run = (struct run){
        .args = args,
        .shared = shared,
        .source = shared->source,
        .filter = shared->filter,
        .quiet = shared->quiet,
    };
    run->filter.partitions = shared->partitions.data;
    run->filter.users = shared->users.data;
    run->filter.states = shared->states.data;
    run->filter.switches = shared->switches.data;
    if (shared->anonymize)
        run->source.aliases = &run->aliases;
}

void run_release(struct run *run)
{
    outfile_destroy(run->out);
    selection_release(&run->selection);
    display_destroy(run->display);
    snapshot_destroy(run->snap);
    aliases_release(&run->aliases);
    notes_release(&run->notes);
}

void run_warn_of_names(struct run *run, const struct names *names, const char *noun,
                       const char *what)
{
    struct notes warnings = { 0 };

    notes_add_names(&warnings, names, noun, what);
    notes_add_all(&run->notes, "warning: ", &warnings);
    notes_release(&warnings);
}

void run_check_job_topology(struct run *run, int job)
{
    struct notes warnings = { 0 };

    partition_topology_note(run->snap, run->snap->jobs.v[job].partition, &warnings);
    notes_add_all(&run->notes, "warning: ", &warnings);
    notes_release(&warnings);
}

bool run_has_filter(const struct run *run)
{
    return !filter_is_empty(&run->filter);
}

static bool wants_progress(const struct run *run, const struct source *source)
{
    return source->fabrics.n > 0 && !run->quiet && isatty(STDERR_FILENO);
}

void run_show_progress(const struct run *run, const struct source *source)
{
    if (wants_progress(run, source))
        fputs(PROGRESS "\r", stderr);
}

void run_clear_progress(const struct run *run, const struct source *source)
{
    if (wants_progress(run, source))
        fprintf(stderr, "%*s\r", (int)strlen(PROGRESS), "");
}

struct snapshot *run_read(struct run *run, const struct source *source, struct error *err)
{
    struct snapshot *snap;

    run_show_progress(run, source);
    snap = load_snapshot(source, err);
    run_clear_progress(run, source);
    if (snap)
        notes_add_all(&run->notes, "warning: ", snap->warnings);
    return snap;
}

int run_load_from(struct run *run, const struct source *source, struct error *err)
{
    run->snap = run_read(run, source, err);
    if (!run->snap)
        return -1;
    run->display = display_create_shown(run->snap, NULL);
    return 0;
}

int run_load(struct run *run, struct error *err)
{
    return run_load_from(run, &run->source, err);
}

FILE *run_output_to(struct run *run, const char *path, struct error *err)
{
    run->out = outfile_open_with(path, run->out_flags, err);
    return run->out ? outfile_stream(run->out) : NULL;
}

FILE *run_output(struct run *run, struct error *err)
{
    return run_output_to(run, run->shared->output, err);
}

int run_commit(struct run *run, struct error *err)
{
    const struct names *notes = notes_lines(&run->notes);

    if (run->out && outfile_commit(run->out, err) < 0)
        return -1;
    if (run->quiet)
        return 0;
    for (int i = 0; i < notes->n; i++)
        fprintf(stderr, "lml_slurm: %s\n", notes->v[i]);
    return 0;
}

int run_refuse_both(const char *names, struct error *err)
{
    return error_set(err, "%s exclude each other", names);
}
