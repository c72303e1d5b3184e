/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A configuration file as its author wrote it, for changing entries while every other byte stays.
 * The syntax is that of conf.h. An entry is known by the index of its first line, from 0. */
#ifndef LML_READ_TEXT_CONF_TEXT_H
#define LML_READ_TEXT_CONF_TEXT_H

#include "util/error.h"
#include "util/strbuf.h"

struct conf_text;

/* Append the bytes of a regular file of plain text. Returns -1 and fills err for any other file. */
int conf_text_read_file(struct strbuf *bytes, const char *path, struct error *err);

/* Borrows bytes. */
struct conf_text *conf_text_create(const char *bytes);
void conf_text_destroy(struct conf_text *text); /* accepts NULL */

/* The first entry that starts at or after a line; -1 if there is none. */
int conf_text_find_entry(const struct conf_text *text, int line);

/* Replace out by an entry, as conf_join() would, but with each "\#" as it stands. Returns the line
 * after the entry. */
int conf_text_join(const struct conf_text *text, int entry, struct strbuf *out);

/* Put replacement in the place of len bytes of the entry, as conf_text_join() gives it. Comments
 * and line breaks among those bytes stay, but a line that is left empty is dropped. */
void conf_text_replace(struct conf_text *text, int entry, size_t start, size_t len,
                       const char *replacement);

/* Turn an entry into a comment. */
void conf_text_comment_out(struct conf_text *text, int entry);

/* Append the changed file to out, which must be empty, and then new_lines. Each of new_lines ends
 * in "\n", which becomes the file's own line end. */
void conf_text_format(struct conf_text *text, const char *new_lines, struct strbuf *out);

#endif
