/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/error.h"

#include <stdio.h>

#include "util/strbuf.h"
#include "util/text.h"

void error_vformat(struct error *err, const char *format, va_list args)
{
    char raw[sizeof err->text];
    struct strbuf clean = { 0 };
    size_t len;

    vsnprintf(raw, sizeof raw, format, args);
    text_clean(&clean, raw);
    len = text_fit(strbuf_str(&clean), sizeof err->text - 1); /* cleaning can lengthen the text */
    snprintf(err->text, len + 1, "%s", strbuf_str(&clean));
    strbuf_release(&clean);
}

void error_format(struct error *err, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    error_vformat(err, format, args);
    va_end(args);
}

void error_prepend(struct error *err, const char *format, ...)
{
    struct error location;
    va_list args;

    va_start(args, format);
    error_vformat(&location, format, args);
    va_end(args);
    error_format(err, "%s: %s", location.text, err->text);
}
