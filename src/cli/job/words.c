/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The words of a command or of a script as options. Slurm's commands take any beginning of a name
 * that fits only one option. */
#include "cli/job/submission.h"

#include <stdlib.h>

#include "util/gnu_options.h"
#include "util/guess.h"
#include "util/text.h"
#include "util/xalloc.h"

/* The first of Slurm's commands that has the option; or NULL. */
static const char *find_tool_with(const char *name)
{
    const char *found = NULL;

    for (enum submit_tool tool = 0; tool < TOOL_COUNT && !found; tool++) {
        struct option_list options = sbatch_options_of(tool);

        if (sbatch_options_find(&options, name))
            found = submit_tool_name(tool);
        free(options.v);
    }
    return found;
}

/* A long option that we do not know may be a plugin's. Returns -1 and fills err for an option of
 * another of Slurm's commands, and for a name that seems to be cut too short or misspelt. */
static int check_unknown(const char *name, const struct option_list *options, struct error *err)
{
    const char *other_tool = find_tool_with(name);
    struct guess guess = { .word = name };
    struct names longer = { 0 };
    int rc = 0;

    if (other_tool)
        return error_set(err, "unknown option --%s; that is an option of %s", name, other_tool);
    for (int i = 0; i < options->n; i++) {
        guess_consider(&guess, options->v[i].option->name);
        if (text_after(options->v[i].option->name, name))
            vec_push(&longer, options->v[i].option->name);
    }
    if (longer.n > 1)
        rc = error_set(err, "--%s could be --%s or --%s; write it out", name, longer.v[0],
                       longer.v[1]);
    else if (guess.name)
        rc = error_set(err, "unknown option --%s; did you mean --%s?", name, guess.name);
    free(longer.v);
    return rc;
}

static int read_unknown(struct given_option *given, const char *word,
                        const struct option_list *options, struct strtab *texts, struct error *err)
{
    const char *after_dashes = text_after(word, "--");
    char *name;

    if (!after_dashes)
        return error_set(err, "unknown option %.80s", word);
    name = xstrndup(after_dashes, strcspn(after_dashes, "=,"));
    given->unknown_name = strtab_intern(texts, name);
    given->value = word;
    given->is_of_sbatch = true;
    free(name);
    return check_unknown(given->unknown_name, options, err);
}

static int read_known(struct given_option *given, const struct gnu_token *token,
                      const struct listed_option *listed, struct error *err)
{
    if (token->kind == GNU_LACKS_VALUE)
        return error_set(err, "--%s needs a value", listed->option->name);
    if (token->kind == GNU_TAKES_NO_VALUE)
        return error_set(err, "--%s takes no value", listed->option->name);
    given->option = listed->option;
    given->value = token->value;
    given->is_of_sbatch = listed->group != NULL;
    return 0;
}

static const char *place_of(const struct words *words, int word, struct strtab *texts)
{
    if (!words->script)
        return NULL;
    return strtab_printf(texts, "%s:%d", words->script, words->lines->v[word]);
}

static struct gnu_options spell_options(const struct option_list *options)
{
    struct gnu_options spellings = { 0 };

    for (int i = 0; i < options->n; i++) {
        const struct option *option = options->v[i].option;

        vec_push(&spellings,
                 (struct gnu_option){ option->name, sbatch_option_letter(option),
                                      option->value_name != NULL, option->value_is_optional });
    }
    return spellings;
}

int words_add_options(struct given_options *given, const struct words *words, struct strtab *texts,
                      struct error *err)
{
    struct option_list options = sbatch_options_of(words->tool);
    struct gnu_options spellings = spell_options(&options);
    struct gnu_tokens tokens = { 0 };
    int operand = gnu_options_scan(&tokens, &spellings, &words->v);

    for (int i = 0; i < tokens.n && operand >= 0; i++) {
        const struct gnu_token *token = &tokens.v[i];
        struct given_option option = { .place = place_of(words, token->word, texts) };
        int rc;

        if (token->kind == GNU_UNKNOWN)
            rc = read_unknown(&option, words->v.v[token->word], &options, texts, err);
        else
            rc = read_known(&option, token, &options.v[token->option], err);
        if (rc == 0)
            vec_push(given, option);
        else
            operand = error_at(err, "%s", text_or(option.place, submit_tool_name(words->tool)));
    }
    free(tokens.v);
    free(spellings.v);
    free(options.v);
    return operand;
}
