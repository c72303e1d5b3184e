/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/scanner.h"

#include <string.h>

#include "cli/spelling.h"
#include "util/text.h"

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

/* NULL at the end. */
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
        return spelling_refuse_option(scanner->word, scanner->all, err);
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
        return spelling_refuse_option(word, scanner->all, err);
    return take_value(scanner, equals ? equals + 1 : NULL, token, err);
}

int scanner_next(struct scanner *scanner, struct token *token, struct error *err)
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
