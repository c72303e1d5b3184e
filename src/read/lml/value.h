/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values of a snapshot's keys; write/lml/value.h is the other direction. */
#ifndef LML_READ_LML_VALUE_H
#define LML_READ_LML_VALUE_H

#include "model/fields.h"
#include "util/error.h"

/* These return -1 and fill err for what is malformed. */

/* Set a field of any type but FIELD_ALLOCATIONS. The record borrows text. */
int lml_parse_value(const struct field *field, void *record, const char *text, struct pool *pool,
                    struct error *err);

/* Append the groups in the value of such a field. */
int lml_parse_allocations(const struct field *field, const char *text,
                          struct allocation_groups *groups, struct pool *pool, struct error *err);

#endif
