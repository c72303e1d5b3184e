/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cables that carry less than their peers. */
#ifndef LML_ANALYSE_LINKS_SLOW_CABLES_H
#define LML_ANALYSE_LINKS_SLOW_CABLES_H

#include "analyse/links/link_problems.h"
#include "analyse/links/switch_cables.h"

void slow_cables_find(struct link_problems *problems, const struct snapshot *snap,
                      const struct switch_cables *switches);

#endif
