/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm preempt". Errors show on the stream. */
#ifndef LML_WRITE_TEXT_PREEMPT_H
#define LML_WRITE_TEXT_PREEMPT_H

#include <stdio.h>

#include "analyse/preempt/preempt.h"

void preempt_write_text(FILE *stream, const struct snapshot *snap,
                        const struct job_request *request, const struct proposal *proposal);
void preempt_write_json(FILE *stream, const struct snapshot *snap,
                        const struct job_request *request, const struct proposal *proposal);

#endif
