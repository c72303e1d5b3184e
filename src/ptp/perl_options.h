/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options of PTP's Perl server, LML_da_driver.pl, that mean something to us. */
#ifndef LML_PTP_PERL_OPTIONS_H
#define LML_PTP_PERL_OPTIONS_H

#include <stdbool.h>

#include "util/error.h"

#define PERL_OPTIONS_FILE ".LML_da_options"

/* The lines between which "hook install" puts its settings into that file. */
#define HOOK_BEGIN "# lml_slurm hook: begin"
#define HOOK_END "# lml_slurm hook: end"

enum perl_option {
    PERL_RAWFILE,
    PERL_DEMO,
    PERL_CACHE,
    PERL_CACHEDIR,
    PERL_CACHEINTERVAL,
    PERL_VERBOSE,
    PERL_QUIET,
    PERL_NOCHECKREQUEST,
    PERL_RMS, /* only to see whether it leads to the hook */
    PERL_OPTION_COUNT
};

/* A zeroed one has none set. */
struct perl_options {
    char *values[PERL_OPTION_COUNT];
};

void perl_options_release(struct perl_options *options);

/* Other names, such as those that steer Perl's temporary files, are ignored. */
void perl_options_set(struct perl_options *options, const char *name, const char *value);

/* Let all that is set in from override into. */
void perl_options_override(struct perl_options *into, const struct perl_options *from);

/* Whether the option is set to what Perl takes as true, or as false. One that is not set is
 * neither. */
bool perl_options_on(const struct perl_options *options, enum perl_option option);
bool perl_options_off(const struct perl_options *options, enum perl_option option);

/* Set what some lines of an options file set. */
void perl_options_parse(struct perl_options *options, const char *lines);

/* Read the user's lines of an options file, if there is one. Returns -1 and fills err if it
 * exists and cannot be read. */
int perl_options_read(struct perl_options *options, const char *path, struct error *err);

#endif
