/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "ptp/hook.h"

#include <stdlib.h>

#include "cli/command.h"
#include "cli/driver.h"
#include "cli/run.h"
#include "util/text.h"
#include "util/xalloc.h"

static int run_install(struct hook *hook, const struct args *args, FILE *stream, struct error *err)
{
    struct hook_options options = { 0 };
    int rc;

    for (int i = 0; i < args->given.n; i++)
        vec_push(&options, poll_option_for_hook(args->given.v[i].option, args->given.v[i].value));
    rc = hook_install(hook, &options, stream, err);
    free(options.v);
    return rc;
}

static int run_remove(struct hook *hook, const struct args *args, FILE *stream, struct error *err)
{
    (void)args;
    return hook_remove(hook, stream, err);
}

static int run_status(struct hook *hook, const struct args *args, FILE *stream, struct error *err)
{
    int works = hook_status(hook, stream, err);

    (void)args;
    if (works < 0)
        return -1;
    return works ? EXIT_DONE : EXIT_DIFFERS;
}

static const struct action {
    const char *name;
    int (*run)(struct hook *hook, const struct args *args, FILE *stream, struct error *err);
    bool takes_options;
} actions[] = {
    { "install", run_install, .takes_options = true },
    { "remove", run_remove, .takes_options = false },
    { "status", run_status, .takes_options = false },
};

static const struct action *find_action(const char *name)
{
    for (int i = 0; i < ARRAY_LEN(actions); i++) {
        if (text_equal(actions[i].name, name))
            return &actions[i];
    }
    return NULL;
}

static int refuse_all_but_quiet(const struct args *args, struct error *err)
{
    for (int i = 0; i < args->given.n; i++) {
        const char *name = args->given.v[i].option->name;

        if (!text_equal(name, "quiet"))
            return error_set(err, "--%s goes with \"hook install\"", name);
    }
    return 0;
}

static int run_hook(struct run *run, struct error *err)
{
    const char *name = run->args->operands.v[0];
    const struct action *action = find_action(name);
    struct hook *hook;
    FILE *stream;
    int status;

    if (!action)
        return error_set(err, "hook: \"%s\" is none of install, remove and status", name);
    if (!action->takes_options && refuse_all_but_quiet(run->args, err) < 0)
        return -1;
    hook = hook_open(err);
    if (!hook)
        return -1;
    stream = run_output(run, err);
    status = stream ? action->run(hook, run->args, stream, err) : -1;
    hook_close(hook);
    return status;
}

const struct command hook_command = {
    .name = "hook",
    .usage = "install|remove|status",
    .summary = "Have Eclipse PTP poll lml_slurm in place of its Perl server",
    .example = "hook install --cache /run/lml_slurm/state.xml",
    .min_operands = 1,
    .max_operands = 1,
    .groups =
        OPTION_GROUPS(&poll_group, &display_group, &source_group, &general_group, &perl_group),
    .run = run_hook,
};
