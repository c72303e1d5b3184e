/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state as one web page, made from its digest by the stylesheets in xsl/. */
#ifndef LML_WRITE_HTML_HTML_H
#define LML_WRITE_HTML_HTML_H

#include <stdio.h>

#include "model/filter.h"

/* With refresh_s above 0, the page looks for new data. Returns -1 and fills err if the stylesheet
 * fails; errors in writing show on the stream. */
int html_write(FILE *stream, const struct snapshot *snap, const struct selection *selection,
               int64_t refresh_s, struct error *err);

#endif
