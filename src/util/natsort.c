/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/natsort.h"

#include <string.h>

#include "util/text.h"
#include "util/vec.h"

/* Compare the runs of digits at *a and *b by value. If they are equal, step over them. */
static int compare_numbers(const char **a, const char **b)
{
    int first_difference = 0;

    while (**a == '0')
        (*a)++;
    while (**b == '0')
        (*b)++;
    while (text_is_digit(**a) && text_is_digit(**b)) {
        if (first_difference == 0)
            first_difference = ORDER(**a, **b);
        (*a)++;
        (*b)++;
    }
    /* The number with more digits is the larger. */
    if (text_is_digit(**a))
        return 1;
    if (text_is_digit(**b))
        return -1;
    return first_difference;
}

/* The length of the prefix that a and b share, without digits at its end, since that number may go
 * on differently. */
static size_t shared_len(const char *a, const char *b)
{
    size_t len = 0;

    while (a[len] && a[len] == b[len])
        len++;
    while (len > 0 && text_is_digit(a[len - 1]))
        len--;
    return len;
}

int natsort_compare(const char *a, const char *b)
{
    size_t skipped = shared_len(a, b);
    const char *rest_a = a + skipped;
    const char *rest_b = b + skipped;

    while (*rest_a || *rest_b) {
        int order;

        if (text_is_digit(*rest_a) && text_is_digit(*rest_b)) {
            order = compare_numbers(&rest_a, &rest_b);
        } else {
            order = (unsigned char)text_to_lower(*rest_a) - (unsigned char)text_to_lower(*rest_b);
            rest_a++;
            rest_b++;
        }
        if (order != 0)
            return order;
    }
    return strcmp(a, b);
}

int natsort_compare_first(const void *a, const void *b)
{
    return natsort_compare(*(const char *const *)a, *(const char *const *)b);
}
