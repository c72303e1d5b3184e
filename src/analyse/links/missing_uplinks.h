/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Leaves with fewer cables to the spines than their like. */
#ifndef LML_ANALYSE_LINKS_MISSING_UPLINKS_H
#define LML_ANALYSE_LINKS_MISSING_UPLINKS_H

#include "analyse/links/link_problems.h"
#include "analyse/links/switch_cables.h"

void missing_uplinks_find(struct link_problems *problems, const struct snapshot *snap,
                          const struct switch_cables *switches);

#endif
