/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One <info> of LML, which describes one object: its keys and values, and what they mean. */
#ifndef LML_READ_LML_INFO_H
#define LML_READ_LML_INFO_H

#include <stdbool.h>

#include "model/build/builder.h"
#include "model/fields.h"
#include "read/lml/xml.h"
#include "util/strbuf.h"
#include "util/vec.h"

/* A zeroed info is empty. */
struct info {
    struct strbuf packed;         /* each key and value, with its NUL */
    struct VEC_OF(size_t) starts; /* where each key and value starts in packed */
};

/* Start with a zeroed entry. */
struct info_entry {
    const char *key, *value;
    int next; /* private */
};

void info_clear(struct info *info);
void info_release(struct info *info);

void info_add(struct info *info, struct xml_value key, struct xml_value value);

/* Step to the next entry. Returns false at the end. */
bool info_next(const struct info *info, struct info_entry *entry);

/* The value of key; NULL if there is none. */
const char *info_get(const struct info *info, const char *key);

/* The functions below return -1 and fill err if a value is malformed. */

/* --- In a snapshot of ours */

/* Set a field of any type but FIELD_ALLOCATIONS. The record borrows text. */
int lml_parse_value(const struct field *field, void *record, const char *text, struct pool *pool,
                    struct error *err);

/* Append the groups in the value of a field of type FIELD_ALLOCATIONS. */
int lml_parse_allocations(const struct field *field, const char *text,
                          struct allocation_groups *groups, struct pool *pool, struct error *err);

/* Add the cables in an object's info. sw is the object's name if the object is a physical switch,
 * else NULL. */
int lml_read_cables(struct builder *builder, const struct info *info, const char *sw,
                    struct error *err);

/* --- In the raw LML of PTP's Perl adapters */

/* Add the system, node or job that info describes; other kinds are ignored. */
int raw_lml_read_info(struct builder *builder, enum kind kind, const struct info *info,
                      struct error *err);

#endif
