/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What changed between two snapshots, by meaning and not by spelling. */
#ifndef LML_ANALYSE_DIFF_DIFF_H
#define LML_ANALYSE_DIFF_DIFF_H

#include <stdbool.h>

#include "model/records.h"
#include "model/snapshot.h"
#include "util/error.h"
#include "util/strtab.h"
#include "util/vec.h"

/* --- The list of changes */

enum change_verb {
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_MOVED,
    CHANGE_CHANGED,
    CHANGE_LISTED,   /* the old snapshot lacks the record, but may only have left it out */
    CHANGE_UNLISTED, /* likewise for the new snapshot */

    /* Of jobs only: */
    CHANGE_SUBMITTED,
    CHANGE_STARTED,
    CHANGE_REQUEUED,
    CHANGE_ENDED,

    /* Of cables only: */
    CHANGE_LOST,
    CHANGE_SLOWER,
    CHANGE_FASTER
};

struct change {
    enum kind kind;
    const char *noun; /* "cable", for a cable of a physical switch; else NULL */
    enum change_verb verb;
    const char *key;            /* the attribute that changed, or NULL */
    const char *before, *after; /* NULL where there is no value */
    /* a node's reason, a cable's new rate, why a record may be unlisted; or NULL */
    const char *note;
    struct names names; /* one name, or those of all the nodes that changed alike */
};

/* A zeroed list is empty. */
struct changes {
    struct VEC_OF(struct change) list; /* by kind, then by their first name */

    /* A bit for each kind that is not compared, because the old or the new snapshot does not list
     * that kind. */
    unsigned unlisted_in_old, unlisted_in_new;

    /* private */
    struct strtab values;
    struct strtab node_changes; /* each distinct change to a node, as one text */
    struct ints list_indices;   /* for each of node_changes, its index in list */
};

void changes_release(struct changes *changes);

/* What has changed: "node", "cable" and so on. */
const char *change_noun(const struct change *change);

/* "added" and so on. */
const char *change_verb_name(enum change_verb verb);

/* --- The nodes or jobs to which -w and -j limit a comparison */

/* A zeroed filter lets everything pass. */
struct diff_filter {
    struct strtab hosts, job_ids;
};

bool diff_filter_is_set(const struct diff_filter *filter);

/* A host selects itself, its cables, and the jobs and reservations on it. A job id selects only the
 * job. */
bool diff_filter_has_record(const struct diff_filter *filter, enum kind kind, const void *record);
bool diff_filter_has_cable(const struct diff_filter *filter, const struct cable *cable);

/* Add to seen each host and job id of the filter that the snapshot has. */
void diff_filter_note_seen(const struct diff_filter *filter, const struct snapshot *snap,
                           struct diff_filter *seen);

/* Returns -1 and fills err if a host or job of the filter is not in seen. */
int diff_filter_check_seen(const struct diff_filter *filter, const struct diff_filter *seen,
                           struct error *err);

void diff_filter_release(struct diff_filter *filter);

/* --- Comparing */

struct diff_options {
    bool all;             /* also what changes with the clock alone */
    struct names ignored; /* each a KEY, a KIND.KEY, a kind such as "jobs", or "times" */
    struct diff_filter filter;
};

/* Returns -1 and fills err if an ignored key or kind does not exist. */
int diff_check_options(const struct diff_options *options, struct error *err);

/* A field's value as text, borrowed from the record or from scratch; NULL if the record has no
 * value. */
typedef const char *diff_format_fn(const struct snapshot *snap, const struct field *field,
                                   const void *record, struct strbuf *scratch);

/* Fill the zeroed changes, which borrow both snapshots. Values are spelt by format. */
void diff_snapshots(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                    const struct diff_options *options, diff_format_fn *format);

#endif
