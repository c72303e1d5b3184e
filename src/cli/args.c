/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/args.h"

#include <stdlib.h>
#include <string.h>

#include "util/guess.h"
#include "util/text.h"
#include "util/xalloc.h"

/* --- The syntax: words become options and operands. getopt_long() will not do, as it accepts
 * abbreviations, and one dash for all long options or for none. */

enum {
    MIN_OPTION_LEN = 3 /* a shorter word is close to too many options */
};

/* Fill err, with a guess at what was meant, and return -1. word has its dashes, and perhaps
 * "=VALUE". */
static int refuse_unknown_option(const char *word, const struct option_list *options,
                                 struct error *err)
{
    const char *after_dashes = word + strspn(word, "-");
    char *name = xstrndup(after_dashes, strcspn(after_dashes, "="));
    struct guess guess = { .word = name };

    if (strlen(name) >= MIN_OPTION_LEN) {
        for (int i = 0; i < options->n; i++)
            guess_consider(&guess, options->v[i].option->name);
    }
    free(name);
    if (guess.name)
        return error_set(err, "unknown option %s; did you mean --%s?", word, guess.name);
    return error_set(err, "unknown option %s; see lml_slurm --help", word);
}

struct scanner {
    char *const *words;            /* the words still to come, up to NULL */
    const struct option_list *own; /* the command's options, which are tried first */
    const struct option_list *all; /* the options of every command */

    /* zero at the start */
    const char *word;    /* the current word */
    const char *letters; /* the rest of a word like "-lq" */
    bool only_operands;  /* "--" has been seen */
};

/* Whether text, which follows the dashes or an earlier letter, names the option. */
typedef bool match_fn(const struct option *option, const char *text);

static bool has_name(const struct option *option, const char *text)
{
    const char *rest = text_after(text, option->name);

    return rest && (*rest == '\0' || *rest == '=');
}

static bool has_letter(const struct option *option, const char *text)
{
    return option->letter == *text;
}

static bool find_in(const struct option_list *list, match_fn *matches, const char *text,
                    struct token *token)
{
    for (int i = 0; i < list->n; i++) {
        if (matches(list->v[i].option, text)) {
            token->option = list->v[i].option;
            token->group = list->v[i].group;
            return true;
        }
    }
    return false;
}

static bool find_option(const struct scanner *scanner, match_fn *matches, const char *text,
                        struct token *token)
{
    token->is_own = find_in(scanner->own, matches, text, token);
    return token->is_own || find_in(scanner->all, matches, text, token);
}

/* The next word; NULL at the end. */
static const char *take_word(struct scanner *scanner)
{
    const char *word = *scanner->words;

    if (word)
        scanner->words++;
    return word;
}

/* attached is the value that stood in the option's own word, or NULL. */
static int take_value(struct scanner *scanner, const char *attached, struct token *token,
                      struct error *err)
{
    const struct option *option = token->option;

    if (attached && !option->value_name)
        return error_set(err, "--%s takes no value", option->name);
    token->value = attached;
    if (attached || !option->value_name || option->value_is_optional)
        return 1;
    token->value = take_word(scanner);
    if (!token->value)
        return error_set(err, "%s needs a value: %s", scanner->word, option->value_name);
    return 1;
}

static int scan_letter(struct scanner *scanner, struct token *token, struct error *err)
{
    const char *rest = scanner->letters + 1;

    if (!find_option(scanner, has_letter, scanner->letters, token))
        return refuse_unknown_option(scanner->word, scanner->all, err);
    scanner->letters = NULL;
    if (!*rest)
        return take_value(scanner, NULL, token, err);
    if (token->option->value_name)
        return take_value(scanner, rest, token, err);
    scanner->letters = rest;
    token->more_letters = rest;
    return 1;
}

static int scan_option(struct scanner *scanner, struct token *token, struct error *err)
{
    const char *word = scanner->word;
    bool has_two_dashes = word[1] == '-';
    const char *equals = strchr(word, '=');

    if (!find_option(scanner, has_name, has_two_dashes ? word + 2 : word + 1, token)) {
        scanner->letters = word + 1;
        return scan_letter(scanner, token, err);
    }
    /* Taken as letters, -long would be -l -o ng, and write a file. */
    if (!has_two_dashes && !token->option->one_dash)
        return refuse_unknown_option(word, scanner->all, err);
    return take_value(scanner, equals ? equals + 1 : NULL, token, err);
}

/* Returns 1, 0 at the end, or -1 with err filled. */
static int scanner_next(struct scanner *scanner, struct token *token, struct error *err)
{
    const char *word;

    *token = (struct token){ 0 };
    if (scanner->letters)
        return scan_letter(scanner, token, err);
    word = take_word(scanner);
    if (!word)
        return 0;
    if (scanner->only_operands || word[0] != '-' || text_equal(word, "-")) {
        token->value = word;
        return 1;
    }
    if (text_equal(word, "--")) {
        scanner->only_operands = true;
        return scanner_next(scanner, token, err);
    }
    scanner->word = word;
    return scan_option(scanner, token, err);
}

/* --- The meaning: options fill the structs of their groups */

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

/* What an option means depends on the command, which may come later. Errors are left for the second
 * pass over the words, which reports the first error. */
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
        if (option->type->share_member && !option->type->share_member(earlier->value, token->value))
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
            scanner->only_operands |=
                command && args->operands.n == 1 &&
                text_in_list(command->inner_commands, ' ', basename(token.value));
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

    args->commands = commands;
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

static int refuse_foreign_option(const struct option *option, const struct command *command,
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
            return refuse_foreign_option(args->given.v[i].option, command, err);
    }
    if (args->operands.n < command->min_operands || args->operands.n > command->max_operands)
        return command_refuse_operands(command, err);
    return 0;
}

const void *args_values(const struct args *args, const struct option_group *group)
{
    return find_values(args, group);
}

bool args_is_outer_option(const struct args *args, const char *name)
{
    bool is_found = false;

    for (int i = 0; args->commands[i] && !is_found; i++) {
        struct option_list options = command_options(args->commands[i]);
        struct token token;

        is_found = args->commands[i]->inner_commands && find_in(&options, has_name, name, &token);
        free(options.v);
    }
    return is_found;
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
