/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From the command line to the exit status: run the command, commit its output, and print its notes
 * or its error. */
#include <string.h>

#include "cli/command.h"
#include "cli/run.h"
#include "read/libslurm/query.h"
#include "util/guess.h"
#include "util/hugepages.h"
#include "write/text/table/json.h"

/* In the order of --help. The first command has no name. */
static const struct command *const commands[] = {
    &state_command,    &tree_command,  &fit_command,
    &preempt_command,  &hops_command,  &route_command,
    &topology_command, &links_command, &diff_command,
    &metrics_command,  &html_command,  &hook_command,
    &driver_command,   NULL,
};

static int print_help_or_version(struct run *run, const struct command *command, struct error *err)
{
    FILE *stream = run_output_to(run, NULL, err); /* never the file of -o */

    if (!stream)
        return -1;
    if (run->args->starts_with_help || run->shared->help)
        command_print_help(stream, command, commands);
    else
        fprintf(stream, "lml_slurm %s, built for Slurm %s, %s libibnetdisc\n", VERSION,
                query_slurm_version(), WITH_IB ? "with" : "without");
    return EXIT_DONE;
}

static int refuse_unknown_command(const char *word, struct error *err)
{
    struct guess guess = { .word = word };

    for (int i = 0; commands[i]; i++) {
        if (*commands[i]->name)
            guess_consider(&guess, commands[i]->name);
    }
    if (guess.name)
        return error_set(err, "unknown command \"%s\"; did you mean \"%s\"?", word, guess.name);
    return error_set(err, "unknown command \"%s\"; %ssee lml_slurm --help", word,
                     strpbrk(word, "./") ? "to read a file, use -i FILE; " : "");
}

static bool filters_by_jobs(const struct filter *filter)
{
    return filter_names_jobs(filter) || filter->states;
}

static int run_command(struct run *run, struct error *err)
{
    const struct args *args = run->args;
    const struct command *command = command_find(commands, args->command_name);

    if (shared_options_check(run->shared, err) < 0)
        return -1;
    if (!command)
        return refuse_unknown_command(args->command_name, err);
    if (args->starts_with_help || run->shared->help || run->shared->version)
        return print_help_or_version(run, command, err);
    if (args_check(args, command, err) < 0)
        return -1;
    terminal_set_colour(run->shared->colour);
    run->source.needs_topology = command->needs_topology;
    run->source.does_without_jobs = command->does_without_jobs && !filters_by_jobs(&run->filter);
    if (command->does_without_jobs)
        run_load_only(run, NODE_NAMES);
    run->may_show = PRIVATE_ALL & ~command->never_shows;
    run->shows_groups = command->shows_groups;
    return command->run(run, err);
}

static int run_and_commit(const struct args *args, struct error *err)
{
    struct run run;
    int status;

    run_init(&run, args);
    status = run_command(&run, err);
    if (status < 0)
        run_explain_failure(&run, err);
    if (status >= 0 && run_commit(&run, err) < 0)
        status = -1;
    run_release(&run);
    return status;
}

static void report_failure(const struct args *args, const struct error *err)
{
    const struct command *command = command_find(commands, args->command_name);

    fprintf(stderr, "lml_slurm: %s\n", err->text);
    if (command && command->after_failure)
        command->after_failure(args);
}

int main(int argc, char **argv)
{
    struct args args = { 0 };
    struct error err;
    int status;

    hugepages_prepare_heap();
    jsonout_exit_if_out_of_memory();
    status = args_parse(&args, commands, argc > 0 ? argv + 1 : argv, &err);
    if (status == 0)
        status = run_and_commit(&args, &err);
    if (status < 0) {
        report_failure(&args, &err);
        status = EXIT_TROUBLE;
    }
    args_release(&args);
    return status;
}
