/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/gnu_options.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "util/strbuf.h"
#include "util/xalloc.h"

/* What getopt_long() returns for an option. */
static int code_of(const struct gnu_options *options, int index)
{
    return options->v[index].letter ? options->v[index].letter : UCHAR_MAX + 1 + index;
}

/* -1 if there is none. */
static int find_code(const struct gnu_options *options, int code)
{
    for (int i = 0; i < options->n; i++) {
        if (code_of(options, i) == code)
            return i;
    }
    return -1;
}

/* The caller frees the result. */
static struct option *describe_options(const struct gnu_options *options, struct strbuf *letters)
{
    struct option *table = xcalloc((size_t)options->n + 1, sizeof *table);

    strbuf_puts(letters, "+:"); /* stop at an operand, and print no error */
    for (int i = 0; i < options->n; i++) {
        const struct gnu_option *option = &options->v[i];
        int colons = option->takes_value + option->value_is_optional; /* also the has_arg */

        table[i] = (struct option){ option->name, colons, NULL, code_of(options, i) };
        if (option->letter)
            strbuf_printf(letters, "%c%.*s", option->letter, colons, "::");
    }
    return table;
}

static struct gnu_token make_token(const struct gnu_options *options, int code, int word)
{
    bool has_failed = code == '?' || code == ':';
    int option = find_code(options, has_failed ? optopt : code);

    if (!has_failed)
        return (struct gnu_token){ GNU_OPTION, option, word, optarg };
    if (option < 0)
        return (struct gnu_token){ GNU_UNKNOWN, option, word, NULL };
    return (struct gnu_token){ code == ':' ? GNU_LACKS_VALUE : GNU_TAKES_NO_VALUE, option, word,
                               NULL };
}

int gnu_options_scan(struct gnu_tokens *tokens, const struct gnu_options *options,
                     const struct names *words)
{
    static char program[] = "";
    struct strbuf letters = { 0 };
    struct option *table = describe_options(options, &letters);
    char **argv = xcalloc((size_t)words->n + 2, sizeof *argv);

    argv[0] = program;
    if (words->n > 0)
        memcpy(argv + 1, words->v, (size_t)words->n * sizeof *argv);
    optind = 0; /* forget any earlier command line */
    for (;;) {
        int word = MAX(optind, 1) - 1;
        int code = getopt_long(words->n + 1, argv, letters.data, table, NULL);

        if (code == -1)
            break;
        vec_push(tokens, make_token(options, code, word));
    }
    free(argv);
    free(table);
    strbuf_release(&letters);
    return optind - 1;
}
