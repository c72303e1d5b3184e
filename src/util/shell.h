/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Text for a user to paste into a shell. */
#ifndef LML_UTIL_SHELL_H
#define LML_UTIL_SHELL_H

#include "util/strbuf.h"

/* Append text so that a POSIX shell reads it literally. Quotes are added only if needed. */
void shell_quote(struct strbuf *out, const char *text);

#endif
