/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which nodes of a scope to give to a job, and which jobs to preempt there. */
#ifndef LML_ANALYSE_PREEMPT_VICTIM_CHOICE_H
#define LML_ANALYSE_PREEMPT_VICTIM_CHOICE_H

#include "analyse/placement/placer.h"

/* A zeroed choice is empty. */
struct victim_choice {
    struct ints nodes;
    struct ints victims; /* jobs; a heterogeneous job is known by its first component */
    double lost_cpu_s;   /* the work that the victims have done so far */
    bool proven;         /* there is no better choice */
};

struct victim_chooser;

/* The chooser borrows placer. budget is for all choices together. */
struct victim_chooser *victim_chooser_create(struct placer *placer, int64_t budget);
void victim_chooser_destroy(struct victim_chooser *chooser); /* accepts NULL */

/* Fill the zeroed choice, and take the steps of the search off *budget. Returns false if no victims
 * make room in the scope. */
bool victim_chooser_choose(struct victim_chooser *chooser, int scope, int64_t *budget,
                           struct victim_choice *choice);

/* Whether a choice has fewer victims than the other, or as many victims that lose less. */
bool victim_choice_is_better(const struct victim_choice *choice, const struct victim_choice *other);

/* Copy the other choice if that is better. proven is left unchanged. */
void victim_choice_improve(struct victim_choice *choice, const struct victim_choice *other);

void victim_choice_release(struct victim_choice *choice);

#endif
