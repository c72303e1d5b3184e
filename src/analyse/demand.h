/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job that is to make room for itself needs. */
#ifndef LML_ANALYSE_DEMAND_H
#define LML_ANALYSE_DEMAND_H

#include "model/snapshot.h"

struct demand {
    int64_t nodes;
    const char *partitions; /* with commas */
    const char *qos;
    int64_t priority;      /* NONE for above all others */
    int64_t cpus, gpus;    /* that each node must have; 0 for any */
    const char *excluded;  /* a host list, or NULL */
    const struct job *job; /* NULL if it is hypothetical */
};

/* The demand of a pending job. partition, unless NULL, replaces the job's.
 * Returns -1 and fills err if there is no such job. */
int demand_of_job(struct demand *demand, const struct snapshot *snap, const char *id,
                  const char *partition, struct error *err);

/* Returns -1 and fills err if a partition or the QOS is unknown. */
int demand_check(const struct demand *demand, const struct snapshot *snap, struct error *err);

/* For each node, whether the demand could use it in this partition, were its jobs gone.
 * The caller frees the array. */
bool *demand_usable_nodes(const struct demand *demand, const struct snapshot *snap,
                          const char *partition);

/* Add a sentence to caveats for each thing that makes an answer to the demand incomplete. */
void demand_caveats(const struct demand *demand, const struct snapshot *snap,
                    struct strtab *caveats);

/* Add each of the demand's partitions to names. */
void demand_partitions(const struct demand *demand, struct strtab *names);

#endif
