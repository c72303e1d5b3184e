/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files of xsl/, built into the program. The Makefile generates the table. */
#ifndef LML_WRITE_HTML_ASSETS_H
#define LML_WRITE_HTML_ASSETS_H

struct asset {
    const char *name; /* NULL ends the table */
    const unsigned char *bytes;
    int len;
};

extern const struct asset assets[];

#endif
