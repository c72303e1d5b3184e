/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/table/terminal.h"

#include <langinfo.h>
#include <libsmartcols.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

#include "util/text.h"
#include "util/xalloc.h"

/* libsmartcols tells it only of a table. */
static int find_width(void)
{
    struct libscols_table *table = xcheck(scols_new_table());
    int width = (int)scols_table_get_termwidth(table);

    scols_unref_table(table);
    return width;
}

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
    terminal.width = terminal.is_tty ? find_width() : 0;
    terminal.has_colour = terminal.is_tty && environment_allows_colour();
    terminal.has_unicode = text_equal(nl_langinfo(CODESET), "UTF-8");
    return terminal;
}
