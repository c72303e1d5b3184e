/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lines for the user, such as warnings, each kept once. A zeroed struct is empty. */
#ifndef LML_UTIL_NOTES_H
#define LML_UTIL_NOTES_H

#include "util/error.h"
#include "util/strtab.h"

struct notes {
    struct strtab lines;
};

void notes_release(struct notes *notes);

/* Like an error, a note is one line of valid UTF-8, whatever went into it. */
void notes_add(struct notes *notes, const char *format, ...) PRINTF_LIKE(2, 3);

/* Add every line of from, behind a prefix. */
void notes_add_all(struct notes *notes, const char *prefix, const struct notes *from);

/* If there are any names, add "3 hosts WHAT: n[1-3]", cut short if the list is long.
 * noun is the singular. */
void notes_add_names(struct notes *notes, const struct names *names, const char *noun,
                     const char *what);

/* Like notes_add_names(), but without ranges, for names that are not host names: "2 switches WHAT:
 * s1, s2". */
void notes_add_whole_names(struct notes *notes, const struct names *names, const char *noun,
                           const char *what);

/* In the order in which they were added. */
const struct names *notes_lines(const struct notes *notes);

#endif
