/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sparing the victims that a job does not need. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_TRIM_H
#define LML_ANALYSE_PREEMPT_VICTIM_TRIM_H

#include "analyse/preempt/victim_trial.h"

/* Given victims that are enough, leave out each that is not needed, and replace *held_nodes by
 * nodes on which the rest make room. Once the placer has taken budget steps, a victim is left out
 * only where a quick look at its own nodes shows that it is not needed. */
void victim_trim(struct victim_trial *trial, int64_t budget, struct ints *victims,
                 struct ints *held_nodes);

#endif
