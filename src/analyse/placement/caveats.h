/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a user must know beside a verdict: what the input lacks, and what is not modelled. */
#ifndef LML_ANALYSE_PLACEMENT_CAVEATS_H
#define LML_ANALYSE_PLACEMENT_CAVEATS_H

#include "analyse/placement/placer.h"

/* Add a sentence for each option or setting that is not modelled, and that may keep the job from
 * the nodes that the placer picks. Returns whether there is any such sentence. */
bool caveats_add_unmodelled(struct notes *caveats, const struct placer *placer);

/* Add a sentence for each bit of enum unknown. */
void caveats_add_unknowns(struct notes *caveats, unsigned unknowns);

/* Add a sentence for partitions or reservations that the input lacks, and that are assumed not to
 * matter. */
void caveats_add_missing_listings(struct notes *caveats, const struct snapshot *snap);

/* If the job has --switches, add a sentence on how long Slurm heeds the option. */
void caveats_add_switch_wait(struct notes *caveats, const struct snapshot *snap,
                             const struct job_request *request);

#endif
