/* SPDX-License-Identifier: GPL-2.0-or-later */
/* With small pages, a quarter of the time of a poll goes to page faults. These calls are only
 * hints, and do nothing where the kernel or the allocator ignores them. */
#ifndef LML_UTIL_HUGEPAGES_H
#define LML_UTIL_HUGEPAGES_H

#include <stdbool.h>
#include <stddef.h>

/* For a short-lived program that is about to allocate some tens of MiB in small pieces: ask for
 * huge pages under the start of its heap. A forked child inherits the setting. */
void hugepages_prepare_heap(void);

/* A parent that waits for its child uses little of the heap, and one huge page would add to the
 * peak of both. */
void hugepages_suspend_heap(bool is_suspended);

/* Ask for huge pages under one allocated block, if the block is large enough to gain. This does
 * nothing without hugepages_prepare_heap(), so the library leaves its caller's memory alone. */
void hugepages_advise(void *block, size_t size);

#endif
