/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Allocation that cannot fail: out of memory, the program says so and exits with status 2. */
#ifndef LML_UTIL_XALLOC_H
#define LML_UTIL_XALLOC_H

#include <stdarg.h>
#include <stddef.h>

#include "util/error.h"

#define ARRAY_LEN(array) ((int)(sizeof(array) / sizeof((array)[0])))

void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xreallocarray(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((returns_nonnull));
char *xstrndup(const char *text, size_t len) __attribute__((returns_nonnull));
char *xasprintf(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));
char *xvasprintf(const char *format, va_list args) PRINTF_LIKE(1, 0)
    __attribute__((returns_nonnull));

/* Return what another library allocated, but exit if that is NULL. */
void *xcheck(void *allocated) __attribute__((returns_nonnull));

#endif
