/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding victims by asking the placer about one set after another. Such trials are slow, but they
 * heed all of a request. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_TRIAL_H
#define LML_ANALYSE_PREEMPT_VICTIM_TRIAL_H

#include "analyse/preempt/victim_bound.h"

struct victim_trial {
    struct placer *placer; /* victims are taken only through the functions below */
    const struct victims *victims;
    int scope;
    const struct ints *nodes; /* the placer's own nodes in the scope */
    bool *is_listed;          /* scratch: for each job, and false between calls */
    bool is_undecided;        /* the placer has left some trial undecided */
};

/* Tell the placer that victims are preempted, or stay. While any victim is taken, the placer may be
 * asked about the trial's nodes only. */
void victim_trial_set_all(struct victim_trial *trial, const struct ints *victims, bool are_taken);

/* Whether the job fits on some of the trial's nodes, without the victims that are taken. */
bool victim_trial_fits_on(struct victim_trial *trial, const struct ints *nodes,
                          struct placement *placement);

/* Whether the job fits without these victims. placement may be NULL. */
bool victim_trial_fits(struct victim_trial *trial, const struct ints *victims,
                       struct placement *placement);

/* Add to a list of victims that is not enough, until the list is enough. Returns false if no list
 * is. */
bool victim_trial_complete(struct victim_trial *trial, struct ints *victims);

/* Try every set that is cheaper than *best, and replace *best by the cheapest set that is enough.
 * No such set costs less than floor. Returns false if the budget ran out. */
bool victim_trial_improve(struct victim_trial *trial, struct victim_price floor, int64_t *budget,
                          struct ints *best);

/* Given victims that are enough, leave out each victim that is not needed, and replace *held_nodes
 * by nodes on which the other victims make room. Once the placer has taken budget steps, a victim
 * is left out only if a quick look at the victim's own nodes is enough to tell. */
void victim_trim(struct victim_trial *trial, int64_t budget, struct ints *victims,
                 struct ints *held_nodes);

#endif
