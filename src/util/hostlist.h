/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's host lists: "login,r[1-2]n[01-16,20]-ib". */
#ifndef LML_UTIL_HOSTLIST_H
#define LML_UTIL_HOSTLIST_H

#include <stdbool.h>
#include <stdint.h>

#include "util/bounds.h"
#include "util/error.h"
#include "util/strbuf.h"
#include "util/strtab.h"
#include "util/vec.h"

enum {
    HOSTLIST_MAX_BRACKETS = 16
};

/* Check a list and count its hosts, repeats included, without expanding it. NULL is empty. Returns
 * -1 and fills err if the list is malformed or names more than MAX_NODES hosts. */
int hostlist_count(const char *list, struct error *err);

/* For a list that hostlist_count() has accepted: the bytes of all its names, or a little more. */
int64_t hostlist_expanded_bytes(const char *list);

/* Whether name can stand in a list and mean only itself. */
bool hostlist_is_name(const char *name);

/* The next two structs are private parts of a walk. */
struct hostlist_range {
    int64_t first, last;
    int width;       /* to which the numbers are padded with zeros */
    int blanks;      /* around the range */
    const char *end; /* the comma or "]" after the range */
};

struct hostlist_bracket {
    const char *open, *close;
    struct hostlist_range range; /* the range that number is in */
    int64_t number;
};

/* A walk through a list that hostlist_count() has accepted. The members are private. */
struct hostlist_walk {
    const char *item, *item_end;
    struct hostlist_bracket brackets[HOSTLIST_MAX_BRACKETS];
    int bracket_count;
    char name[MAX_NAME_BYTES + 1];
};

/* The walk borrows list, and needs no release. */
void hostlist_begin(struct hostlist_walk *walk, const char *list);

/* The next host, valid until the next call; NULL at the end. */
const char *hostlist_next(struct hostlist_walk *walk);

/* Add each host of a list that hostlist_count() has accepted. */
void hostlist_expand(const char *list, struct strtab *hosts);

/* Append the names, in their order, as a list with ranges that every Slurm release reads. */
void hostlist_format(struct strbuf *out, const struct names *names);

/* The length of name without the number, if any, that ends it. */
size_t hostlist_prefix_len(const char *name);

/* --- hostlist_edit.c: changing a host list that someone has written, and keeping their spelling */

/* Replace the len bytes at start by text. */
struct splice {
    size_t start, len;
    char *text;
};

/* In rising order, and without overlaps. A zeroed vector is empty. */
struct splices VEC_OF(struct splice);

struct hostlist_change {
    const struct strtab *removed;
    const struct names *added; /* in natural order */
    bool may_fold;             /* write the added names as ranges, unless the list avoids ranges */
};

/* Fill the zeroed splices with what makes the change to a list that hostlist_count() accepts. Only
 * the items that lose or gain a name are written anew. */
void hostlist_edit(struct splices *splices, const char *list, const struct hostlist_change *change);

void splices_release(struct splices *splices);

#endif
