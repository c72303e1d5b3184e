/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a job's owner, account and QOS may use the partition and the reservation. */
#ifndef LML_ANALYSE_POLICY_ACCESS_H
#define LML_ANALYSE_POLICY_ACCESS_H

#include "analyse/policy/accounts.h"

/* job is a component of request. What Slurm checks only at submission is not checked for a request
 * that Slurm has accepted. */
void access_check(const struct snapshot *snap, const struct job_request *request,
                  const struct job *job, const char *partition, const struct job_accounts *accounts,
                  struct findings *findings);

#endif
