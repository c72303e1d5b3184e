/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One poll of PTP: read its request, load the state, and write the answer. */
#ifndef LML_PTP_POLL_H
#define LML_PTP_POLL_H

#include <stdio.h>

#include "ptp/poll_settings.h"
#include "read/load.h"

enum {
    POLL_DEFAULT_PAUSE_S = 5
};

struct poll;

/* Read the request at path, or on standard input for "-", and .LML_da_options in the current
 * folder. source is where the state comes from unless those name a cache or a rawfile. Lines for
 * the user go to notes, now and later. The poll borrows source and notes.
 *
 * Returns NULL and fills err if the request cannot be read. A malformed one is only noted. */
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

/* After a failure PTP polls again at once, and would keep a struggling controller down. So wait,
 * unless standard error is a terminal. */
void poll_pause(const struct poll_options *options);

#endif
