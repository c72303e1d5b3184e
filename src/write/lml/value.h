/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a snapshot spells the values of fields. read/lml/value.h is the reverse, and doc/format.md
 * describes it. */
#ifndef LML_WRITE_LML_VALUE_H
#define LML_WRITE_LML_VALUE_H

#include "model/snapshot.h"
#include "util/strbuf.h"

/* The value in a record of snap, borrowed from the record or from scratch; NULL if it has none. */
const char *lml_format_value(const struct snapshot *snap, const struct field *field,
                             const void *record, struct strbuf *scratch);

#endif
