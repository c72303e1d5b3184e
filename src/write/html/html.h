/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state as one web page, made from its digest by the stylesheets in xsl/. */
#ifndef LML_WRITE_HTML_HTML_H
#define LML_WRITE_HTML_HTML_H

#include <stdio.h>

#include "model/filter.h"

struct html_options {
    int64_t refresh_s;       /* how often the page looks for new data; 0 for never */
    const char *stylesheets; /* the folder of a changed copy of xsl/; NULL for the built-in one */
};

/* Returns -1, fills err and writes nothing if the stylesheets fail. Errors in writing show on the
 * stream. */
int html_write(FILE *stream, const struct snapshot *snap, const struct selection *selection,
               const struct html_options *options, struct error *err);

#endif
