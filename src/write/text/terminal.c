/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/terminal.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#include "util/text.h"

static bool environment_allows_colour(void)
{
    const char *no_colour = getenv("NO_COLOR");

    if (no_colour && *no_colour)
        return false;
    return !text_equal(getenv("TERM"), "dumb");
}

struct terminal terminal_of(FILE *stream)
{
    struct terminal terminal = { .is_tty = isatty(fileno(stream)) };

    setlocale(LC_CTYPE, "");
    terminal.has_colour = terminal.is_tty && environment_allows_colour();
    terminal.has_unicode = text_equal(nl_langinfo(CODESET), "UTF-8");
    return terminal;
}
