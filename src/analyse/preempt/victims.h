/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The jobs that a request may preempt, and what that costs. A victim is known by the index of its
 * job; a heterogeneous job is one victim, and its first component stands for it. */
#ifndef LML_ANALYSE_PREEMPT_VICTIMS_H
#define LML_ANALYSE_PREEMPT_VICTIMS_H

#include "analyse/placement/placer.h"
#include "analyse/preempt/victim_problem.h"

struct victims {
    const struct snapshot *snap;
    enum fate *fates;    /* for each job, if it is preempted; FATE_STAYS if it cannot be */
    int *victim_of;      /* for each job, the victim that it is part of, or -1 */
    int *next_component; /* for each job, the next one of the same victim, or -1 */
    double *lost_cpu_s;  /* for each victim, the work that it has done so far */
};

/* Those that every component of the placer's job may preempt. */
struct victims victims_find(const struct placer *placer);
void victims_release(struct victims *victims);

/* Append those that are on a node, once each. */
void victims_add_on_node(const struct victims *victims, int node, struct ints *found);

/* Tell the placer that a victim is preempted, or that it stays. nodes are as for
 * placer_set_fate_on(). */
void victims_set(const struct victims *victims, struct placer *placer, int victim, bool is_taken,
                 const struct ints *nodes);

struct victim_price victims_price(const struct victims *victims, const struct ints *list);

#endif
