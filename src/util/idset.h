/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sets of the numbers that Slurm gives to a node's CPUs or GPUs, written as "0-3,8". */
#ifndef LML_UTIL_IDSET_H
#define LML_UTIL_IDSET_H

#include "util/error.h"
#include "util/strbuf.h"
#include "util/vec.h"

struct idrange {
    int first, last;
};

/* A set in the making: ranges in any order, which may overlap. */
struct idranges VEC_OF(struct idrange);

struct idset {
    int count; /* of the ids */
    int range_count;
    struct idrange ranges[]; /* rising, with gaps between them */
};

/* Append the ranges that text lists. Returns -1 and fills err if text is malformed, or has an id
 * that is not below MAX_CPUS. */
int idranges_parse(struct idranges *ranges, const char *text, struct error *err);

void idranges_add_set(struct idranges *ranges, const struct idset *set);

/* Sort the ranges, and join those that touch. Returns how many ids they hold. */
int idranges_normalize(struct idranges *ranges);

void idranges_format(struct strbuf *out, const struct idrange *ranges, int count);
void idset_format(struct strbuf *out, const struct idset *set);

/* -1 if the set is empty. */
int idset_highest(const struct idset *set);

#endif
