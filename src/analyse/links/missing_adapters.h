/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nodes with fewer cables than their like. One with none may just be off, and is passed over. */
#ifndef LML_ANALYSE_LINKS_MISSING_ADAPTERS_H
#define LML_ANALYSE_LINKS_MISSING_ADAPTERS_H

#include "analyse/links/link_problems.h"
#include "analyse/links/switch_cables.h"

void missing_adapters_find(struct link_problems *problems, const struct snapshot *snap,
                           const struct switch_cables *switches);

#endif
