/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A guess at what a misspelt word was meant to be. */
#ifndef LML_UTIL_GUESS_H
#define LML_UTIL_GUESS_H

/* Of two names that are equally close, the first wins. */
struct guess {
    const char *word;
    const char *name; /* NULL while no name is close enough */
    int edits;
};

/* The guess borrows name. */
void guess_consider(struct guess *guess, const char *name);

#endif
