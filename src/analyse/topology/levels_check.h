/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the levels of a topology file contradict the source. A file may leave out a level, or add
 * one that no cable shows. But a listed switch must not have a part of a real one together with
 * leaves from outside it. */
#ifndef LML_ANALYSE_TOPOLOGY_LEVELS_CHECK_H
#define LML_ANALYSE_TOPOLOGY_LEVELS_CHECK_H

#include "analyse/topology/levels.h"

/* Whether the source can tell: both have plain switches, and none of its cables is missing. */
bool levels_are_comparable(const struct leaf_pairing *pairing);

/* Detach the children that make a listed switch break that rule. */
void levels_detach_misplaced(struct levels *levels);

/* Whether a listed group is the lowest to join fabrics that no cable joins. */
bool levels_joins_fabrics(const struct levels *levels, int listed);

/* Append the listed roots that have a part of a fabric of which none has the whole. */
void levels_find_unjoined_roots(const struct levels *levels, struct ints *roots);

#endif
