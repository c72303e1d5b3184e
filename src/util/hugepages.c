/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/hugepages.h"

#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HEAP_BYTES = 16 << 20,
    HUGE_PAGE_BYTES = 2 << 20,
    ADVISED_BYTES = HEAP_BYTES - HUGE_PAGE_BYTES,
    DEFAULT_MMAP_THRESHOLD = 128 << 10 /* glibc's */
};

static bool is_wanted;
static char *advised_heap; /* NULL if no part of the heap is advised */

static void advise_heap(void)
{
#ifdef M_MMAP_THRESHOLD
    char *block;

    /* Have malloc() take one large block from the heap, and not give the memory back on free(). */
    if (!mallopt(M_MMAP_THRESHOLD, 2 * HEAP_BYTES))
        return;
    if (!mallopt(M_TRIM_THRESHOLD, 2 * HEAP_BYTES))
        return;
    block = malloc(HEAP_BYTES);
    if (block) {
        size_t to_page_start = HUGE_PAGE_BYTES - (uintptr_t)block % HUGE_PAGE_BYTES;

        advised_heap = block + to_page_start;
        madvise(advised_heap, ADVISED_BYTES, MADV_HUGEPAGE);
    }
    free(block);
    mallopt(M_MMAP_THRESHOLD, DEFAULT_MMAP_THRESHOLD);
#endif
}

void hugepages_prepare_heap(void)
{
    is_wanted = true;
    advise_heap();
}

void hugepages_suspend_heap(bool is_suspended)
{
    if (advised_heap)
        madvise(advised_heap, ADVISED_BYTES, is_suspended ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
}

/* Advise from the start of the block's first page: a mapping that is advised only in part cannot
 * grow in place. */
void hugepages_advise(void *block, size_t size)
{
    size_t into_page;

    if (!is_wanted || size < HUGE_PAGE_BYTES)
        return;
    into_page = (uintptr_t)block % (size_t)getpagesize();
    madvise((char *)block - into_page, into_page + malloc_usable_size(block), MADV_HUGEPAGE);
}
