/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How options are described. One row feeds the parser, the help and the spelling hints. */
#ifndef LML_CLI_OPTION_H
#define LML_CLI_OPTION_H

#include <stdbool.h>
#include <stddef.h>

#include "util/error.h"

/* What an option's value means. A type that only one command needs lives in that command's file. */
struct option_type {
    /* Store value, which is NULL if none was given, in member. Returns -1 and fills err if the
     * value is bad; the caller adds the option's name. */
    int (*parse)(void *member, const char *value, struct error *err);

    /* Free what member holds, and leave member empty. NULL if there is nothing to free. */
    void (*release)(void *member);

    /* A second value adds to the first. Otherwise a second value that differs is refused. */
    bool adds_up;

    /* Whether two values would go to the same member. NULL if all values do. */
    bool (*share_member)(const char *one, const char *other);
};

/* Each comment gives the type of the member. Text is borrowed from the command line. */
extern const struct option_type option_flag;     /* bool */
extern const struct option_type option_text;     /* const char * */
extern const struct option_type option_repeated; /* struct names: each value; "" for none */
extern const struct option_type option_list;     /* struct strbuf: the values, with commas */
extern const struct option_type option_joined;   /* const char *: likewise, but may be empty */
extern const struct option_type option_count;    /* int64_t, from 1 up */
extern const struct option_type option_seconds;  /* double, from 0 up */
extern const struct option_type option_timeout;  /* double, above 0 */

/* Several commands may each have a row for the same name or letter. Those rows must agree on
 * whether a value follows, since an option can stand before its command. */
struct option {
    const char *name; /* never abbreviated, so that a new option cannot break a script */
    char letter;      /* 0 if the option has none */
    bool one_dash;    /* -name will do for --name, as for PTP's Perl server */

    const char *value_name; /* NULL if there is no value; a path is called FILE or DIR */
    bool value_is_optional; /* the value can then only follow "=" */

    const struct option_type *type; /* NULL if the option is accepted and ignored */
    size_t member;                  /* an offset into the struct of the option's group */
    const char *help;
};

/* The parts of a command's help, from the top. */
enum option_section {
    SECTION_FILTER,       /* which nodes and jobs */
    SECTION_COMMAND,      /* what the command does with the nodes and jobs */
    SECTION_FILES,        /* input and output */
    SECTION_MORE_FILTERS, /* only named, to keep the help on one screen */
    SECTION_SBATCH,       /* only named, since users know them from sbatch */
    SECTION_ALSO,         /* only named; the man page describes them */
    SECTION_HIDDEN,
    SECTION_COUNT
};

/* Options that a command takes together, and the struct that holds their values. */
struct option_group {
    const struct option *options; /* up to an option with no name */
    enum option_section section;
    bool last_value_wins; /* as for sbatch, in place of refusing a second value */

    size_t size;          /* of the struct */
    const void *defaults; /* such a struct; NULL for all zero */

    /* In place of size and defaults: another group, whose struct this group fills as well. */
    const struct option_group *extends;
};

bool option_takes_path(const struct option *option);

#endif
