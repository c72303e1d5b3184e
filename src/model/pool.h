/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The memory behind the values of records. Each distinct value is kept once, so two values from the
 * same pool are equal if their pointers are. Values last until the pool is released. */
#ifndef LML_MODEL_POOL_H
#define LML_MODEL_POOL_H

#include "util/idset.h"
#include "util/strbuf.h"
#include "util/strtab.h"

/* A zeroed pool is empty. */
struct pool {
    struct strtab texts, structs;
    struct strbuf scratch;
    struct resources_step *steps; /* where resource.c remembers recent changes to lists */
};

void pool_release(struct pool *pool);

/* The pooled result of text_clean(); NULL for NULL, and if the cleaned text is empty. */
const char *pool_text(struct pool *pool, const char *text);

/* The same for the first len bytes. */
const char *pool_text_n(struct pool *pool, const char *text, size_t len);

/* The same for the text of buf. Releases buf. */
const char *pool_take_text(struct pool *pool, struct strbuf *buf);

/* The set of the ids in ranges. Reorders ranges. */
const struct idset *pool_idset(struct pool *pool, struct idranges *ranges);

/* To pool a struct, fill in the zeroed bytes that pool_begin_struct() lends. pool_end_struct() then
 * returns the pooled copy. */
void *pool_begin_struct(struct pool *pool, size_t size);
const void *pool_end_struct(struct pool *pool);

#endif
