/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/guess.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/vec.h"
#include "util/xalloc.h"

enum {
    MAX_EDITS = 2
};

/* Levenshtein's distance. row[j] is the distance between what has been read of word and the first j
 * bytes of name. */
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

void guess_consider(struct guess *guess, const char *name)
{
    bool is_abbreviation = text_after(name, guess->word) != NULL;
    int edits;

    if (!is_abbreviation && labs((long)strlen(name) - (long)strlen(guess->word)) > MAX_EDITS)
        return;
    edits = is_abbreviation ? 0 : count_edits(guess->word, name);
    if (edits <= MAX_EDITS && (!guess->name || edits < guess->edits)) {
        guess->name = name;
        guess->edits = edits;
    }
}
