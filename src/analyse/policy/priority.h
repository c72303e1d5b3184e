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

/* The factor that gives a waiting job most of its lead over another in the same partition. */
struct priority_lead {
    const char *factor; /* "fair share"; NULL if the input does not tell */
    int64_t points;     /* NONE where points do not decide */
};

struct priority_lead priority_lead_of(const struct snapshot *snap, const struct job *ahead,
                                      const struct job *job, const char *partition);

#endif
