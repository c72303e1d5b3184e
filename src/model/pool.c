/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/pool.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

void pool_release(struct pool *pool)
{
    strtab_release(&pool->texts);
    strtab_release(&pool->structs);
    strbuf_release(&pool->scratch);
    free(pool->steps);
    pool->steps = NULL;
}

const char *pool_text(struct pool *pool, const char *text)
{
    if (!text)
        return NULL;
    if (!text_is_plain(text)) {
        strbuf_truncate(&pool->scratch, 0);
        text_clean(&pool->scratch, text);
        text = strbuf_str(&pool->scratch);
    }
    return *text ? strtab_intern(&pool->texts, text) : NULL;
}

const char *pool_text_n(struct pool *pool, const char *text, size_t len)
{
    char *start = xstrndup(text, len);
    const char *pooled = pool_text(pool, start);

    free(start);
    return pooled;
}

const char *pool_take_text(struct pool *pool, struct strbuf *buf)
{
    const char *pooled = pool_text(pool, buf->data);

    strbuf_release(buf);
    return pooled;
}

const struct idset *pool_idset(struct pool *pool, struct idranges *ranges)
{
    int count = idranges_normalize(ranges);
    struct idset *set =
        pool_begin_struct(pool, sizeof *set + (size_t)ranges->n * sizeof *set->ranges);

    set->count = count;
    set->range_count = ranges->n;
    for (int i = 0; i < ranges->n; i++)
        set->ranges[i] = ranges->v[i];
    return pool_end_struct(pool);
}

void *pool_begin_struct(struct pool *pool, size_t size)
{
    void *bytes;

    strbuf_truncate(&pool->scratch, 0);
    bytes = strbuf_reserve(&pool->scratch, size);
    strbuf_truncate(&pool->scratch, size);
    return memset(bytes, 0, size);
}

const void *pool_end_struct(struct pool *pool)
{
    return strtab_intern_bytes(&pool->structs, pool->scratch.data, pool->scratch.len);
}
