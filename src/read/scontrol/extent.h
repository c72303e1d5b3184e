/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a record ends: which of the pieces behind its first are only its name, paths or comments.
 *
 * What scontrol prints is told from an imitation by the keys that it always prints, by the blank
 * line between records, and by the limit on the length of a name. An imitation that gets all of
 * that right is the same bytes as a real record, and passes for one. */
#ifndef LML_READ_SCONTROL_EXTENT_H
#define LML_READ_SCONTROL_EXTENT_H

#include <stdbool.h>

#include "read/scontrol/piece.h"
#include "util/error.h"

/* The next pieces of a file, all examined. */
struct lookahead {
    struct piece *const *v;
    int n;
    unsigned listed; /* PIECE_BIT() of each kind that came before them */
};

/* How many of the pieces behind the first are more of its record. If there are any, append them to
 * the first and ask again. Returns -1 and fills err, naming the job, if that cannot be told. */
int extent_find(const struct lookahead *pieces, struct error *err);

/* Whether a record is scontrol's, and what follows it may be its last path or comment. */
bool extent_may_end_in_text(const struct piece *record);

/* Refuse a job that lacks keys which we read, or which model has. model may be NULL. Returns -1. */
int extent_refuse_partial_job(const struct piece *job, const struct piece *model,
                              struct error *err);

#endif
