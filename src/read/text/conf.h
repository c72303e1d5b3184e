/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The syntax that Slurm's configuration files share: comments, continued lines, Include. */
#ifndef LML_READ_TEXT_CONF_H
#define LML_READ_TEXT_CONF_H

#include "read/text/input.h"
#include "util/strbuf.h"

/* Replace out by the entry that starts with line, which is the input's current line. Comments are
 * dropped, and continuation lines are joined. Returns -1 and fills err if a continuation line
 * cannot be read. */
int conf_join(struct strbuf *out, struct input *in, const char *line, struct error *err);

/* For a reader that collects an entry's lines itself. The first function tells whether a backslash
 * continues the line. The second appends to out the entry that the collected lines make. */
bool conf_is_continued(const char *line);
void conf_join_lines(struct strbuf *out, const char *lines);

/* The file that an Include names, as written; NULL if the entry is no Include. */
const char *conf_included_name(const char *entry);

/* Called with the first line of each entry, to pass on to conf_join(). depth counts the Includes
 * that led to in. Returns -1 on failure. */
typedef int (*conf_entry_fn)(void *arg, struct input *in, char *line, int depth, struct error *err);

/* Call fn for every entry of the file at path. Returns -1 and fills err on failure. */
int conf_each(const char *path, int depth, conf_entry_fn fn, void *arg, struct error *err);

/* The same for the file that an Include names. The Include stands in the input, at this depth. */
int conf_include(struct input *in, const char *name, int depth, conf_entry_fn fn, void *arg,
                 struct error *err);

#endif
