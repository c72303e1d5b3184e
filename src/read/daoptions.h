/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The options of PTP's LML_da_driver.pl that mean something to us. */
#ifndef LML_READ_DAOPTIONS_H
#define LML_READ_DAOPTIONS_H

#include <stdbool.h>

#include "util/error.h"

#define DAOPTIONS_FILE ".LML_da_options"

enum daoption {
    DA_RAWFILE,
    DA_DEMO,
    DA_CACHE,
    DA_CACHEDIR,
    DA_CACHEINTERVAL,
    DA_VERBOSE,
    DA_QUIET,
    DA_NOCHECKREQUEST,
    DA_COUNT
};

/* A zeroed one has none set. */
struct daoptions {
    char *values[DA_COUNT];
};

void daoptions_release(struct daoptions *options);

/* Other names, such as those that steer Perl's temporary files, are ignored. */
void daoptions_set(struct daoptions *options, const char *name, const char *value);

/* Let all that is set in from override into. */
void daoptions_override(struct daoptions *into, const struct daoptions *from);

/* Whether the option is set to what Perl takes as true. */
bool daoptions_on(const struct daoptions *options, enum daoption option);

/* Read the user's lines of an options file, if there is one. Returns -1 and fills err if it
 * exists and cannot be read. */
int daoptions_read(struct daoptions *options, const char *path, struct error *err);

#endif
