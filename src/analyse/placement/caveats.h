/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a user must know beside a verdict: what the input lacks, and what is not modelled. */
#ifndef LML_ANALYSE_PLACEMENT_CAVEATS_H
#define LML_ANALYSE_PLACEMENT_CAVEATS_H

#include "analyse/placement/placer.h"
#include "model/setting_table.h"

/* Add a sentence for each option or setting that is not modelled, and that could matter to the
 * placer's job. bearings are those of enum bearing that the caller knows of, beyond those on room.
 * Returns whether there is any such sentence. */
bool caveats_add_unmodelled(struct notes *caveats, const struct placer *placer, unsigned bearings);

/* The same for a job that finds no room even on the idle cluster: what might give it some. */
bool caveats_add_unmodelled_help(struct notes *caveats, const struct placer *placer);

/* Add the sentence that the job has something that is not modelled, such as "--contiguous". */
void caveats_add_trait(struct notes *caveats, const char *what);

/* What a question gives, as a number, if the best is assumed for these unknowns. */
typedef int64_t outcome_fn(void *question, unsigned assumed_best);

/* For a question whose outcome is worst under ASSUME_WORST, and best under ASSUME_BEST: those of
 * the unknowns on which the outcome depends. */
unsigned unknowns_that_matter(unsigned unknowns, int64_t worst, int64_t best, outcome_fn *outcome,
                              void *question);

/* Add a sentence for each bit of enum unknown, for a job in this partition. */
void caveats_add_unknowns(struct notes *caveats, unsigned unknowns, const struct snapshot *snap,
                          const char *partition);

/* Add a sentence for partitions or reservations that the input lacks, and that are assumed not to
 * matter. */
void caveats_add_missing_listings(struct notes *caveats, const struct snapshot *snap);

/* If the job has --switches, add a sentence on how long Slurm heeds the option. */
void caveats_add_switch_wait(struct notes *caveats, const struct snapshot *snap,
                             const struct job_request *request);

/* --- unmodelled_memory.c: the part of caveats_add_unmodelled() that is about memory, and that of
 * caveats_add_unmodelled_help() */

void caveats_add_memory(struct notes *caveats, const struct component *component);
void caveats_add_memory_help(struct notes *caveats, struct component *component);

/* --- missed_room.c: each adds a sentence if Slurm's search may miss the job's room */

void caveats_add_least_loaded(struct notes *caveats, struct component *component);

/* For a job that fits at the placer's time. Returns whether there is a sentence. */
bool caveats_add_wrong_tree(struct notes *caveats, struct placer *placer);

#endif
