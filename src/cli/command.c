/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/command.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

const struct command *command_find(const struct command *const *commands, const char *name)
{
    for (; *commands; commands++) {
        if (text_equal((*commands)->name, name))
            return *commands;
    }
    return NULL;
}

static void add_section(struct option_list *list, const struct command *command,
                        enum option_section section)
{
    for (const struct option_group *const *group = command->groups; *group; group++) {
        if ((*group)->section != section)
            continue;
        for (const struct option *option = (*group)->options; option->name; option++)
            vec_push(list, (struct listed_option){ option, *group });
    }
}

struct option_list command_options_of_all(const struct command *const *commands)
{
    struct option_list list = { 0 };

    for (enum option_section section = 0; section < SECTION_COUNT; section++) {
        for (int i = 0; commands[i]; i++)
            add_section(&list, commands[i], section);
    }
    return list;
}

struct option_list command_options(const struct command *command)
{
    const struct command *const only[] = { command, NULL };

    return command_options_of_all(only);
}

char *command_full_name(const struct command *command)
{
    return *command->name ? xasprintf("lml_slurm %s", command->name) : xstrdup("lml_slurm");
}

int command_refuse_operands(const struct command *command, struct error *err)
{
    char *name = command_full_name(command);

    error_format(err, "wrong number of arguments; usage: %s [OPTIONS] %s", name,
                 text_or(command->usage, ""));
    free(name);
    return -1;
}
