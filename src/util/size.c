/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/size.h"

#include <string.h>

#include "util/text.h"

#define UNITS "kmgtp"

enum {
    MAX_WHOLE = 1 << 30 /* in G and above; more could overflow */
};

static int64_t scan_hundredths(const char **text)
{
    const char *at = *text;

    if (at[0] != '.' || !text_is_digit(at[1]) || !text_is_digit(at[2]))
        return 0;
    *text += strlen(".50");
    return (at[1] - '0') * 10 + (at[2] - '0');
}

int64_t size_scan_mib(const char **text)
{
    int64_t whole = text_scan_number(text);
    int64_t hundredths = scan_hundredths(text);
    const char *unit = **text ? strchr(UNITS, text_to_lower(**text)) : NULL;
    int64_t mib_per_unit = 1;

    if (whole < 0 || !unit)
        return whole;
    (*text)++;
    if (text_to_lower(**text) == 'b')
        (*text)++;
    if (*unit == 'k')
        return (whole + 1023) / 1024;
    for (; *unit != 'm'; unit--)
        mib_per_unit *= 1024;
    if (mib_per_unit > 1 && whole > MAX_WHOLE)
        return -1;
    return whole * mib_per_unit + hundredths * mib_per_unit / 100;
}

int64_t size_parse_mib(const char *text)
{
    int64_t mib = text ? size_scan_mib(&text) : -1;

    return mib >= 0 && !*text ? mib : -1;
}

void size_format_mib(struct strbuf *out, int64_t mib)
{
    const char *unit = "MGT";

    for (; mib > 0 && mib % 1024 == 0 && unit[1]; unit++)
        mib /= 1024;
    strbuf_number(out, (uint64_t)mib, 0);
    if (mib > 0)
        strbuf_putc(out, *unit);
}
