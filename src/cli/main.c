/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cli/command.h"
#include "read/libslurm/query.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    EXIT_TROUBLE = 2,
    DEFAULT_PAUSE_S = 5
};

static const struct command {
    const char *name;
    unsigned bit;
    unsigned operand_counts; /* bit n is set if it takes n operands */
    int (*run)(struct run *run, struct error *err);
    const char *operands, *summary, *example;
} commands[] = {
    { "", FOR_STATE, 1, cmd_state, "[COMMAND]",
      "Write a Slurm cluster's state as LML, or with a command:", "> state.xml" },
    { "tree", FOR_TREE, 1, cmd_tree, "[-j JOB | -w HOSTS]",
      "Show switches, nodes and jobs on the terminal", "tree -j 4711" },
    { "hops", FOR_HOPS, 1, cmd_hops, "[-j JOB | -w HOSTS]",
      "Show the network distance between nodes", "hops -w 'node[1-4]' --pairs" },
    { "route", FOR_ROUTE, 1, cmd_route, "[-j JOB | -w HOSTS]",
      "Show the tree along which Slurm forwards messages", "route -j 4711 --inner" },
    { "preempt", FOR_PREEMPT, 1, cmd_preempt, "(-j PENDING_JOB | -N NODES -p PARTITION)",
      "Find the cheapest place to make room for a job", "preempt -N 8 -p urgent" },
    { "topology", FOR_TOPOLOGY, 1, cmd_topology, "", "Write or check a topology.conf",
      "topology --fabric -o topology.conf" },
    { "diff", FOR_DIFF, 1 << 2, cmd_diff, "OLD NEW", "Say what changed between two snapshots",
      "diff yesterday.xml today.xml" },
    { "html", FOR_HTML, 1, cmd_html, "", "Write the state as one web page",
      "html --refresh 60 -o cluster.html" },
    { "hook", FOR_HOOK, 1 << 1, cmd_hook, "install|remove|status",
      "Have Eclipse PTP poll lml_slurm in place of its Perl server",
      "hook install --cache /run/lml_slurm/state.xml" },
    { "driver", FOR_DRIVER, 1 | 1 << 2, cmd_driver, "[REQUEST OUTPUT]",
      "Answer one poll of Eclipse PTP", "driver request.xml answer.xml" },
};

static const struct command *find_command(const struct args *args, struct error *err)
{
    const char *name = args->operands.n ? args->operands.v[0] : "", *guess = NULL;
    int best = ARGS_TOO_DISTANT;

    for (int i = 0; i < ARRAY_LEN(commands); i++) {
        int distance = args_distance(name, commands[i].name);

        if (text_equal(name, commands[i].name))
            return &commands[i];
        if (i > 0 && distance < best) {
            best = distance;
            guess = commands[i].name;
        }
    }
    if (guess)
        error_format(err, "unknown command \"%s\"; did you mean \"%s\"?", name, guess);
    else
        error_format(err, "unknown command \"%s\"; %ssee lml_slurm --help", name,
                     strpbrk(name, "./") ? "to read a file, use -i FILE; " : "");
    return NULL;
}

static void print_help(FILE *stream, const struct command *command, const char *usage_name)
{
    fprintf(stream, "Usage: %s [OPTIONS]%s%s\n%s%s\n", usage_name, *command->operands ? " " : "",
            command->operands, command->summary, command == commands ? "" : ".");
    for (int i = 1; command == commands && i < ARRAY_LEN(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i].name, commands[i].summary);
    putc('\n', stream);
    args_print_help(stream, command->bit);
    fprintf(stream, "\nExample: lml_slurm %s\nMore: %sman lml_slurm\n", command->example,
            command == commands ? "lml_slurm COMMAND --help, and " : "");
}

static int dispatch(struct run *run, const struct command *command, struct error *err)
{
    const struct args *args = &run->args;
    int operands = args->operands.n ? args->operands.n - 1 : 0;
    char name[32];

    snprintf(name, sizeof name, "lml_slurm%s%s", *command->name ? " " : "", command->name);
    if (args->help || args->version) {
        run->args.output = NULL;
        if (args->help)
            print_help(run_output(run, err), command, name);
        else
            fprintf(run_output(run, err), "lml_slurm %s, built for Slurm %s, %s libibnetdisc\n",
                    VERSION, query_slurm_version(), WITH_IB ? "with" : "without");
        return EXIT_DONE;
    }
    if (args_check(args, command->bit, name, err) < 0)
        return -1;
    if (operands > 2 || !(command->operand_counts & 1U << operands))
        return error_set(err, "wrong number of arguments; usage: %s [OPTIONS] %s", name,
                         command->operands);
    return command->run(run, err);
}

/* After a failure PTP polls again at once, and would keep a struggling controller down. */
static void pause_for_ptp(const struct args *args)
{
    double seconds = args->pause_s < 0 ? DEFAULT_PAUSE_S : args->pause_s;
    struct timespec pause = { (time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9) };

    nanosleep(&pause, NULL);
}

int main(int argc, char **argv)
{
    const struct command *command = NULL;
    struct run run = { 0 };
    struct error err;
    int status = -1;

    if (args_parse(&run.args, argc, argv, &err) == 0) {
        if (run.args.operands.n && text_equal(run.args.operands.v[0], "help")) {
            run.args.help = true;
            run.args.operands.v[0] = run.args.operands.n > 1 ? run.args.operands.v[1] : "";
        }
        command = find_command(&run.args, &err);
    }
    if (command)
        status = dispatch(&run, command, &err);
    if (status >= 0 && run.out && outfile_commit(run.out, &err) < 0)
        status = -1;
    for (int i = 0; status >= 0 && !run.args.quiet && i < run.notes.lines.strings.n; i++)
        fprintf(stderr, "lml_slurm: %s\n", run.notes.lines.strings.v[i]);
    if (status < 0)
        fprintf(stderr, "lml_slurm: %s\n", err.text);
    if (status < 0 && run.args.operands.n && text_equal(run.args.operands.v[0], "driver") &&
        !isatty(STDERR_FILENO))
        pause_for_ptp(&run.args);
    run_release(&run);
    return status < 0 ? EXIT_TROUBLE : status;
}
