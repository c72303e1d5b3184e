/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is wrong with the cables of a fabric. "Faulty cables" in doc/fabric.md gives the rules. */
#ifndef LML_ANALYSE_LINKS_LINK_CHECK_H
#define LML_ANALYSE_LINKS_LINK_CHECK_H

#include "analyse/links/link_problems.h"

/* Fill the zeroed problems: slow cables, then missing uplinks, then missing adapters. A snapshot
 * without cables has none, which shows nothing: see whether snap->cables.n is 0. */
void link_check(struct link_problems *problems, const struct snapshot *snap);

#endif
