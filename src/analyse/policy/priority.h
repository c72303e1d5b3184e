/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The priority that Slurm gives a job. This follows priority/multifactor and priority/basic. */
#ifndef LML_ANALYSE_POLICY_PRIORITY_H
#define LML_ANALYSE_POLICY_PRIORITY_H

#include "analyse/placement/placer.h"
#include "analyse/policy/accounts.h"

/* The two are equal where every factor is known. */
struct priority_range {
    int64_t low, high;
};

/* Of the placer's job: the priority that it has, or that it would get. */
struct priority_range priority_of(const struct placer *placer, const struct job_accounts *accounts);

#endif
