/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The least that brings a topology file into line with the cables. What the source does not know
 * stays, and so does a switch that joins fabrics, as it may be one that no scan sees. */
#ifndef LML_ANALYSE_TOPOLOGY_TOPOLOGY_PLAN_H
#define LML_ANALYSE_TOPOLOGY_TOPOLOGY_PLAN_H

#include "analyse/topology/topology_changes.h"
#include "model/filter.h"

/* A switch of the file, or a new one. Its list is of hosts if it is a leaf, else of switches. */
struct planned_switch {
    const char *name;
    const struct netswitch *listed; /* NULL if it is new */
    const struct netswitch *real;   /* what a new one stands for */
    bool is_leaf;
    struct names added;    /* to its list */
    struct strtab removed; /* from its list */
    bool is_removed;       /* as its list has become empty */
};

/* A zeroed one is empty. It borrows both snapshots. */
struct topology_plan {
    struct VEC_OF(struct planned_switch) switches; /* those of the file by index, then the new */
    struct strtab names;                           /* private */
};

/* Fill the zeroed plan, and add what it does to changes. Only the hosts that each selection has of
 * its snapshot count. No switch of file may have both hosts and children. */
void topology_plan_fill(struct topology_plan *plan, struct topology_changes *changes,
                        const struct snapshot *file, const struct selection *in_file,
                        const struct snapshot *source, const struct selection *in_source);
void topology_plan_release(struct topology_plan *plan);

bool planned_switch_changes(const struct planned_switch *sw);

#endif
