/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a job fits, as a table and as JSON. */
#ifndef LML_WRITE_TEXT_FIT_OPTIONS_H
#define LML_WRITE_TEXT_FIT_OPTIONS_H

#include <jansson.h>

#include "write/text/fit.h"

void fit_options_write_text(FILE *stream, const struct fit_report *report);
json_t *fit_options_json(const struct fit_report *report);

#endif
