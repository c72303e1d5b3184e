/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/xalloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/hugepages.h"

void *xcheck(void *allocated)
{
    if (!allocated) {
        fputs("lml_slurm: out of memory\n", stderr);
        exit(2);
    }
    return allocated;
}

void *xcalloc(size_t count, size_t size)
{
    void *block = xcheck(calloc(count ? count : 1, size));

    hugepages_advise(block, count * size);
    return block;
}

void *xreallocarray(void *old, size_t count, size_t size)
{
    void *block = xcheck(reallocarray(old, count ? count : 1, size));

    hugepages_advise(block, count * size);
    return block;
}

char *xstrdup(const char *text)
{
    return xcheck(strdup(text));
}

char *xstrndup(const char *text, size_t len)
{
    return xcheck(strndup(text, len));
}

char *xvasprintf(const char *format, va_list args)
{
    char *text;
    int len = vasprintf(&text, format, args);

    return xcheck(len < 0 ? NULL : text);
}

char *xasprintf(const char *format, ...)
{
    char *text;
    va_list args;

    va_start(args, format);
    text = xvasprintf(format, args);
    va_end(args);
    return text;
}
