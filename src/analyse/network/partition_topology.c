/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/partition_topology.h"

#include "util/text.h"

bool partition_topology_note(const struct snapshot *snap, const char *name, struct notes *notes)
{
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, name);
    const char *shown = snap->cluster.topology;

    if (!partition || !partition->topology || text_equal(partition->topology, shown))
        return false;
    notes_add(
        notes,
        "partition %s uses topology \"%s\", which %s the one shown; choose it with --topology-name",
        name, partition->topology, shown ? "is not" : "may not be");
    return true;
}
