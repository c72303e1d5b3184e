/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm diff". The report is gathered first, so that a bad file late in a series
 * leaves no output. */
#ifndef LML_WRITE_TEXT_DIFF_H
#define LML_WRITE_TEXT_DIFF_H

#include <stdio.h>

#include "analyse/diff/diff.h"

struct diff_report;

struct diff_report *diff_report_create(bool as_json);
void diff_report_destroy(struct diff_report *report);

/* In a series of more than two snapshots, each change has the file in which the change first shows,
 * and that file's time. Otherwise file is NULL. */
void diff_report_add(struct diff_report *report, const struct changes *changes, const char *file,
                     struct moment time);

/* End the report, and write it. Errors show on the stream. */
void diff_report_write(FILE *stream, struct diff_report *report);

#endif
