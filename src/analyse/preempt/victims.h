/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The jobs that a request may preempt, and what each costs. A victim is known by the index of its
 * job. A heterogeneous job is one victim, known by its first component. */
#ifndef LML_ANALYSE_PREEMPT_VICTIMS_H
#define LML_ANALYSE_PREEMPT_VICTIMS_H

#include "analyse/placement/placer.h"
#include "analyse/preempt/victim_search.h"

struct victims {
    const struct snapshot *snap;
    const struct placer *placer;
    enum freed *freed;   /* by each job if preempted; FREED_NOTHING if it cannot be */
    int *victim_of;      /* for each job, the victim that the job is part of, or -1 */
    int *next_component; /* for each job, the next component of the same victim, or -1 */
    double *lost_cpu_s;  /* for each victim, the work done so far */
};

/* Find the victims that every component of the placer's job may preempt. */
struct victims victims_find(const struct placer *placer);
void victims_release(struct victims *victims);

/* Append the victims that are in the way on a node, once each: those on the node, and those that
 * keep the job from the node's block. */
void victims_add_on_node(const struct victims *victims, int node, struct ints *found);

/* Tell the placer that a victim is preempted, or stays. nodes are as for placer_free_early(). */
void victims_set(const struct victims *victims, struct placer *placer, int victim, bool is_taken,
                 const struct ints *nodes);

struct victim_price victims_price(const struct victims *victims, const struct ints *list);

#endif
