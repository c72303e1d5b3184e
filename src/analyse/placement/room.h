/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is left on a node for one job, once some of the jobs there have gone. */
#ifndef LML_ANALYSE_PLACEMENT_ROOM_H
#define LML_ANALYSE_PLACEMENT_ROOM_H

#include "analyse/placement/effort.h"
#include "analyse/placement/needs.h"
#include "model/held.h"

/* What becomes of a job that is on the nodes now. With each later one it gives up more. */
enum fate {
    FATE_STAYS,
    FATE_SUSPENDED, /* it gives up its CPUs, and keeps the rest */
    FATE_GONE
};

struct room {
    int64_t cpus;
    int64_t partition_cpus; /* those in use that count against MaxCPUsPerNode */
    int64_t mib;
    int64_t gres[MAX_GRES_NEEDS]; /* as the needs list them */

    bool has_running_job, has_memory_in_use, has_gres_in_use;
    bool is_barred;    /* by --exclusive=user or =mcs, of this job or of one there */
    bool has_lost_job; /* a job there is suspended or gone, by its fate */
};

/* What is needed to find rooms. */
struct room_finder {
    const struct snapshot *snap;
    const enum fate *fates; /* for each job; NULL for an idle cluster, even of hidden jobs */
    struct outlook *outlook;
    struct effort *effort;
    struct held_counter counter; /* private; starts zeroed */
};

struct room room_find(struct room_finder *finder, const struct needs *needs,
                      const struct node *node);
void room_finder_release(struct room_finder *finder);

/* How much of what matches the node has for jobs: all but what is set aside for the system. */
int64_t room_when_empty(const struct node *node, const struct resource *pattern);

/* How many of the node's GRES match, whether in use or not. */
int64_t room_gres_total(struct room_finder *finder, const struct node *node,
                        const struct resource *pattern);

#endif
