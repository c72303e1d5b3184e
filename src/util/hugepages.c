/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/hugepages.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HEAP_BYTES = 16 << 20,
    HUGE_PAGE_BYTES = 2 << 20,
    DEFAULT_MMAP_THRESHOLD = 128 << 10 /* glibc's */
};

/* With small pages, a quarter of the time of a poll goes to faulting them in. */
void hugepages_prepare_heap(void)
{
#if defined(M_MMAP_THRESHOLD) && defined(MADV_HUGEPAGE)
    char *block;

    /* Have malloc() take one large block from the heap, and keep it there once it is freed. */
    if (!mallopt(M_MMAP_THRESHOLD, 2 * HEAP_BYTES))
        return;
    if (!mallopt(M_TRIM_THRESHOLD, 2 * HEAP_BYTES))
        return;
    block = malloc(HEAP_BYTES);
    if (block) {
        size_t to_page_start = HUGE_PAGE_BYTES - (uintptr_t)block % HUGE_PAGE_BYTES;

        madvise(block + to_page_start, HEAP_BYTES - HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    }
    free(block);
    mallopt(M_MMAP_THRESHOLD, DEFAULT_MMAP_THRESHOLD);
#endif
}
