/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a user must know beside a proposal: which jobs could not be victims, and what else than a
 * lack of room keeps the job waiting. caveats.h has what "fit" tells of too. */
#ifndef LML_ANALYSE_PREEMPT_PREEMPT_CAVEATS_H
#define LML_ANALYSE_PREEMPT_PREEMPT_CAVEATS_H

#include "analyse/placement/job_request.h"

void preempt_caveats_add(struct notes *caveats, const struct snapshot *snap,
                         const struct job_request *request);

#endif
