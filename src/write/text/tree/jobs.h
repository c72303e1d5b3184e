/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm tree --jobs": a row for each job. Errors show on the stream. */
#ifndef LML_WRITE_TEXT_TREE_JOBS_H
#define LML_WRITE_TEXT_TREE_JOBS_H

#include <stdio.h>

#include "analyse/network/job_locality.h"
#include "analyse/usage/job_ends.h"

struct jobs_report {
    const struct snapshot *snap;
    const struct job_localities *localities;
    const struct job_ends *ends; /* NULL unless those are wanted */
};

void tree_write_jobs_text(FILE *stream, const struct jobs_report *report);
void tree_write_jobs_json(FILE *stream, const struct jobs_report *report);

#endif
