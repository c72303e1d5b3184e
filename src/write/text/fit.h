/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm fit". */
#ifndef LML_WRITE_TEXT_FIT_H
#define LML_WRITE_TEXT_FIT_H

#include <stdio.h>

#include "analyse/fit/fit.h"
#include "write/text/table/json.h"

struct fit_report {
    const struct snapshot *snap;
    const struct job_request *request;
    const struct fit *fit;
    bool with_all_options; /* else the text has only the best few */
};

/* Errors show on the stream. */
void fit_write_text(FILE *stream, const struct fit_report *report);
void fit_write_json(FILE *stream, const struct fit_report *report);

/* For those two: where the job fits, as a table and as the JSON member "options". */
void fit_options_write_text(FILE *stream, const struct fit_report *report);
void fit_options_write_json(struct jsonout *out, const struct fit_report *report);

#endif
