/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/dispatch.h"

#include "cli/help.h"
#include "cli/run.h"
#include "cli/spelling.h"

static int print_help_or_version(struct run *run, const struct command *const *commands,
                                 const struct command *command, struct error *err)
{
    FILE *stream = run_output_to(run, NULL, err); /* never the file of -o */

    if (!stream)
        return -1;
    if (run->args->starts_with_help || run->shared->help)
        help_print(stream, command, commands);
    else
        help_print_version(stream);
    return EXIT_DONE;
}

static int run_command(struct run *run, const struct command *const *commands, struct error *err)
{
    const struct args *args = run->args;
    const struct command *command = command_find(commands, args->command_name);

    if (shared_options_check(run->shared, err) < 0)
        return -1;
    if (!command)
        return spelling_refuse_command(args->command_name, commands, err);
    if (args->starts_with_help || run->shared->help || run->shared->version)
        return print_help_or_version(run, commands, command, err);
    if (args_check(args, command, err) < 0)
        return -1;
    run->source.needs_topology = command->needs_topology;
    run->may_show = PRIVATE_ALL & ~command->never_shows;
    return command->run(run, err);
}

static int run_and_commit(const struct args *args, const struct command *const *commands,
                          struct error *err)
{
    struct run run;
    int status;

    run_init(&run, args);
    status = run_command(&run, commands, err);
    if (status < 0)
        run_explain_failure(&run, err);
    if (status >= 0 && run_commit(&run, err) < 0)
        status = -1;
    run_release(&run);
    return status;
}

static void report_failure(const struct args *args, const struct command *const *commands,
                           const struct error *err)
{
    const struct command *command = command_find(commands, args->command_name);

    fprintf(stderr, "lml_slurm: %s\n", err->text);
    if (command && command->after_failure)
        command->after_failure(args);
}

int dispatch(const struct command *const *commands, char *const *words)
{
    struct args args = { 0 };
    struct error err;
    int status = args_parse(&args, commands, words, &err);

    if (status == 0)
        status = run_and_commit(&args, commands, &err);
    if (status < 0) {
        report_failure(&args, commands, &err);
        status = EXIT_TROUBLE;
    }
    args_release(&args);
    return status;
}
