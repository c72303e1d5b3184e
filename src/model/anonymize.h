/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Replacing what identifies people and their work. */
#ifndef LML_MODEL_ANONYMIZE_H
#define LML_MODEL_ANONYMIZE_H

#include "model/snapshot.h"
#include "util/strtab.h"
#include "util/vec.h"

/* The replacements made so far. Zero it to start; share it among snapshots to be compared. */
struct aliases {
    struct strtab originals, stems;
    struct ints numbers, counts; /* of each original; for each stem */
};

/* Replace each field that has an alias by user1, user2, ... in order of first appearance.
 * A hash would be steadier, but could be undone by trying a site's login names. */
void anonymize(struct snapshot *snap, struct aliases *aliases);

void aliases_release(struct aliases *aliases);

#endif
