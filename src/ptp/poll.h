/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One poll of PTP: read its request, load the state, and write the answer. */
#ifndef LML_PTP_POLL_H
#define LML_PTP_POLL_H

#include <stdio.h>

#include "analyse/layout/display.h"
#include "ptp/perl_options.h"
#include "read/load.h"
#include "write/lml/view.h"

enum {
    POLL_DEFAULT_PAUSE_S = 5
};

/* Whether an answer shows the switches, or the scheme that a site has written. A site's scheme
 * comes with the first request. After that, PTP sends the scheme of the last answer, whoever made
 * it. */
enum scheme_choice {
    SCHEME_AUTOMATIC, /* a site's scheme, if the <schemehint> looks like one and names a node */
    SCHEME_SITE,      /* any <schemehint> that does not show our switches */
    SCHEME_SWITCH
};

/* Give the view a site's scheme, if one is to be shown. The scheme borrows from snap and display.
 * Returns -1 and fills err if the site's scheme is unusable; the view then shows the switches. */
int scheme_choice_apply(enum scheme_choice choice, struct view *view, const struct snapshot *snap,
                        const struct display *display, struct error *err);

/* What the command line says. */
struct poll_options {
    const char *cache; /* a snapshot that the site keeps fresh, or NULL */
    double max_age_s;  /* below 0 if not given */
    double pause_s;    /* after a failure */
    enum scheme_choice scheme;
    struct perl_options perl;
};

struct poll;

/* Read the request at path, or on standard input for "-", and .LML_da_options in the current
 * folder. source is where the state comes from unless the request or that file names a cache or a
 * rawfile. Lines for the user go to notes, now and later. The poll borrows source and notes.
 *
 * Returns NULL and fills err if the request cannot be read. A malformed request only gets a
 * note. */
struct poll *poll_create(const char *path, const struct poll_options *options,
                         const struct source *source, struct notes *notes, struct error *err);
void poll_destroy(struct poll *poll); /* accepts NULL */

/* Whether the request or .LML_da_options asks that no notes be printed. */
bool poll_is_quiet(const struct poll *poll);

/* Load the state. Returns -1 and fills err on failure; trouble with the cache is only noted. */
int poll_load(struct poll *poll, struct error *err);

/* After poll_load(): the state that the answer will show. */
const struct snapshot *poll_snapshot(const struct poll *poll);

/* After poll_load(). Errors show on the stream. */
void poll_write_answer(const struct poll *poll, FILE *stream);

/* After a failure PTP polls again at once, and would keep a struggling controller down. So this
 * call waits, unless standard error is a terminal. */
void poll_pause(const struct poll_options *options);

#endif
