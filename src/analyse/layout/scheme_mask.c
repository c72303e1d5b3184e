/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/scheme_mask.h"

#include <string.h>

#include "util/bounds.h"
#include "util/digits.h"
#include "util/text.h"
#include "util/vec.h"

/* The "%02d" in a mask. */
struct conversion {
    const char *start, *end;
    bool has_zeros;
    int64_t width; /* -1 if it has none */
};

static bool find_conversion(const char *mask, struct conversion *found)
{
    const char *at = strchr(mask, '%');

    if (!at)
        return false;
    found->start = at++;
    found->has_zeros = *at == '0';
    found->width = text_scan_number(&at);
    found->end = at + 1;
    return *at == 'd' && found->width <= MAX_NAME_BYTES;
}

void scheme_mask_format(struct strbuf *out, const char *mask, int index)
{
    struct conversion number;

    if (!find_conversion(mask, &number)) {
        strbuf_puts(out, mask);
        return;
    }
    strbuf_add(out, mask, (size_t)(number.start - mask));
    strbuf_printf(out, "%0*d", number.has_zeros ? (int)MAX(number.width, 0) : 0, index);
    strbuf_puts(out, number.end);
}

/* PTP makes a regular expression of the text around the number. */
static bool is_literal(const char *text, const char *end)
{
    for (; text < end; text++) {
        if (!text_is_alnum(*text) && !strchr("-_./", *text))
            return false;
    }
    return true;
}

bool scheme_mask_suits_ptp(const char *mask, int index)
{
    struct conversion number;

    if (!find_conversion(mask, &number))
        return false;
    if (!is_literal(mask, number.start) || !is_literal(number.end, strchr(number.end, '\0')))
        return false;
    if (number.start[1] == 'd') /* of any width, so something else must end it */
        return *number.end && !strpbrk(number.end, "0123456789");
    return (number.has_zeros || number.width == 1) && digits_count((uint64_t)index) <= number.width;
}
