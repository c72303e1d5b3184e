/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/partition.h"

#include "util/text.h"

int scontrol_read_partition(struct builder *builder, struct keyvalues record, struct error *err)
{
    bool is_from_scontrol = keyvalues_find_any(record, "AllowGroups AllocNodes") < record.n;
    struct partition partition;

    record_init(KIND_PARTITION, &partition);
    partition.name = keyvalues_text(record, "PartitionName");
    partition.state = keyvalues_text(record, "State");
    partition.nodelist = keyvalues_text(record, "Nodes");
    partition.preempt_mode = keyvalues_text(record, "PreemptMode");
    partition.topology = keyvalues_text(record, "Topology");
    partition.grace_s = keyvalues_number(record, "GraceTime");
    partition.tier = keyvalues_number(record, "PriorityTier");
    if (partition.tier < 0) /* one number served for both until 16.05 */
        partition.tier = keyvalues_number(record, "Priority");
    if (!partition.state && is_from_scontrol)
        return error_set(err, "partition \"%.80s\" has no State; its record is truncated",
                         text_or(partition.name, ""));
    return builder_add(builder, KIND_PARTITION, &partition, err);
}
