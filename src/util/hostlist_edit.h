/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Changing a host list that someone has written, so that it keeps their spelling. */
#ifndef LML_UTIL_HOSTLIST_EDIT_H
#define LML_UTIL_HOSTLIST_EDIT_H

#include "util/strtab.h"

/* Put text in the place of len bytes. */
struct splice {
    size_t start, len;
    char *text;
};

/* In rising order, and without overlaps. A zeroed one is empty. */
struct splices VEC_OF(struct splice);

struct hostlist_change {
    const struct strtab *removed;
    const struct names *added; /* in natural order */
    bool may_fold;             /* the added ones into ranges, unless the list shuns those */
};

/* Fill the zeroed splices with what makes the change to a list that hostlist_count() accepts. Only
 * the items that lose or gain a name are written anew. */
void hostlist_edit(struct splices *splices, const char *list, const struct hostlist_change *change);

void splices_release(struct splices *splices);

#endif
