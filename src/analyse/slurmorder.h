/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The order in which Slurm itself sorts hosts. It is natural order unless case or padding is
 * mixed: Z1 n1 n2 n9 n10 n01 n09 n001. */
#ifndef LML_ANALYSE_SLURMORDER_H
#define LML_ANALYSE_SLURMORDER_H

#include "model/snapshot.h"

void slurmorder_sort(const struct snapshot *snap, struct ints *nodes);

#endif
