/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a snapshot spells the values of fields, as doc/format.md describes. read/lml parses them. */
#ifndef LML_WRITE_LML_VALUE_H
#define LML_WRITE_LML_VALUE_H

#include "model/snapshot.h"
#include "util/strbuf.h"

/* Private to lml_format_value(): the same, for a field that is set. */
const char *lml_format_set_value(const struct snapshot *snap, const struct field *field,
                                 const void *record, struct strbuf *scratch);

/* The field's value in a record of snap, borrowed from the record or from scratch; NULL if the
 * record has no value. Inline, since most fields of a record are not set. */
static inline const char *lml_format_value(const struct snapshot *snap, const struct field *field,
                                           const void *record, struct strbuf *scratch)
{
    return field_is_set(field, record) ? lml_format_set_value(snap, field, record, scratch) : NULL;
}

#endif
