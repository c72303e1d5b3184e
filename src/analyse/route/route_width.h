/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How Slurm cuts a list of hosts into consecutive branches, by TreeWidth alone. */
#ifndef LML_ANALYSE_ROUTE_ROUTE_WIDTH_H
#define LML_ANALYSE_ROUTE_ROUTE_WIDTH_H

#include "analyse/route/route_rules.h"

/* The size of a branch, its head included, in a list of count hosts. Branches count from 0, and
 * left is how many hosts the earlier ones have not taken; it must be at least 1. */
int route_width_branch_size(const struct route_rules *rules, int count, int branch, int left);

#endif
