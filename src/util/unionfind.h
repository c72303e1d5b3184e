/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Disjoint sets of the numbers from 0. The smallest member stands for its set. */
#ifndef LML_UTIL_UNIONFIND_H
#define LML_UTIL_UNIONFIND_H

/* count sets of one member each. Release with free(). */
int *unionfind_create(int count);

/* The smallest member of the set that member is in. */
int unionfind_root(int *sets, int member);

/* Join the sets that a and b are in. */
void unionfind_join(int *sets, int a, int b);

#endif
