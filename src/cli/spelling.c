/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/spelling.h"

#include <stdlib.h>
#include <string.h>

#include "util/guess.h"
#include "util/xalloc.h"

enum {
    MIN_OPTION_LEN = 3 /* a shorter word is close to too many options */
};

int spelling_refuse_command(const char *word, const struct command *const *commands,
                            struct error *err)
{
    struct guess guess = { .word = word };

    for (int i = 0; commands[i]; i++) {
        if (*commands[i]->name)
            guess_consider(&guess, commands[i]->name);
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
