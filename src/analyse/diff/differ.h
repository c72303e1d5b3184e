/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A comparison of two snapshots under way, and the steps that all kinds of record share. */
#ifndef LML_ANALYSE_DIFF_DIFFER_H
#define LML_ANALYSE_DIFF_DIFFER_H

#include "analyse/diff/diff.h"
#include "analyse/diff/diff_omissions.h"

/* Fields whose change follows from another that is reported, and so is not reported beside it. */
struct implied {
    const char *keys; /* with blanks between them; may be NULL */
    unsigned flags;   /* and every field with any of these */
};

#define NOTHING_IMPLIED ((struct implied){ 0 })
#define IMPLIED_KEYS(list) ((struct implied){ .keys = (list) })

struct side {
    const struct snapshot *snap;
    struct omissions *omissions; /* what it may have left out */
    struct strbuf text;          /* of the value at hand */
};

struct differ {
    struct changes *changes;
    const struct diff_options *options;
    diff_format_fn *format;
    struct side old, new;
};

/* What a node or a switch hangs on, in both snapshots. */
struct attachment {
    const char *key;
    enum kind switch_kind;
    const struct ints *old, *new;
};

bool differ_ignores(const struct differ *differ, enum kind kind, const char *key);

/* Add a change of a record, unless it is ignored. */
void differ_report(struct differ *differ, struct change change, const void *record);

/* Whether the side's records of a kind were listed, so that there are none where it has none. */
bool differ_lists(const struct side *side, enum kind kind);
bool differ_both_list(const struct differ *differ, enum kind kind);

bool differ_both_have_listing(const struct differ *differ, enum listing listing);
bool differ_both_have_fabrics(const struct differ *differ);

/* Whether two lists are spellings of the same hosts. One that is longer than the cluster is not
 * expanded, and is only the same as its own spelling. */
bool differ_same_hosts(const struct differ *differ, const char *old, const char *new);

bool differ_count_differs(const struct resources *old, const struct resources *new,
                          enum resource_kind kind);

/* Report each field that differs and is not implied. */
void differ_compare_fields(struct differ *differ, enum kind kind, const void *old, const void *new,
                           struct implied implied);

/* The names of switches as a host list, in the side's own text. */
const char *differ_list_switches(struct side *side, enum kind kind, const struct ints *switches);

/* Report a move if they differ, and say whether they did. */
bool differ_compare_attachment(struct differ *differ, enum kind kind, const void *record,
                               struct attachment attachment);

#endif
