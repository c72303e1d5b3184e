/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A node's own Topology=, which overrides its place in topology.conf or topology.yaml. */
#ifndef LML_READ_SLURM_TOPOLOGY_NODES_H
#define LML_READ_SLURM_TOPOLOGY_NODES_H

#include "model/build/builder.h"

/* Move each node that has one to the leaf or block that it names for the builder's topology, as
 * slurmctld does. A place that cannot be found is a warning. Fails as builder_add() does. */
int topology_nodes_place(struct builder *builder, struct error *err);

#endif
