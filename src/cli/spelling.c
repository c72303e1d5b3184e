/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/spelling.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

enum {
    MAX_EDITS = 2,
    MIN_OPTION_LEN = 3 /* a shorter word is close to too many options */
};

struct guess {
    const char *name; /* NULL while none is close enough */
    int edits;
};

/* Levenshtein's distance. row[j] is that between what has been read of word and the first j bytes
 * of name. */
static int count_edits(const char *word, const char *name)
{
    int len = (int)strlen(name);
    int *row = xcalloc(len + 1, sizeof *row);
    int edits;

    for (int j = 0; j <= len; j++)
        row[j] = j;
    for (; *word; word++) {
        int diagonal = row[0];

        row[0]++;
        for (int j = 1; j <= len; j++) {
            int by_replacing = *word == name[j - 1] ? diagonal : diagonal + 1;
            int by_adding_or_dropping = MIN(row[j], row[j - 1]) + 1;

            diagonal = row[j];
            row[j] = MIN(by_replacing, by_adding_or_dropping);
        }
    }
    edits = row[len];
    free(row);
    return edits;
}

static void consider(struct guess *best, const char *word, const char *name)
{
    bool is_abbreviation = text_after(name, word) != NULL;
    int edits = is_abbreviation ? 0 : count_edits(word, name);

    if (edits > MAX_EDITS)
        return;
    if (!best->name || edits < best->edits)
        *best = (struct guess){ name, edits };
}

int spelling_refuse_command(const char *word, const struct command *const *commands,
                            struct error *err)
{
    struct guess guess = { 0 };

    for (int i = 0; commands[i]; i++) {
        if (*commands[i]->name)
            consider(&guess, word, commands[i]->name);
    }
    if (guess.name)
        return error_set(err, "unknown command \"%s\"; did you mean \"%s\"?", word, guess.name);
    return error_set(err, "unknown command \"%s\"; %ssee lml_slurm --help", word,
                     strpbrk(word, "./") ? "to read a file, use -i FILE; " : "");
}

int spelling_refuse_option(const char *word, const struct option_list *options, struct error *err)
{
    const char *after_dashes = word + strspn(word, "-");
    char *name = xcheck(strndup(after_dashes, strcspn(after_dashes, "=")));
    struct guess guess = { 0 };

    if (strlen(name) >= MIN_OPTION_LEN) {
        for (int i = 0; i < options->n; i++)
            consider(&guess, name, options->v[i].option->name);
    }
    free(name);
    if (guess.name)
        return error_set(err, "unknown option %s; did you mean --%s?", word, guess.name);
    return error_set(err, "unknown option %s; see lml_slurm --help", word);
}
