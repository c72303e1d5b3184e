/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The order in which Slurm itself sorts hosts. It is natural order unless case or padding is
 * mixed: Z1 n1 n2 n9 n10 n01 n09 n001. */
#ifndef LML_ANALYSE_ROUTE_SLURM_ORDER_H
#define LML_ANALYSE_ROUTE_SLURM_ORDER_H

#include "model/snapshot.h"

/* nodes are indices in the snapshot. */
void slurm_order_sort(const struct snapshot *snap, struct ints *nodes);

#endif
