/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The listings that tell the cluster's policy: its configuration, partitions, reservations and
 * licences. */
#include "read/scontrol/listings.h"

#include <stdlib.h>

#include "model/resource.h"
#include "read/scontrol/keyvalue.h"
#include "read/slurm/settings.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

static int64_t positive(struct keyvalues record, const char *key)
{
    int64_t number = keyvalues_number(record, key);

    return number > 0 ? number : NONE;
}

/* The defaults and limits for jobs, which the configuration and partitions list under the same
 * keys. */
static void read_terms(struct keyvalues record, struct job_terms *terms)
{
    terms->select_parameters =
        settings_select_parameters(keyvalues_text(record, "SelectTypeParameters"));
    terms->default_mib_per_cpu = positive(record, "DefMemPerCPU");
    terms->default_mib_per_node = positive(record, "DefMemPerNode");
    terms->max_mib_per_cpu = positive(record, "MaxMemPerCPU");
    terms->max_mib_per_node = positive(record, "MaxMemPerNode");
    settings_job_defaults(keyvalues_text(record, "JobDefaults"), terms);
}

/* --- scontrol show config */

static int64_t read_priority_flags(struct keyvalues config)
{
    const char *list = keyvalues_text(config, "PriorityFlags");
    int64_t flags = text_bits(list, priority_flag_names);

    if (text_in_list(list, ',', "NO_NORMAL_ALL"))
        flags |= PRIORITY_RAW_ASSOCIATION | PRIORITY_RAW_PARTITION | PRIORITY_RAW_QOS |
                 PRIORITY_RAW_TRES;
    if (text_after_nocase(text_or(keyvalues_text(config, "PriorityFavorSmall"), ""), "yes"))
        flags |= PRIORITY_FAVORS_SMALL;
    return flags;
}

static void read_scheduling(struct keyvalues config, struct scheduling *scheduling)
{
    const char *partition_limits = keyvalues_text(config, "EnforcePartLimits");

    scheduling->enforced =
        text_bits(keyvalues_text(config, "AccountingStorageEnforce"), enforced_names);
    if (scheduling->enforced & ENFORCE_SAFE)
        scheduling->enforced |= ENFORCE_LIMITS;
    if (scheduling->enforced)
        scheduling->enforced |= ENFORCE_ASSOCIATIONS;
    if (!text_equal(partition_limits, "NO"))
        scheduling->partition_limits = partition_limits;
    scheduling->priority_flags = read_priority_flags(config);
    scheduling->weights = (struct priority_weights){
        .age = keyvalues_number(config, "PriorityWeightAge"),
        .association = keyvalues_number(config, "PriorityWeightAssoc"),
        .fairshare = keyvalues_number(config, "PriorityWeightFairShare"),
        .job_size = keyvalues_number(config, "PriorityWeightJobSize"),
        .partition = keyvalues_number(config, "PriorityWeightPartition"),
        .qos = keyvalues_number(config, "PriorityWeightQOS"),
        .tres = keyvalues_text(config, "PriorityWeightTRES"),
    };
}

static const char *config_value(const void *config, const char *key)
{
    return keyvalues_text(*(const struct keyvalues *)config, key);
}

static void read_settings(struct keyvalues config, struct cluster *cluster)
{
    cluster->name = keyvalues_text(config, "ClusterName");
    cluster->slurm_version = keyvalues_text(config, "SLURM_VERSION");
    cluster->tree_width = keyvalues_number(config, "TreeWidth");
    cluster->next_job_id = keyvalues_number(config, "NEXT_JOB_ID");
    cluster->preempt_mode = keyvalues_text(config, "PreemptMode");
    cluster->private_data = text_bits(keyvalues_text(config, "PrivateData"), private_data_names);
    read_scheduling(config, &cluster->scheduling);
    read_terms(config, &cluster->terms);
    settings_apply(cluster, config_value, &config);
    if (!keyvalues_have(config, "PreemptType")) /* an excerpt says nothing of preemption */
        cluster->preempt_type = NULL;
}

int scontrol_read_config(struct builder *builder, const char *text, struct error *err)
{
    struct strbuf without_blanks = { 0 };
    struct keyvalue_buffer buffer = { 0 };
    struct keyvalues config;
    struct cluster cluster;
    int rc;

    /* The settings of plugins follow under titles such as "Cgroup Support Configuration:". */
    for (; *text && !text_after(text, " Configuration:"); text++) {
        if (*text != ' ')
            strbuf_putc(&without_blanks, *text);
    }
    record_init(KIND_CLUSTER, &cluster);
    config = keyvalues_split(&buffer, strbuf_str(&without_blanks));
    read_settings(config, &cluster);
    scontrol_note_settings(builder_pool(builder), &cluster.unmodelled, KIND_CLUSTER, config);
    rc = builder_add(builder, KIND_CLUSTER, &cluster, err);
    keyvalue_buffer_release(&buffer);
    strbuf_release(&without_blanks);
    return rc;
}

/* --- scontrol show partition */

static int64_t read_partition_flags(struct keyvalues record)
{
    static const struct {
        const char *key, *value;
        enum partition_flag flag;
    } settings[] = {
        { "Default", "YES", PARTITION_IS_DEFAULT },
        { "RootOnly", "YES", PARTITION_ROOT_ONLY },
        { "ReqResv", "YES", PARTITION_NEEDS_RESERVATION },
        { "LLN", "YES", PARTITION_LEAST_LOADED },
        { "DisableRootJobs", "YES", PARTITION_NOT_FOR_ROOT },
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

static void read_partition_limits(struct keyvalues record, struct partition *partition)
{
    partition->default_time_s = duration_parse(keyvalues_text(record, "DefaultTime"));
    partition->max_time_s = duration_parse(keyvalues_text(record, "MaxTime"));
    partition->min_nodes = keyvalues_number(record, "MinNodes");
    partition->max_nodes = keyvalues_number(record, "MaxNodes");
    partition->max_cpus_per_node = keyvalues_number(record, "MaxCPUsPerNode");
    partition->max_cpus_per_socket = keyvalues_number(record, "MaxCPUsPerSocket");
}

static void read_partition_access(struct keyvalues record, struct partition *partition,
                                  struct pool *pool)
{
    partition->allow_groups =
        keyvalues_name(record, "AllowGroups", "AllowAccounts DenyAccounts", pool);
    partition->allow_accounts = keyvalues_name(record, "AllowAccounts", "AllowQos DenyQos", pool);
    partition->deny_accounts = keyvalues_name(record, "DenyAccounts", "AllowQos DenyQos", pool);
    partition->allow_qos = keyvalues_name(record, "AllowQos", "AllocNodes", pool);
    partition->deny_qos = keyvalues_name(record, "DenyQos", "AllocNodes", pool);
}

int scontrol_read_partition(struct builder *builder, struct keyvalues record, struct error *err)
{
    struct pool *pool = builder_pool(builder);
    bool is_from_scontrol = keyvalues_find_any(record, "AllowGroups AllocNodes") < record.n;
    struct partition partition;

    record_init(KIND_PARTITION, &partition);
    partition.name = keyvalues_name(record, "PartitionName", "AllowGroups", pool);
    partition.state = keyvalues_text(record, "State");
    partition.qos = keyvalues_name(record, "QoS", "DefaultTime", pool);
    partition.nodelist = keyvalues_text(record, "Nodes");
    partition.preempt_mode = keyvalues_text(record, "PreemptMode");
    partition.topology = keyvalues_text(record, "Topology");
    partition.grace_s = keyvalues_number(record, "GraceTime");
    partition.tier = keyvalues_number(record, "PriorityTier");
    if (partition.tier < 0) /* before 16.05, Priority was the tier and the job factor alike */
        partition.tier = keyvalues_number(record, "Priority");
    partition.job_factor = keyvalues_number(record, "PriorityJobFactor");
    partition.billing_weights = keyvalues_text(record, "TRESBillingWeights");
    partition.flags = read_partition_flags(record);
    partition.oversubscribe = keyvalues_text_or(record, "OverSubscribe", "Shared");
    if (text_equal(keyvalues_text(record, "Exclusive"), "NODE"))
        partition.oversubscribe = "EXCLUSIVE";
    read_partition_limits(record, &partition);
    read_partition_access(record, &partition, pool);
    read_terms(record, &partition.terms);
    scontrol_note_settings(pool, &partition.unmodelled, KIND_PARTITION, record);
    if (!partition.state && is_from_scontrol) {
        error_format(err, "partition \"%.80s\" has no State; its record is truncated",
                     text_or(partition.name, ""));
        return builder_add_unreadable(builder, KIND_PARTITION, partition.name, err);
    }
    return builder_add(builder, KIND_PARTITION, &partition, err);
}

/* --- scontrol show reservation */

/* A node of which only some cores are reserved has a line "NodeName=n1 CoreIDs=0-3". */
static void list_partial_nodes(struct keyvalues record, struct strbuf *list)
{
    struct names names = { 0 };

    for (int i = 0; i < record.n; i++) {
        if (text_equal(record.v[i].key, "NodeName"))
            vec_push(&names, record.v[i].value);
    }
    hostlist_format(list, &names);
    free(names.v);
}

/* scontrol prints StartTime behind the name, which can hold anything. Returns the words behind the
 * name. */
static struct keyvalues read_reservation_name(struct pool *pool, struct keyvalues record,
                                              struct reservation *reservation)
{
    const char *name = record.v[0].value_start;
    int start = keyvalues_find(record, "Duration") - 2;

    reservation->name = keyvalues_text(record, "ReservationName");
    if (start < 1 || !text_equal(record.v[start].key, "StartTime"))
        return record;
    if (!keyvalues_have(keyvalues_from(record, start), "NodeCnt")) /* a record made by hand */
        return record;
    reservation->name = pool_text_n(pool, name, (size_t)(record.v[start].key_start - name));
    return keyvalues_from(record, start);
}

/* The missing key that shows a record from scontrol to be cut short; NULL if none is missing. */
static const char *missing_key(struct keyvalues record)
{
    if (!keyvalues_have(record, "Duration"))
        return NULL;
    if (!keyvalues_have(record, "Nodes"))
        return "Nodes";
    if (keyvalues_have(record, "NodeCnt") && !keyvalues_have(record, "Accounts"))
        return "Accounts";
    return NULL;
}

int scontrol_read_reservation(struct builder *builder, struct keyvalues record, struct error *err)
{
    struct pool *pool = builder_pool(builder);
    struct strbuf partial_nodes = { 0 };
    struct reservation reservation;
    int rc;

    record_init(KIND_RESERVATION, &reservation);
    record = read_reservation_name(pool, record, &reservation);
    record = keyvalues_before(record, keyvalues_find_any(record, "Comment"));
    if (missing_key(record)) {
        error_format(err, "reservation \"%.80s\" has no %s; its record is truncated",
                     text_or(reservation.name, ""), missing_key(record));
        return builder_add_unreadable(builder, KIND_RESERVATION, reservation.name, err);
    }
    list_partial_nodes(record, &partial_nodes);
    reservation.state = keyvalues_text(record, "State");
    reservation.start_time = scontrol_read_time(builder, record, "StartTime");
    reservation.end_time = scontrol_read_time(builder, record, "EndTime");
    reservation.nodelist = keyvalues_text(record, "Nodes");
    reservation.partial_nodes = partial_nodes.data;
    reservation.flags = keyvalues_text(record, "Flags");
    reservation.partition = keyvalues_name(record, "PartitionName", "Flags", pool);
    reservation.licenses = keyvalues_text(record, "Licenses");
    reservation.users = keyvalues_name(record, "Users", "Groups", pool);
    reservation.groups = keyvalues_name(record, "Groups", "Accounts", pool);
    reservation.accounts = keyvalues_name(record, "Accounts", "Licenses", pool);
    scontrol_note_settings(pool, &reservation.unmodelled, KIND_RESERVATION, record);
    rc = builder_add(builder, KIND_RESERVATION, &reservation, err);
    strbuf_release(&partial_nodes);
    return rc;
}

/* --- scontrol show licenses */

int scontrol_read_license(struct builder *builder, struct keyvalues record, struct error *err)
{
    struct license license;

    record_init(KIND_LICENSE, &license);
    license.name = keyvalues_text(record, "LicenseName");
    if (keyvalues_have(record, "Mode")) /* a layer of a hierarchical resource */
        return builder_add(builder, KIND_LICENSE, &license, err);
    license.total = keyvalues_number(record, "Total");
    license.used = keyvalues_number(record, "Used");
    license.reserved = keyvalues_number(record, "Reserved");
    scontrol_note_settings(builder_pool(builder), &license.unmodelled, KIND_LICENSE, record);
    if (license.total < 0) {
        error_format(err, "license \"%.80s\" has no Total; its record is truncated",
                     text_or(license.name, ""));
        return builder_add_unreadable(builder, KIND_LICENSE, license.name, err);
    }
    return builder_add(builder, KIND_LICENSE, &license, err);
}
