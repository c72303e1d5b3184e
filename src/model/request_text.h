/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's request as options of sbatch, for a user to read or to paste into a shell. */
#ifndef LML_MODEL_REQUEST_TEXT_H
#define LML_MODEL_REQUEST_TEXT_H

#include "model/job.h"
#include "util/strbuf.h"

/* Append every option that the job has, so that parsing the text gives the same request. A job that
 * Slurm has listed also has what Slurm derived; pass it through job_resubmitted() first. */
void request_format(struct strbuf *out, const struct job *job);

#endif
