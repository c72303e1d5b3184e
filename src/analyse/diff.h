/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What changed between two snapshots, by meaning. */
#ifndef LML_ANALYSE_DIFF_H
#define LML_ANALYSE_DIFF_H

#include "model/snapshot.h"

struct change {
    enum kind kind;
    /* "added", "removed", "moved" or "changed"; for jobs also "submitted", "started",
     * "requeued" and "ended" */
    const char *verb;
    const char *key;            /* the attribute that changed, or NULL */
    const char *before, *after; /* NULL where there is no value */
    const char *note;           /* a node's reason for its new state, or NULL */
    struct names names;         /* one, or all the nodes that changed alike */
};

/* A zeroed one is empty. It borrows both snapshots. */
struct changes {
    struct VEC_OF(struct change) list; /* by kind, then by their first name */
    struct strtab strings;
};

struct diff_options {
    bool all;             /* also what changes with the clock alone */
    struct names ignored; /* KEY, KIND.KEY or a whole KIND, such as "jobs" */
};

/* Returns -1 and fills err if something is ignored that does not exist. */
int diff_check_options(const struct diff_options *options, struct error *err);

/* A field's value as text, borrowed from the record or from scratch; NULL if it has none. */
typedef const char *diff_format_fn(const struct snapshot *snap, const struct field *field,
                                   const void *record, struct strbuf *scratch);

/* Values are reported as format spells them. */
void diff_snapshots(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                    const struct diff_options *options, diff_format_fn *format);
void changes_release(struct changes *changes);

#endif
