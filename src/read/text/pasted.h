/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What text picks up on its way through terminals, mail, chats and web pages. */
#ifndef LML_READ_TEXT_PASTED_H
#define LML_READ_TEXT_PASTED_H

#include <stdbool.h>

/* Take colour codes out of text, and turn its no-break spaces back into blanks. */
void pasted_restore(char *text);

/* What follows the colour code, no-break space or byte-order mark at text; else NULL. */
const char *pasted_skip(const char *text);

/* Step over any mix of those three and of the characters in blanks. */
const char *pasted_skip_blanks(const char *text, const char *blanks);

/* The straight quote for the curly quote at text; 0 for any other character. */
char pasted_straight_quote(const char *text);

/* Turn a word processor's curly quotes back into straight quotes. Use this only for a syntax that
 * has quotes: in a job's name, curly quotes are the user's own. */
void pasted_straighten_quotes(char *text);

/* Whether the line only opens or closes a block of code in Markdown. */
bool pasted_is_fence(const char *line);

#endif
