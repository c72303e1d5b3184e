/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The associations and the QOS under which a job runs. */
#ifndef LML_ANALYSE_POLICY_ACCOUNTS_H
#define LML_ANALYSE_POLICY_ACCOUNTS_H

#include "analyse/placement/job_request.h"
#include "analyse/policy/findings.h"

/* What the job does not have, or the input does not tell, is NULL. */
struct job_accounts {
    const char *user;
    const char *account, *qos_name; /* the job's, or else the user's defaults */
    const struct association *own;  /* of the user in the account */
    const struct qos_limits *qos, *partition_qos;

    /* own, and then the accounts up to the root, as far as they are shown */
    struct VEC_OF(const struct association *) associations;
};

/* The result borrows from snap and from job, which is a component of request. A missing association
 * or QOS is added to findings. */
struct job_accounts job_accounts_find(const struct snapshot *snap,
                                      const struct job_request *request, const struct job *job,
                                      const char *partition, struct findings *findings);
void job_accounts_release(struct job_accounts *accounts);

/* The association of a user in an account: the one for the partition, or else the general one. */
const struct association *association_find(const struct snapshot *snap, const char *account,
                                           const char *user, const char *partition);

/* Whether account is ancestor, or is known to lie below ancestor. */
bool account_is_within(const struct snapshot *snap, const char *account, const char *ancestor);

#endif
