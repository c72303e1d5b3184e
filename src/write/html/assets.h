/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files of xsl/: those built into the program, or those of a changed copy.
 * Wherever a function takes dir, that is the folder of the copy, or NULL for the built-in files. */
#ifndef LML_WRITE_HTML_ASSETS_H
#define LML_WRITE_HTML_ASSETS_H

#include "util/strbuf.h"

struct asset {
    const char *name; /* such as "css/map.css"; NULL ends the table */
    const unsigned char *bytes;
    int len;
};

extern const struct asset assets[]; /* the Makefile generates the table */

/* Append the bytes of one file. Returns -1 and fills err if the file cannot be read, or if the
 * name is a URL or leads out of dir, be it by a link. */
int assets_read(struct strbuf *bytes, const char *dir, const char *name, struct error *err);

/* Append the module of that name and all that it imports, joined into one script.
 * Returns -1 and fills err if a module is missing or cannot be joined. */
int assets_join_script(struct strbuf *script, const char *dir, const char *name, struct error *err);

/* The path by which messages name a file. The caller frees it. */
char *assets_path(const char *dir, const char *name);

#endif
