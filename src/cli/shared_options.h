/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The groups of options that many commands take. All these groups fill one struct. */
#ifndef LML_CLI_SHARED_OPTIONS_H
#define LML_CLI_SHARED_OPTIONS_H

#include "cli/option.h"
#include "model/filter.h"
#include "read/load.h"
#include "write/text/table/terminal.h"

struct shared_options {
    struct filter filter; /* without the lists, which follow */
    struct strbuf partitions, users, accounts, states, switches;
    struct source source;
    const char *output;
    enum colour_when colour;
    bool json, quiet, anonymize, help, version;
};

extern const struct option_group job_group;           /* -j */
extern const struct option_group nodelist_group;      /* -w */
extern const struct option_group filter_group;        /* -p, -u, -A, --state and --switch */
extern const struct option_group display_group;       /* --group-by */
extern const struct option_group source_group;        /* -i, -t and --fabric */
extern const struct option_group topology_file_group; /* -t alone */
extern const struct option_group output_group;        /* -o */
extern const struct option_group json_group;          /* --json */
extern const struct option_group colour_group;        /* --color, for commands that print tables */
extern const struct option_group general_group;       /* -q, --help and so on, for every command */

/* Returns -1 and fills err for a bad --switch-order or --group-by. */
int shared_options_check(const struct shared_options *options, struct error *err);

#endif
