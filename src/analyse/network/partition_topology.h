/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A snapshot has one topology. From Slurm 25.05, a partition may use another of topology.yaml. */
#ifndef LML_ANALYSE_NETWORK_PARTITION_TOPOLOGY_H
#define LML_ANALYSE_NETWORK_PARTITION_TOPOLOGY_H

#include "model/snapshot.h"

/* Add a note if the partition uses another topology than the snapshot's, or may do so, since Slurm
 * does not tell the name of its default one. Returns whether it did. The name may be NULL. */
bool partition_topology_note(const struct snapshot *snap, const char *name, struct notes *notes);

#endif
