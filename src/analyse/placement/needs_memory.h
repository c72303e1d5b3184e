/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The memory that a job needs, by its request and by the defaults and limits of its partition. */
#ifndef LML_ANALYSE_PLACEMENT_NEEDS_MEMORY_H
#define LML_ANALYSE_PLACEMENT_NEEDS_MEMORY_H

#include "analyse/placement/needs.h"

/* The rest of needs must be filled. Above MaxMemPerCPU, Slurm raises the CPUs, and so does this. */
void needs_resolve_memory(struct needs *needs, const struct snapshot *snap,
                          const struct job_terms *terms, struct outlook *outlook);

#endif
