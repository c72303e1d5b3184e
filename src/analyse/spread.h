/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How widely a job's nodes are scattered over the switches. */
#ifndef LML_ANALYSE_SPREAD_H
#define LML_ANALYSE_SPREAD_H

#include "analyse/display.h"
#include "analyse/selection.h"

struct spread {
    int job; /* -1 for a set of hosts, or of several jobs */
    int nodes;
    int leaves;         /* that its nodes are on */
    int fewest;         /* leaves of its fabric that have as many nodes of its partition */
    const char *common; /* the lowest switches above all its nodes; NULL if there are none */
    int common_level;
};

/* A zeroed one is empty. */
struct spreads {
    struct VEC_OF(struct spread) list;
    struct strtab names;
};

/* Add the spread of the selection. */
void spreads_add(struct spreads *spreads, const struct snapshot *snap,
                 const struct display *display, const struct selection *selection);

/* Add every running job with a node in the selection, and put the most scattered first. */
void spreads_add_running(struct spreads *spreads, const struct snapshot *snap,
                         const struct display *display, const struct selection *selection);

void spreads_release(struct spreads *spreads);

#endif
