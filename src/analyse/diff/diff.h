/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What changed between two snapshots, by meaning. */
#ifndef LML_ANALYSE_DIFF_DIFF_H
#define LML_ANALYSE_DIFF_DIFF_H

#include <stdbool.h>

#include "analyse/diff/changes.h"
#include "analyse/diff/diff_focus.h"
#include "model/snapshot.h"
#include "util/error.h"

struct diff_options {
    bool all;             /* also what changes with the clock alone */
    struct names ignored; /* see diff_ignore.h */
    struct diff_focus focus;
};

/* Returns -1 and fills err if something is ignored that does not exist. */
int diff_check_options(const struct diff_options *options, struct error *err);

/* A field's value as text, borrowed from the record or from scratch; NULL if it has none. */
typedef const char *diff_format_fn(const struct snapshot *snap, const struct field *field,
                                   const void *record, struct strbuf *scratch);

/* Fill the zeroed changes, which borrow both snapshots. Values are spelt by format. */
void diff_snapshots(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                    const struct diff_options *options, diff_format_fn *format);

#endif
