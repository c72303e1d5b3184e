/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command line. One table in args.c feeds the parser and the help. */
#ifndef LML_CLI_ARGS_H
#define LML_CLI_ARGS_H

#include <stdio.h>

#include "analyse/diff.h"
#include "analyse/network/route.h"
#include "ptp/perl_options.h"
#include "read/load.h"

/* Commands, as bits. */
enum {
    FOR_STATE = 1 << 0,
    FOR_DRIVER = 1 << 1,
    FOR_HOOK = 1 << 2,
    FOR_TREE = 1 << 3,
    FOR_HOPS = 1 << 4,
    FOR_ROUTE = 1 << 5,
    FOR_PREEMPT = 1 << 6,
    FOR_TOPOLOGY = 1 << 7,
    FOR_DIFF = 1 << 8,
    FOR_HTML = 1 << 9,
};

/* An option as it was given, for "hook install" to pass on. */
struct given {
    const char *name, *value; /* value is NULL for a switch */
    bool is_path;
    unsigned commands; /* that take it */
};

/* Strings are borrowed from argv. */
struct args {
    struct names operands; /* the command first */
    struct VEC_OF(struct given) given;

    struct source source;
    const char *output, *switch_order, *job, *hosts;
    bool anonymize, json, quiet, help, version;

    bool with_nodes, jobs; /* tree */
    bool pairs, matrix;    /* hops */
    struct route_overrides route;
    bool inner, parents;
    int64_t node_count, budget; /* preempt */
    const char *partition, *qos;
    const char *format, *check; /* topology */
    bool no_comments, allow_partial;
    struct diff_options diff;
    int64_t refresh_s;         /* html */
    const char *cache;         /* driver */
    double max_age_s, pause_s; /* below 0 if not given */
    struct perl_options perl;
};

/* Returns -1 and fills err for an unknown option or a bad value. Release args either way. */
int args_parse(struct args *args, int argc, char **argv, struct error *err);

/* Returns -1 and fills err if an option was given that this command does not take. */
int args_check(const struct args *args, unsigned command, const char *usage_name,
               struct error *err);

void args_release(struct args *args);

/* Describe the options of a command. */
void args_print_help(FILE *stream, unsigned command);

enum {
    ARGS_TOO_DISTANT = 3
};

/* For guessing at what was meant: how many edits make a into b; none if it is the start of b. */
int args_distance(const char *a, const char *b);

#endif
