/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command line of another program, read by getopt_long() as that program does. Only
 * gnu_options.c includes getopt.h, whose struct option would clash with our own. */
#ifndef LML_UTIL_GNU_OPTIONS_H
#define LML_UTIL_GNU_OPTIONS_H

#include "util/vec.h"

struct gnu_option {
    const char *name;
    char letter; /* 0 if the option has none */
    bool takes_value, value_is_optional;
};

struct gnu_options VEC_OF(struct gnu_option);

struct gnu_token {
    enum {
        GNU_OPTION,
        GNU_UNKNOWN, /* or the beginning of several names */
        GNU_LACKS_VALUE,
        GNU_TAKES_NO_VALUE
    } kind;
    int option;        /* an index into the options, unless the option is unknown */
    int word;          /* an index into the words: where the option begins */
    const char *value; /* borrowed from the words; may be NULL */
};

struct gnu_tokens VEC_OF(struct gnu_token);

/* Append the options that stand before the first operand. Returns the index of that operand, or
 * words->n. */
int gnu_options_scan(struct gnu_tokens *tokens, const struct gnu_options *options,
                     const struct names *words);

#endif
