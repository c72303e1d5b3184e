/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/natsort.h"

#include <string.h>

#include "util/text.h"
#include "util/vec.h"

static int fold(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

/* Compare the runs of digits at *a and *b, and step over them. */
static int compare_numbers(const char **a, const char **b)
{
    int first_difference = 0;

    while (**a == '0')
        (*a)++;
    while (**b == '0')
        (*b)++;
    for (; text_is_digit(**a) && text_is_digit(**b); (*a)++, (*b)++) {
        if (!first_difference)
            first_difference = ORDER(**a, **b);
    }
    if (text_is_digit(**a) || text_is_digit(**b))
        return text_is_digit(**a) ? 1 : -1;
    return first_difference;
}

int natsort_compare(const char *a, const char *b)
{
    const char *p = a, *q = b;

    while (*p || *q) {
        int order;

        if (text_is_digit(*p) && text_is_digit(*q))
            order = compare_numbers(&p, &q);
        else
            order = fold(*p++) - fold(*q++);
        if (order)
            return order;
    }
    return strcmp(a, b);
}

int natsort_compare_first(const void *a, const void *b)
{
    return natsort_compare(*(const char *const *)a, *(const char *const *)b);
}
