/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a user must know beside a proposal: what the input lacks, and what is not modelled. */
#ifndef LML_ANALYSE_PLACEMENT_CAVEATS_H
#define LML_ANALYSE_PLACEMENT_CAVEATS_H

#include "analyse/placement/job_request.h"

/* Add a sentence for each caveat that applies to the request. */
void caveats_collect(struct notes *caveats, const struct snapshot *snap,
                     const struct job_request *request);

#endif
