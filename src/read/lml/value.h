/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values of a snapshot, from their spelling. write/lml/value.h is the reverse, and
 * doc/format.md describes it. Both functions return -1 and fill err for what is no such value. */
#ifndef LML_READ_LML_VALUE_H
#define LML_READ_LML_VALUE_H

#include "model/fields.h"
#include "util/error.h"

/* Any field but allocations. The record borrows text. */
int lml_parse_value(const struct field *field, void *record, const char *text, struct pool *pool,
                    struct error *err);

/* Append the groups of "n[1-2]/0-15/0,1 n3/x4/". */
int lml_parse_allocations(const char *text, struct allocation_groups *groups, struct pool *pool,
                          struct error *err);

#endif
