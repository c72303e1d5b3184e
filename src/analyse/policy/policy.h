/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a job may start in one partition: its accounts, its access and its limits. */
#ifndef LML_ANALYSE_POLICY_POLICY_H
#define LML_ANALYSE_POLICY_POLICY_H

#include "analyse/policy/limits.h"

struct policy {
    const struct snapshot *snap;
    const char *partition;
    struct job_request request;   /* with what policy_fill_in() adds */
    struct job_accounts accounts; /* of the first component */
    struct limits limits;
    struct findings findings; /* on access, and on what the input leaves open */
    struct pool pool;         /* for the demands */
    bool counts_use; /* whether to fill demand.use; true with limits, and callers may set it */
};

/* The policy borrows from snap and request, and borrows partition. */
struct policy *policy_create(const struct snapshot *snap, const struct job_request *request,
                             const char *partition);
void policy_destroy(struct policy *policy); /* accepts NULL */

/* Add a sentence for the reservations or partitions that PrivateData may hide. */
void policy_note_hidden_records(const struct snapshot *snap, struct notes *unknowns);

/* Append, with commas, the partitions that may admit the job; all partitions if none does. */
void policy_list_partitions(struct strbuf *names, const struct snapshot *snap,
                            const struct job_request *request);

/* Give a job of the same accounts what Slurm would at submission: the default account and QOS, and
 * where neither the job nor the partition has a time limit, that of the QOS. */
void policy_fill_in(const struct policy *policy, struct job *job);

/* Slurm looks for no more nodes than the limits allow. Narrow the job's range in the same way. */
void policy_cap_nodes(const struct policy *policy, struct job *job);

/* Place the job at the placer's time. If the job fits, fill demand, which borrows from policy. */
enum pick_result policy_place(struct policy *policy, struct placer *placer, struct demand *demand);

#endif
