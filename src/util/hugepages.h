/* SPDX-License-Identifier: GPL-2.0-or-later */
/* For a short-lived process that is about to allocate some tens of MiB in small pieces: ask for
 * huge pages under the start of its heap. It is only a hint, and does nothing where the kernel
 * or the allocator does not take it. */
#ifndef LML_UTIL_HUGEPAGES_H
#define LML_UTIL_HUGEPAGES_H

void hugepages_prepare_heap(void);

#endif
