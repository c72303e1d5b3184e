/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job holds, as the keys alloc, alloc_memory and alloc_gres spell it. */
#ifndef LML_WRITE_LML_ALLOCATIONS_H
#define LML_WRITE_LML_ALLOCATIONS_H

#include "model/snapshot.h"

/* Append the value of one of those fields, which may be nothing. */
void lml_format_allocations(struct strbuf *out, const struct snapshot *snap,
                            const struct field *field, const struct job *job);

#endif
