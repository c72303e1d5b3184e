/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding victims by asking the placer about one set after another. That is slow, but it heeds
 * all of a request. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_TRIAL_H
#define LML_ANALYSE_PREEMPT_VICTIM_TRIAL_H

#include "analyse/preempt/victim_bound.h"

struct victim_trial {
    struct placer *placer; /* has no victim taken, but by victim_trial_set() */
    const struct victims *victims;
    int scope;
    const struct ints *nodes; /* the placer's own in the scope */
    bool *is_listed;          /* scratch: for each job, and false between calls */
    bool is_undecided;        /* the placer has left some trial undecided */
};

/* Tell the placer that victims are preempted, or that they stay. While any is taken, the placer
 * may be asked about the trial's nodes only. */
void victim_trial_set(struct victim_trial *trial, int victim, bool is_taken);
void victim_trial_set_all(struct victim_trial *trial, const struct ints *victims, bool are_taken);

/* Whether the job fits on some of the trial's nodes, without the victims that are taken. */
bool victim_trial_fits_on(struct victim_trial *trial, const struct ints *nodes,
                          struct placement *placement);

/* Whether the job fits without these victims. placement may be NULL. */
bool victim_trial_fits(struct victim_trial *trial, const struct ints *victims,
                       struct placement *placement);

/* Add to victims that are not enough, until they are. Returns false if no victims are. */
bool victim_trial_complete(struct victim_trial *trial, struct ints *victims);

/* Try every set that is cheaper than *best, and replace that by the cheapest that is enough. None
 * that is enough costs less than floor. Returns false if the budget ran out. */
bool victim_trial_improve(struct victim_trial *trial, struct victim_price floor, int64_t *budget,
                          struct ints *best);

#endif
