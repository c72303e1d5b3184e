/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Numbers in decimal. A snapshot has millions, and printf() would cost more than all the rest. */
#ifndef LML_UTIL_DIGITS_H
#define LML_UTIL_DIGITS_H

#include <stdint.h>

static inline int digits_count(uint64_t value)
{
    int count = 1;

    for (; value >= 10; value /= 10)
        count++;
    return count;
}

/* Write value as count digits, padded with zeros, and no NUL. Returns their end. */
static inline char *digits_put(char *at, uint64_t value, int count)
{
    for (int i = count - 1; i >= 0; i--) {
        at[i] = (char)('0' + value % 10);
        value /= 10;
    }
    return at + count;
}

#endif
