/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How widely a job's nodes are scattered over the switches. */
#ifndef LML_ANALYSE_NETWORK_JOB_LOCALITY_H
#define LML_ANALYSE_NETWORK_JOB_LOCALITY_H

#include "analyse/layout/display.h"
#include "model/filter.h"

struct job_locality {
    int job; /* -1 for a set of hosts, or of several jobs */
    int nodes;
    int leaves;         /* that its nodes are on */
    int fewest;         /* leaves of its fabric that have as many nodes of its partition */
    const char *common; /* the lowest switches above all its nodes; NULL if there are none */
    int common_level;
};

/* A zeroed one is empty. */
struct job_localities {
    struct VEC_OF(struct job_locality) list;
    struct strtab names;
};

/* Add the spread of the selection. */
void job_localities_add(struct job_localities *spreads, const struct snapshot *snap,
                        const struct display *display, const struct selection *selection);

/* Add every running job with a node in the selection, and put the most scattered first. */
void job_localities_add_running(struct job_localities *spreads, const struct snapshot *snap,
                                const struct display *display, const struct selection *selection);

void job_localities_release(struct job_localities *spreads);

#endif
