/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sentences: on one line for a pipe, and wrapped for a terminal. */
#ifndef LML_WRITE_TEXT_TABLE_PARAGRAPH_H
#define LML_WRITE_TEXT_TABLE_PARAGRAPH_H

#include <stdio.h>

#include "util/error.h"

/* lead is ASCII, and starts the first line. The others are indented as far. */
void paragraph_write(FILE *stream, const char *lead, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
