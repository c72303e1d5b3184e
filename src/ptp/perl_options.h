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
    PERL_RMS, /* only to see whether Perl is sent to the hook */
    PERL_OPTION_COUNT
};

/* A zeroed struct has no option set. */
struct perl_options {
    char *values[PERL_OPTION_COUNT];
};

void perl_options_release(struct perl_options *options);

/* Unknown names, such as those of the options for Perl's temporary files, are ignored. */
void perl_options_set(struct perl_options *options, const char *name, const char *value);

/* Copy each option that is set in "from" to "into". */
void perl_options_override(struct perl_options *into, const struct perl_options *from);

/* Whether the option is set to what Perl takes as true, or as false. An option that is not set is
 * neither. */
bool perl_options_on(const struct perl_options *options, enum perl_option option);
bool perl_options_off(const struct perl_options *options, enum perl_option option);

/* Apply some lines of an options file. */
void perl_options_parse(struct perl_options *options, const char *lines);

/* Apply the user's lines of an options file, but not the hook's. A missing file is no error.
 * Returns -1 and fills err if the file cannot be read. */
int perl_options_read(struct perl_options *options, const char *path, struct error *err);

#endif
