/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/partition.h"

#include "read/scontrol/terms.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

static int64_t read_flags(struct keyvalues record)
{
    static const struct {
        const char *key, *value;
        enum partition_flag flag;
    } settings[] = {
        { "Default", "YES", PARTITION_IS_DEFAULT },
        { "RootOnly", "YES", PARTITION_ROOT_ONLY },
        { "ReqResv", "YES", PARTITION_NEEDS_RESERVATION },
        { "ExclusiveUser", "YES", PARTITION_EXCLUSIVE_USER },
        { "ExclusiveTopo", "YES", PARTITION_EXCLUSIVE_TOPO },
        { "Exclusive", "USER", PARTITION_EXCLUSIVE_USER }, /* from 26.05 */
        { "Exclusive", "TOPO", PARTITION_EXCLUSIVE_TOPO },
    };
    int64_t flags = 0;

    for (int i = 0; i < ARRAY_LEN(settings); i++) {
        if (text_equal(keyvalues_text(record, settings[i].key), settings[i].value))
            flags |= settings[i].flag;
    }
    return flags;
}

static void read_limits(struct keyvalues record, struct partition *partition)
{
    partition->default_time_s = duration_parse(keyvalues_text(record, "DefaultTime"));
    partition->max_time_s = duration_parse(keyvalues_text(record, "MaxTime"));
    partition->min_nodes = keyvalues_number(record, "MinNodes");
    partition->max_nodes = keyvalues_number(record, "MaxNodes");
    partition->max_cpus_per_node = keyvalues_number(record, "MaxCPUsPerNode");
    partition->qos = keyvalues_text(record, "QoS");
    partition->allow_groups = keyvalues_text(record, "AllowGroups");
    partition->allow_accounts = keyvalues_text(record, "AllowAccounts");
    partition->deny_accounts = keyvalues_text(record, "DenyAccounts");
    partition->allow_qos = keyvalues_text(record, "AllowQos");
    partition->deny_qos = keyvalues_text(record, "DenyQos");
}

int scontrol_read_partition(struct builder *builder, struct keyvalues record, struct error *err)
{
    bool is_from_scontrol = keyvalues_find_any(record, "AllowGroups AllocNodes") < record.n;
    struct partition partition;

    record_init(KIND_PARTITION, &partition);
    partition.name = keyvalues_name(record, "PartitionName", "AllowGroups", builder_pool(builder));
    partition.state = keyvalues_text(record, "State");
    partition.nodelist = keyvalues_text(record, "Nodes");
    partition.preempt_mode = keyvalues_text(record, "PreemptMode");
    partition.topology = keyvalues_text(record, "Topology");
    partition.grace_s = keyvalues_number(record, "GraceTime");
    partition.tier = keyvalues_number(record, "PriorityTier");
    if (partition.tier < 0) /* before 16.05, Priority was the tier and the job factor alike */
        partition.tier = keyvalues_number(record, "Priority");
    partition.flags = read_flags(record);
    partition.oversubscribe = keyvalues_text_or(record, "OverSubscribe", "Shared");
    if (text_equal(keyvalues_text(record, "Exclusive"), "NODE"))
        partition.oversubscribe = "EXCLUSIVE";
    read_limits(record, &partition);
    scontrol_read_terms(record, &partition.terms);
    if (!partition.state && is_from_scontrol) {
        error_format(err, "partition \"%.80s\" has no State; its record is truncated",
                     text_or(partition.name, ""));
        return builder_add_unreadable(builder, KIND_PARTITION, partition.name, err);
    }
    return builder_add(builder, KIND_PARTITION, &partition, err);
}
