/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/job/submission.h"

#include <stdlib.h>
#include <unistd.h>

#include "util/text.h"
#include "util/xalloc.h"

/* A component of a heterogeneous job starts with these options of the component before. */
#define INHERITED                                                                                  \
    "account array batch bbf begin cluster cluster-constraint clusters deadline delay-boot "       \
    "dependency exclude extra hold ignore-pbs job-name mcs-label mem nice prefer priority qos "    \
    "reboot reservation signal time time-min uid wckey wrap"

/* A variable has no effect if the script or the command line has another option of its set. */
static const char *const rival_sets[] = {
    "mem mem-per-cpu mem-per-gpu",
    "cpus-per-task cpus-per-gpu",
    "hint threads-per-core ntasks-per-core extra-node-info",
    "exclusive oversubscribe",
    "nodefile nodelist",
};

bool given_option_is(const struct given_option *given, const char *names)
{
    return given->option && text_in_list(names, ' ', given->option->name);
}

const struct given_option *given_options_find(const struct given_options *given, const char *names)
{
    for (int i = given->n - 1; i >= 0; i--) {
        if (given_option_is(&given->v[i], names))
            return &given->v[i];
    }
    return NULL;
}

bool given_options_have(const struct given_options *given, const char *names)
{
    return given_options_find(given, names) != NULL;
}

/* --- The command line */

bool submission_takes(const struct token *token)
{
    return token->group == &sbatch_group || token->group == &more_sbatch_group;
}

bool submission_has_loose_options(const struct args *args)
{
    for (int i = 0; i < args->given.n; i++) {
        if (submission_takes(&args->given.v[i]))
            return true;
    }
    return false;
}

bool submission_is_command(const struct args *args)
{
    return args->operands.n > 0 && text_in_list(SUBMIT_TOOLS, ' ', basename(args->operands.v[0]));
}

static void add_loose_options(struct given_options *given, const struct args *args)
{
    for (int i = 0; i < args->given.n; i++) {
        const struct token *token = &args->given.v[i];

        if (submission_takes(token))
            vec_push(given,
                     (struct given_option){ token->option, token->value, .is_of_sbatch = true });
    }
}

static void skip_words(struct words *words, int count)
{
    words->v.v += count;
    words->v.n -= count;
}

/* ":" begins another component. For srun, it may follow a program and its arguments. */
static int read_command(struct submission *submission, const struct names *operands,
                        struct error *err)
{
    struct command_line *line = &submission->line;
    struct words words = { .v = *operands };

    while (!text_equal(submit_tool_name(words.tool), basename(operands->v[0])))
        words.tool++;
    submission->tool = words.tool;
    for (;;) {
        int operand;

        skip_words(&words, 1);
        operand = words_add_options(&line->v[line->n - 1], &words, &submission->texts, err);
        if (operand < 0)
            return -1;
        skip_words(&words, operand);
        if (words.v.n > 0 && !text_equal(words.v.v[0], ":"))
            submission->program = words.v.v[0];
        while (words.tool == TOOL_SRUN && words.v.n > 0 && !text_equal(words.v.v[0], ":"))
            skip_words(&words, 1);
        if (words.v.n == 0 || !text_equal(words.v.v[0], ":"))
            return 0;
        vec_push(line, (struct given_options){ 0 });
    }
}

/* --- The script */

static int read_script(struct submission *submission, bool may_read_stdin, struct error *err)
{
    const struct command_line *line = &submission->line;
    bool is_wrapped = given_options_have(&line->v[0], "wrap") ||
                      given_options_have(&line->v[line->n - 1], "wrap");

    if (submission->program && is_wrapped)
        return error_set(err, "sbatch refuses --wrap beside a script, here \"%.80s\"",
                         submission->program);
    if (submission->program)
        return batch_script_read(&submission->script, submission->program, err);
    if (may_read_stdin && !is_wrapped && !isatty(STDIN_FILENO))
        return batch_script_read(&submission->script, "-", err);
    return 0;
}

static int add_script_options(struct submission *submission, int component,
                              struct given_options *given, struct error *err)
{
    const struct script_words *directives = &submission->script.components.v[component];
    struct words words = { TOOL_SBATCH, directives->words,
                           text_or(submission->program, "standard input"), &directives->lines };
    int operand = words_add_options(given, &words, &submission->texts, err);

    if (operand < 0)
        return -1;
    if (operand < words.v.n)
        return error_set(err, "%s:%d: sbatch refuses \"%.80s\", which is no option", words.script,
                         words.lines->v[operand], words.v.v[operand]);
    return 0;
}

/* --- All together */

static bool gives_way(const struct given_option *variable, const struct given_options *given)
{
    for (int i = 0; i < ARRAY_LEN(rival_sets); i++) {
        for (int o = 0; o < given->n && given_option_is(variable, rival_sets[i]); o++) {
            const struct given_option *other = &given->v[o];

            if (!other->variable && other->option != variable->option &&
                given_option_is(other, rival_sets[i]))
                return true;
        }
    }
    return false;
}

/* Drop the variables that have no effect, and add the names of the others to used. */
static void sort_out_variables(struct given_options *given, const struct given_options *typed,
                               struct strtab *used)
{
    struct given_options kept = { 0 };

    for (int i = 0; i < given->n; i++) {
        const struct given_option *option = &given->v[i];

        if (option->variable &&
            (given_options_have(typed, option->option->name) || gives_way(option, given)))
            continue;
        if (option->variable)
            strtab_add(used, option->variable);
        vec_push(&kept, *option);
    }
    free(given->v);
    *given = kept;
}

static int blame_option(const struct given_option *given, struct error *err)
{
    error_prepend(err, "--%s", given->option->name);
    return given->place ? error_at(err, "%s", given->place) : -1;
}

static int parse_values(struct submitted_component *component, struct error *err)
{
    component->values = sbatch_defaults;
    for (int i = 0; i < component->given.n; i++) {
        const struct given_option *given = &component->given.v[i];
        const struct option *option = given->option;

        if (!option || !option->type)
            continue;
        if (option->type->parse((char *)&component->values + option->member, given->value, err) < 0)
            return blame_option(given, err);
    }
    return 0;
}

/* Releases differ on a template's "--account=": 22.05 refuses it, and 26.05 takes the default. */
static int check_for_empty_names(const struct given_options *options, struct error *err)
{
    static const char *const names[] = { "account", "nodelist", "partition", "qos" };

    for (int i = 0; i < ARRAY_LEN(names); i++) {
        const struct given_option *given = given_options_find(options, names[i]);

        if (given && !*given->value) {
            error_format(err, "the name is empty; fill it in, or leave the option out");
            return blame_option(given, err);
        }
    }
    return 0;
}

/* If the script has more components than the command line, the line's last component repeats. */
static int add_component(struct submission *submission, struct strtab *variables, struct error *err)
{
    const struct command_line *line = &submission->line;
    const struct given_options nothing = { 0 };
    int index = submission->components.n;
    const struct given_options *typed = line->n > 0 ? &line->v[MIN(index, line->n - 1)] : &nothing;
    struct submitted_component *component;

    vec_push(&submission->components, (struct submitted_component){ 0 });
    component = &submission->components.v[index];
    for (int i = 0; index > 0 && i < component[-1].given.n; i++) {
        if (given_option_is(&component[-1].given.v[i], INHERITED))
            vec_push(&component->given, component[-1].given.v[i]);
    }
    if (index < submission->script.components.n &&
        add_script_options(submission, index, &component->given, err) < 0)
        return -1;
    variables_add_options(&component->given, submission->tool, &submission->texts);
    for (int i = 0; i < typed->n; i++)
        vec_push(&component->given, typed->v[i]);
    sort_out_variables(&component->given, typed, variables);
    if (check_for_empty_names(&component->given, err) < 0)
        return -1;
    return parse_values(component, err);
}

static int check_that_job_is_new(const struct submission *submission, struct error *err)
{
    const struct given_options *given = &submission->components.v[0].given;
    const char *tool = submit_tool_name(submission->tool);

    if (given_options_have(given, "help usage version"))
        return error_set(err, "this %s would only print its help or version, and submit no job",
                         tool);
    if (submission->tool == TOOL_SRUN &&
        (getenv("SLURM_JOB_ID") || given_options_have(given, "jobid")))
        return error_set(
            err, "within a job (SLURM_JOB_ID or --jobid), srun starts a step and no new job");
    return 0;
}

static void add_remarks(struct submission *submission, const struct strtab *variables)
{
    struct strbuf names = { 0 };

    for (int i = 0; i < variables->strings.n; i++) {
        strbuf_separate(&names, ", ");
        strbuf_puts(&names, variables->strings.v[i]);
    }
    if (names.len > 0)
        notes_add(&submission->remarks, "Taken from the environment: %s.", names.data);
    if (submission->script.first_late_line > 0)
        notes_add(
            &submission->remarks,
            "sbatch ignores the #SBATCH lines from line %d on, as a command comes before them.",
            submission->script.first_late_line);
    strbuf_release(&names);
}

int submission_read_components(struct submission *submission, struct error *err)
{
    int count = MAX(submission->line.n, submission->script.components.n);
    struct strtab variables = { 0 };
    int rc = 0;

    while (rc == 0 && submission->components.n < count)
        rc = add_component(submission, &variables, err);
    add_remarks(submission, &variables);
    strtab_release(&variables);
    if (rc < 0)
        return -1;
    return check_that_job_is_new(submission, err);
}

int submission_read(struct submission *submission, const struct args *args, bool may_read_stdin,
                    struct error *err)
{
    bool is_command = submission_is_command(args);

    vec_push(&submission->line, (struct given_options){ 0 });
    add_loose_options(submission->line.v, args);
    if (is_command && read_command(submission, &args->operands, err) < 0)
        return -1;
    if (!is_command && args->operands.n > 0)
        submission->program = args->operands.v[0];
    if (submission->tool == TOOL_SBATCH &&
        read_script(submission, is_command && may_read_stdin, err) < 0)
        return -1;
    return submission_read_components(submission, err);
}

void submission_release(struct submission *submission)
{
    for (int i = 0; i < submission->components.n; i++)
        free(submission->components.v[i].given.v);
    free(submission->components.v);
    for (int i = 0; i < submission->line.n; i++)
        free(submission->line.v[i].v);
    free(submission->line.v);
    batch_script_release(&submission->script);
    notes_release(&submission->remarks);
    strtab_release(&submission->texts);
}
