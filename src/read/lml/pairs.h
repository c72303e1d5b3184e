/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys and values of one LML <info>, packed into a buffer. */
#ifndef LML_READ_LML_PAIRS_H
#define LML_READ_LML_PAIRS_H

#include <stdbool.h>

#include "util/strbuf.h"

void pairs_add(struct strbuf *pairs, const char *key, const char *value);

/* Step to the next pair; start with *key NULL. Returns false at the end. */
bool pairs_next(const struct strbuf *pairs, const char **key, const char **value);

/* The value of key; NULL if there is none. */
const char *pairs_get(const struct strbuf *pairs, const char *key);

#endif
