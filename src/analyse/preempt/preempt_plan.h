/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cheapest room for a job in each scope, within one budget. */
#ifndef LML_ANALYSE_PREEMPT_PREEMPT_PLAN_H
#define LML_ANALYSE_PREEMPT_PREEMPT_PLAN_H

#include "analyse/preempt/victim_choice.h"

/* A choice for each scope; one without nodes if the scope has no room. */
struct victim_choice *preempt_plan_make(struct placer *placer, int64_t budget);
void preempt_plan_free(struct victim_choice *plan, const struct scopes *scopes); /* accepts NULL */

#endif
