/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A node's resources, from what any of Slurm's sources reports of them. */
#ifndef LML_READ_SLURM_NODE_REPORT_H
#define LML_READ_SLURM_NODE_REPORT_H

#include "model/node.h"

/* Named as scontrol names them. What the source lacks is NULL, or NONE. */
struct node_report {
    int64_t cpu_tot, cpu_efctv, cpu_alloc, core_spec_count;
    int64_t real_memory, alloc_mem, mem_spec_limit;
    const char *gres, *gres_used;
    const char *cfg_tres, *alloc_tres; /* alloc_tres is "" if nothing is allocated */
};

/* Fill in the node's resources and their use. Its threads must be set. */
void node_report_apply(const struct node_report *report, struct node *node, struct pool *pool);

#endif
