/* SPDX-License-Identifier: GPL-2.0-or-later */
/* SLURM_CLUSTERS, which sends Slurm's commands to other clusters by way of slurmdbd. We only ever
 * ask the controller of slurm.conf. */
#ifndef LML_READ_LIBSLURM_OTHER_CLUSTERS_H
#define LML_READ_LIBSLURM_OTHER_CLUSTERS_H

#include "model/build/builder.h"

/* Once the builder has the local cluster. Returns -1 and fills err if the user means another
 * instead, and warns if they mean others too. */
int other_clusters_check(struct builder *builder, struct error *err);

#endif
