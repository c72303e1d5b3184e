/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What holds a job back other than a lack of room, in plain words. */
#ifndef LML_ANALYSE_FIT_FIT_HOLDS_H
#define LML_ANALYSE_FIT_FIT_HOLDS_H

#include "analyse/placement/job_request.h"

/* Add a sentence for Slurm's reason, and one for the jobs that wait ahead of it. */
void fit_holds_collect(struct notes *holds, const struct snapshot *snap,
                       const struct job_request *request);

#endif
