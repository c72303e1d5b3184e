/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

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

/* --- The text of --help */

#define ALSO "Also:"

enum {
    MAX_ALSO_WIDTH = 78
};

/* "--name VALUE", for the caller to free. */
static char *long_form(const struct option *option)
{
    if (!option->value_name)
        return xasprintf("--%s", option->name);
    if (option->value_is_optional)
        return xasprintf("--%s[=%s]", option->name, option->value_name);
    return xasprintf("--%s %s", option->name, option->value_name);
}

static void describe_option(FILE *stream, const struct option *option)
{
    char *form = long_form(option);

    if (option->letter)
        fprintf(stream, "  -%c, %-20s %s\n", option->letter, form, option->help);
    else
        fprintf(stream, "      %-20s %s\n", form, option->help);
    free(form);
}

/* "-n/--name", or else "--name" and perhaps " VALUE", for the caller to free. */
static char *brief_form(const struct option *option, bool with_value)
{
    if (option->letter)
        return xasprintf("-%c/--%s", option->letter, option->name);
    return with_value ? long_form(option) : xasprintf("--%s", option->name);
}

/* Print a label and the names of a section's options, unless the section is empty. */
static void print_names(FILE *stream, const struct option_list *options,
                        enum option_section section, const char *label)
{
    const int indent = (int)strlen(ALSO);
    int column = 0;

    for (int i = 0; i < options->n; i++) {
        const struct option *option = options->v[i].option;
        char *form;
        int width;

        if (options->v[i].group->section != section)
            continue;
        if (column == 0)
            column = fprintf(stream, "%s", label);
        form = section == SECTION_ALSO ? long_form(option)
                                       : brief_form(option, section == SECTION_MORE_FILTERS);
        width = 1 + (int)strlen(form);
        if (column + width > MAX_ALSO_WIDTH) {
            fprintf(stream, "\n%*s", indent, "");
            column = indent;
        }
        fprintf(stream, " %s", form);
        column += width;
        free(form);
    }
    if (column > 0)
        putc('\n', stream);
}

static void print_options(FILE *stream, const struct command *command)
{
    struct option_list options = command_options(command);

    for (int i = 0; i < options.n; i++) {
        if (options.v[i].group->section < SECTION_MORE_FILTERS)
            describe_option(stream, options.v[i].option);
    }
    print_names(stream, &options, SECTION_MORE_FILTERS, "Only:");
    print_names(stream, &options, SECTION_SBATCH, "As for sbatch:");
    print_names(stream, &options, SECTION_ALSO, ALSO);
    free(options.v);
}

static void print_usage(FILE *stream, const struct command *command)
{
    char *name = command_full_name(command);

    fprintf(stream, "Usage: %s [OPTIONS]", name);
    if (command->usage)
        fprintf(stream, " %s", command->usage);
    putc('\n', stream);
    free(name);
}

static void print_commands(FILE *stream, const struct command *const *commands)
{
    for (int i = 0; commands[i]; i++) {
        if (*commands[i]->name)
            fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    }
}

void command_print_help(FILE *stream, const struct command *command,
                        const struct command *const *commands)
{
    bool is_main_help = !*command->name;

    print_usage(stream, command);
    if (is_main_help) {
        /* With the list of commands, a screen has no room for empty lines. */
        fprintf(stream, "%s, or with a command:\n", command->summary);
        print_commands(stream, commands);
        print_options(stream, command);
    } else {
        fprintf(stream, "%s.\n\n", command->summary);
        print_options(stream, command);
        putc('\n', stream);
    }
    fprintf(stream, "Example: lml_slurm %s\n", command->example);
    fprintf(stream, "More: %sman lml_slurm\n",
            is_main_help ? "lml_slurm COMMAND --help, and " : "");
}
