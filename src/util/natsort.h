/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Natural order: node2 before node10. */
#ifndef LML_UTIL_NATSORT_H
#define LML_UTIL_NATSORT_H

/* Runs of digits compare by value at any length, all else by byte with ASCII case folded.
 * Names still equal (n01, n1) compare by strcmp(), so the order is total. */
int natsort_compare(const char *a, const char *b);

/* For sorting arrays of strings, or of structs that start with one. */
int natsort_compare_first(const void *a, const void *b);

#endif
