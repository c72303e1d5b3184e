/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a job fits, as a table and as JSON. */
#ifndef LML_WRITE_TEXT_FIT_OPTIONS_H
#define LML_WRITE_TEXT_FIT_OPTIONS_H

#include "write/text/fit.h"
#include "write/text/table/json.h"

void fit_options_write_text(FILE *stream, const struct fit_report *report);

/* The member "options". */
void fit_options_write_json(struct jsonout *out, const struct fit_report *report);

#endif
