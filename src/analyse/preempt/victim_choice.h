/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which nodes of a scope to give to a job, and which jobs to preempt for that. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_CHOICE_H
#define LML_ANALYSE_PREEMPT_VICTIM_CHOICE_H

#include "analyse/placement/placer.h"

/* A zeroed one is empty. */
struct victim_choice {
    struct ints nodes;
    struct ints victims; /* jobs; a heterogeneous one is its first component */
    double lost_cpu_s;   /* the work that they have done so far */
    bool proven;         /* there is no better choice */
};

struct victim_chooser;

/* The result borrows placer. budget is that of all its choices together. */
struct victim_chooser *victim_chooser_create(struct placer *placer, int64_t budget);
void victim_chooser_destroy(struct victim_chooser *chooser); /* accepts NULL */

/* Fill the zeroed choice, and take the steps of the search off *budget. Returns false if no victims
 * make room in the scope. */
bool victim_chooser_choose(struct victim_chooser *chooser, int scope, int64_t *budget,
                           struct victim_choice *choice);

/* Whether it has fewer victims, or as many that lose less. */
bool victim_choice_is_better(const struct victim_choice *choice, const struct victim_choice *other);

/* Copy other if it is better. proven stays as it is. */
void victim_choice_improve(struct victim_choice *choice, const struct victim_choice *other);

void victim_choice_release(struct victim_choice *choice);

#endif
