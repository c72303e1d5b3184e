/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/args.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

struct group_values {
    const struct option_group *group;
    char *bytes;
};

static const struct option_group *owner_of_struct(const struct option_group *group)
{
    return group->extends ? group->extends : group;
}

static char *find_values(const struct args *args, const struct option_group *group)
{
    for (int i = 0; i < args->values.n; i++) {
        if (args->values.v[i].group == owner_of_struct(group))
            return args->values.v[i].bytes;
    }
    return NULL;
}

static void create_values(struct args *args)
{
    for (int i = 0; i < args->all_options.n; i++) {
        const struct option_group *group = owner_of_struct(args->all_options.v[i].group);
        char *bytes;

        if (find_values(args, group))
            continue;
        bytes = xcalloc(1, group->size);
        if (group->defaults)
            memcpy(bytes, group->defaults, group->size);
        vec_push(&args->values, (struct group_values){ group, bytes });
    }
}

/* What an option means depends on the command, which may come later. Errors are left for the
 * second reading, which reports the first of them. */
static const char *peek_at_command_name(char *const *words, const struct option_list *all)
{
    struct scanner scanner = { .words = words, .own = all, .all = all };
    struct token token;
    struct error ignored;

    while (scanner_next(&scanner, &token, &ignored) > 0) {
        if (!token.option)
            return token.value;
    }
    return "";
}

/* The same value twice loses nothing, and passes. */
static int check_repetition(const struct args *args, const struct token *token, struct error *err)
{
    const struct option *option = token->option;

    if (!option->type || option->type->adds_up || token->group->last_value_wins)
        return 0;
    for (int i = 0; i < args->given.n; i++) {
        const struct token *earlier = &args->given.v[i];

        if (earlier->option != option)
            continue;
        if (text_equal(earlier->value, token->value))
            return 0;
        return error_set(err, "--%s takes one value, but was given \"%s\" and \"%s\"", option->name,
                         text_or(earlier->value, ""), text_or(token->value, ""));
    }
    return 0;
}

static int add_option(struct args *args, const struct token *token, struct error *err)
{
    const struct option *option = token->option;
    char *member = find_values(args, token->group) + option->member;

    if (token->is_own && check_repetition(args, token, err) < 0)
        return -1;
    vec_push(&args->given, *token);
    if (option->type && option->type->parse(member, token->value, err) < 0)
        return error_at(err, "--%s", option->name);
    return 0;
}

static void add_operand(struct args *args, const char *word)
{
    if (args->command_name)
        vec_push(&args->operands, word);
    else
        args->command_name = word;
}

/* command is NULL if the words name none that exists. */
static int add_tokens(struct args *args, const struct command *command, struct scanner *scanner,
                      struct error *err)
{
    for (;;) {
        struct token token;
        int rc = scanner_next(scanner, &token, err);

        if (rc <= 0)
            return rc;
        if (!token.option) {
            add_operand(args, token.value);
            continue;
        }
        if (command && command->check_option && command->check_option(&token, err) < 0)
            return -1;
        if (add_option(args, &token, err) < 0)
            return -1;
    }
}

int args_parse(struct args *args, const struct command *const *commands, char *const *words,
               struct error *err)
{
    struct option_list own = { 0 };
    struct scanner scanner = { .words = words, .own = &own, .all = &args->all_options };
    const struct command *command;
    int rc;

    args->all_options = command_options_of_all(commands);
    create_values(args);
    command = command_find(commands, peek_at_command_name(words, &args->all_options));
    if (command)
        own = command_options(command);
    rc = add_tokens(args, command, &scanner, err);
    free(own.v);
    if (rc < 0)
        return -1;

    args->starts_with_help = text_equal(args->command_name, "help");
    if (args->starts_with_help)
        args->command_name = args->operands.n > 0 ? args->operands.v[0] : NULL;
    if (!args->command_name)
        args->command_name = "";
    return 0;
}

static int refuse_option(const struct option *option, const struct command *command,
                         struct error *err)
{
    char *name = command_full_name(command);

    error_format(err, "--%s is not an option of \"%s\"; see %s --help", option->name, name, name);
    free(name);
    return -1;
}

int args_check(const struct args *args, const struct command *command, struct error *err)
{
    for (int i = 0; i < args->given.n; i++) {
        if (!args->given.v[i].is_own)
            return refuse_option(args->given.v[i].option, command, err);
    }
    if (args->operands.n < command->min_operands || args->operands.n > command->max_operands)
        return command_refuse_operands(command, err);
    return 0;
}

const void *args_values(const struct args *args, const struct option_group *group)
{
    return find_values(args, group);
}

void args_release(struct args *args)
{
    for (int i = 0; i < args->given.n; i++) {
        const struct token *given = &args->given.v[i];
        const struct option_type *type = given->option->type;

        if (type && type->release)
            type->release(find_values(args, given->group) + given->option->member);
    }
    for (int i = 0; i < args->values.n; i++)
        free(args->values.v[i].bytes);
    free(args->values.v);
    free(args->all_options.v);
    free(args->given.v);
    free(args->operands.v);
}
