/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which cables were lost, added, moved or changed their rate between two snapshots. */
#ifndef LML_ANALYSE_DIFF_DIFF_CABLES_H
#define LML_ANALYSE_DIFF_DIFF_CABLES_H

#include "analyse/diff/changes.h"
#include "analyse/diff/diff_focus.h"
#include "model/snapshot.h"

/* Whether both know their cables. One of format 1 does not, nor does one made without a fabric. */
bool diff_cables_are_known(const struct snapshot *old, const struct snapshot *new);

/* Add a change for each such cable in focus, unless the words of --ignore cover them. */
void diff_cables(struct changes *changes, const struct snapshot *old, const struct snapshot *new,
                 const struct names *ignored, const struct diff_focus *focus);

#endif
