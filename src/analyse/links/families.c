/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/links/families.h"

#include "util/text.h"

int families_number(struct families *families, const char *host, const char *adapter)
{
    struct strbuf *stem = &families->scratch;

    strbuf_truncate(stem, 0);
    for (const char *at = text_or(host, ""); *at; at++) {
        if (!text_is_digit(*at))
            strbuf_putc(stem, *at);
    }
    strbuf_putc(stem, ' ');
    strbuf_puts(stem, text_or(adapter, ""));
    return strtab_add(&families->stems, stem->data);
}

void families_release(struct families *families)
{
    strtab_release(&families->stems);
    strbuf_release(&families->scratch);
}
