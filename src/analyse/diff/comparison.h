/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Private to this folder: a comparison of two snapshots under way, and the steps that it takes. */
#ifndef LML_ANALYSE_DIFF_COMPARISON_H
#define LML_ANALYSE_DIFF_COMPARISON_H

#include "analyse/diff/diff.h"
#include "model/snapshot.h"

/* Fields whose change follows from another change that is reported, and so is not reported again.
 * For example, a node's new state implies its new reason. */
struct implied {
    const char *keys; /* with blanks between them; may be NULL */
    unsigned flags;   /* and every field with any of these */
};

#define NOTHING_IMPLIED ((struct implied){ 0 })
#define IMPLIED_KEYS(list) ((struct implied){ .keys = (list) })

struct omissions;

/* The old or the new snapshot of a comparison. */
struct compared_state {
    const struct snapshot *snap;
    struct omissions *omissions; /* what snap may have left out */
    struct strbuf text;          /* of the value at hand */
};

struct comparison {
    struct changes *changes;
    const struct diff_options *options;
    diff_format_fn *format;
    struct compared_state old, new;
};

/* What a node or a switch hangs on, in both snapshots. */
struct attachment {
    const char *key;
    enum kind switch_kind;
    const struct ints *old, *new;
};

bool comparison_ignores(const struct comparison *comparison, enum kind kind, const char *key);

/* Add a change of a record, unless --ignore covers the change. */
void comparison_report(struct comparison *comparison, struct change change, const void *record);

/* Whether the snapshot's records of a kind were listed, so that having none means that none
 * exist. */
bool comparison_lists(const struct compared_state *state, enum kind kind);
bool comparison_both_list(const struct comparison *comparison, enum kind kind);

bool comparison_both_have_listing(const struct comparison *comparison, enum listing listing);
bool comparison_both_have_fabrics(const struct comparison *comparison);

/* Whether two lists are spellings of the same hosts. A list that is longer than the cluster is not
 * expanded, and equals only the same spelling. */
bool comparison_same_hosts(const struct comparison *comparison, const char *old, const char *new);

bool resource_counts_differ(const struct resources *old, const struct resources *new,
                            enum resource_kind kind);

/* Report each field that differs and is not implied. */
void comparison_report_fields(struct comparison *comparison, enum kind kind, const void *old,
                              const void *new, struct implied implied);

/* The names of switches as a host list, on loan from state->text. */
const char *comparison_list_switches(struct compared_state *state, enum kind kind,
                                     const struct ints *switches);

/* Report a move if the old and the new switches differ. Returns whether they differ. */
bool comparison_report_move(struct comparison *comparison, enum kind kind, const void *record,
                            struct attachment attachment);

/* --- changes.c */

/* Copies before and after, and borrows all else. name is NULL for the cluster. */
void changes_add(struct changes *changes, struct change change, const char *name);

/* A copy of text that lasts as long as the changes; NULL for NULL and for "". */
const char *changes_keep_text(struct changes *changes, const char *text);

/* --- options.c */

/* The keys that diff reports beside the fields of records. */
#define KEY_SWITCH "switch"   /* of a node */
#define KEY_CABLING "cabling" /* of a node: its physical switches */
#define KEY_PARENT "parent"   /* of a switch */
#define KEY_CABLES "cables"   /* of a physical switch */

/* Whether the words of --ignore cover a key. A NULL key stands for records that come or go. */
bool diff_ignores(const struct names *ignored, enum kind kind, const char *key);

/* --- cables.c */

/* Whether both snapshots know their cables. Those of format 1, or without a fabric, do not. */
bool diff_cables_are_known(const struct snapshot *old, const struct snapshot *new);

/* Add a change for each cable that passes the filter and differs, unless cables are ignored. */
void diff_cables(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                 const struct names *ignored, const struct diff_filter *filter);

/* --- omissions.c: whether a snapshot has only left out a record that the other snapshot has,
 * because a listing was cut short or filtered, or because of PrivateData */

/* What snap may have left out of the records that other has. Borrows both. */
struct omissions *omissions_create(const struct snapshot *snap, const struct snapshot *other);
void omissions_destroy(struct omissions *omissions);

/* For a record of the other snapshot that snap lacks: why snap may only have left the record out,
 * in words for the user. NULL if the record did not exist when snap was taken. */
const char *omissions_explain(const struct omissions *omissions, enum kind kind,
                              const void *record);

/* Whether a job that may be left out of snap is on this node of the other snapshot. */
bool omissions_touch_node(const struct omissions *omissions, const struct node *node);

/* Whether the nodes were listed. Otherwise snap has only the hosts that switches and jobs name. */
bool omissions_lists_nodes(const struct omissions *omissions);

/* Whether the topology was saved. A cluster may have no switches, so a snapshot without switches
 * counts as lacking the topology only if the snapshot lacks another listing too. */
bool omissions_lists_switches(const struct omissions *omissions);

/* --- limits.c */

void compare_associations(struct comparison *comparison, const struct association *old,
                          const struct association *new);
void compare_qos_limits(struct comparison *comparison, const struct qos_limits *old,
                        const struct qos_limits *new);

#endif
