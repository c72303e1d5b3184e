/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Numbers in decimal. A snapshot has millions, and printf() would cost more than all the rest. */
#ifndef LML_UTIL_DIGITS_H
#define LML_UTIL_DIGITS_H

#include <stdint.h>

static inline int digits_count(uint64_t value)
{
    int count = 1;

    for (; value >= 10000; value /= 10000)
        count += 4;
    return count + (value >= 10) + (value >= 100) + (value >= 1000);
}

/* Write value as count digits, padded with zeros, and no NUL. Returns the end of the digits. */
static inline char *digits_put(char *at, uint64_t value, int count)
{
    int left = count;

    for (; left >= 2; left -= 2, value /= 100) {
        unsigned pair = (unsigned)(value % 100);

        at[left - 1] = (char)('0' + pair % 10);
        at[left - 2] = (char)('0' + pair / 10);
    }
    if (left > 0)
        at[0] = (char)('0' + value % 10);
    return at + count;
}

#endif
