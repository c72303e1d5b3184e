/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The memory behind the values of records. Each distinct value is kept once, so two from the
 * same pool are equal if their pointers are. They last until the pool is released. */
#ifndef LML_MODEL_POOL_H
#define LML_MODEL_POOL_H

#include "util/idset.h"
#include "util/strbuf.h"
#include "util/strtab.h"

/* A zeroed one is empty. */
struct pool {
    struct strtab texts, structs;
    struct strbuf scratch;
    struct resources_step *steps; /* where resource.c remembers recent changes to lists */
};

void pool_release(struct pool *pool);

/* text as text_clean() leaves it; NULL for NULL, and if nothing is left. */
const char *pool_text(struct pool *pool, const char *text);

/* The same for the first len bytes. */
const char *pool_text_n(struct pool *pool, const char *text, size_t len);

/* The set of the ids in ranges, which this reorders. */
const struct idset *pool_idset(struct pool *pool, struct idranges *ranges);

/* To pool a struct, fill in the zeroed bytes that the first call lends, and make the second. */
void *pool_begin_struct(struct pool *pool, size_t size);
const void *pool_end_struct(struct pool *pool);

#endif
