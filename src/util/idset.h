/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sets of CPU or GPU numbers, as text: "0-3,8". */
#ifndef LML_UTIL_IDSET_H
#define LML_UTIL_IDSET_H

#include <stdbool.h>

#include "util/error.h"
#include "util/strbuf.h"

struct idrange {
    int first, last;
};

/* Read the range at *set and step over it. Returns false at the end, and at what is malformed
 * or not below MAX_CPUS; *set then stays. */
bool idset_next(const char **set, struct idrange *range);

/* Append a range, after a comma if out ends in a digit. */
void idset_append(struct strbuf *out, struct idrange range);

/* Replace the text of out by set, with its ranges sorted and joined.
 * Returns the number of members, or -1 with err filled. */
int idset_normalize(struct strbuf *out, const char *set, struct error *err);

#endif
