/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What text picks up on its way through terminals, mail, chats and web pages. */
#ifndef LML_READ_TEXT_PASTED_H
#define LML_READ_TEXT_PASTED_H

#include <stdbool.h>

/* Take colour codes out of text, and turn its no-break spaces back into blanks. */
void pasted_restore(char *text);

/* Whether the line only opens or closes a block of code in Markdown. */
bool pasted_is_fence(const char *line);

#endif
