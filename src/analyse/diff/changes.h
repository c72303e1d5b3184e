/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The list of what changed between two snapshots. */
#ifndef LML_ANALYSE_DIFF_CHANGES_H
#define LML_ANALYSE_DIFF_CHANGES_H

#include "model/records.h"
#include "util/strtab.h"
#include "util/vec.h"

enum change_verb {
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_MOVED,
    CHANGE_CHANGED,
    CHANGE_LISTED,   /* the old state lacks it, but may only have left it out */
    CHANGE_UNLISTED, /* the same of the new state */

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
    const char *noun; /* for a part of such a record, as "cable" is; else NULL */
    enum change_verb verb;
    const char *key;            /* the attribute that changed, or NULL */
    const char *before, *after; /* NULL where there is no value */
    const char *note;           /* a node's reason, a cable's new rate, a doubt; or NULL */
    struct names names;         /* one, or all the nodes that changed alike */
};

/* A zeroed one is empty. */
struct changes {
    struct VEC_OF(struct change) list; /* by kind, then by their first name */

    /* A bit for each kind that is not compared, as the old state or the new does not list it. */
    unsigned unlisted_in_old, unlisted_in_new;

    /* private */
    struct strtab values;
    struct strtab node_changes; /* each distinct change to a node, as one text */
    struct ints places;         /* of those in the list */
};

void changes_release(struct changes *changes);

/* Copies before and after, and borrows all else. name is NULL for the cluster. */
void changes_add(struct changes *changes, struct change change, const char *name);

/* A copy of text that lasts as long as the changes; NULL for NULL and for "". */
const char *changes_keep_text(struct changes *changes, const char *text);

/* What has changed: "node", "cable" and so on. */
const char *change_noun(const struct change *change);

/* "added" and so on. */
const char *change_verb_name(enum change_verb verb);

#endif
