/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/hugepages.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HEAP_BYTES = 16 << 20,
    HUGE_PAGE_BYTES = 2 << 20
};

/* With small pages, a quarter of the time of a poll goes to faulting them in. */
void hugepages_prepare_heap(void)
{
#if defined(M_MMAP_THRESHOLD) && defined(MADV_HUGEPAGE)
    const int default_threshold = 128 << 10;
    char *block;

    /* Grow the heap by one large block, and keep it when that is freed. */
    if (!mallopt(M_MMAP_THRESHOLD, 2 * HEAP_BYTES) || !mallopt(M_TRIM_THRESHOLD, 2 * HEAP_BYTES))
        return;
    block = malloc(HEAP_BYTES);
    if (block)
        madvise(block + -(uintptr_t)block % HUGE_PAGE_BYTES, HEAP_BYTES - HUGE_PAGE_BYTES,
                MADV_HUGEPAGE);
    free(block);
    mallopt(M_MMAP_THRESHOLD, default_threshold);
#endif
}
