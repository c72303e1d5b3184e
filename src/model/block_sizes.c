/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/block_sizes.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "util/text.h"

enum {
    MAX_BLOCKS_IN_A_SIZE = 1 << 15 /* Slurm's limit */
};

static bool is_valid_size(int64_t size, int64_t first)
{
    int64_t blocks;

    if (size <= 0 || size > INT_MAX || size % first != 0)
        return false;
    blocks = size / first;
    return blocks <= MAX_BLOCKS_IN_A_SIZE && (blocks & (blocks - 1)) == 0;
}

struct ints block_sizes_parse(const char *list)
{
    struct ints sizes = { 0 };

    for (const char *at = text_or(list, ""); *at; at += strspn(at, ", ")) {
        int64_t size = text_scan_number(&at);

        if (!is_valid_size(size, sizes.n > 0 ? sizes.v[0] : size)) {
            free(sizes.v);
            return (struct ints){ 0 };
        }
        vec_push(&sizes, (int)size);
    }
    ints_sort_unique(&sizes);
    return sizes;
}

const char *block_sizes_format(struct pool *pool, const struct ints *sizes)
{
    struct strbuf list = { 0 };
    const char *pooled;

    for (int i = 0; i < sizes->n; i++) {
        strbuf_separate(&list, ",");
        strbuf_number(&list, (uint64_t)sizes->v[i], 0);
    }
    pooled = pool_text(pool, list.data);
    strbuf_release(&list);
    return pooled;
}

const char *block_sizes_trim(struct pool *pool, const char *list, int block_count)
{
    struct ints sizes = block_sizes_parse(list);
    const char *trimmed;

    while (sizes.n > 1 && sizes.v[sizes.n - 2] / sizes.v[0] >= block_count)
        sizes.n--;
    trimmed = block_sizes_format(pool, &sizes);
    free(sizes.v);
    return trimmed;
}
