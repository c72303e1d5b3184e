/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cluster, nodes, partitions, reservations and licences. */
#include "read/libslurm/convert.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "model/setting_table.h"
#include "read/libslurm/id_names.h"
#include "read/slurm/report.h"
#include "read/slurm/settings.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    KNOWN_PARTITION_FLAGS = 20 /* so many bits have a meaning in 26.05 */
};

int64_t convert_bits(uint64_t bits, const struct bit_pair *pairs, int count)
{
    int64_t ours = 0;

    for (int i = 0; i < count; i++) {
        if (bits & pairs[i].slurms)
            ours |= pairs[i].ours;
    }
    return ours;
}

const char *convert_name_bits(struct pool *pool, uint64_t bits, const char *const *names, int count)
{
    struct strbuf list = { 0 };

    for (int bit = 0; bits; bit++, bits >>= 1) {
        if (!(bits & 1))
            continue;
        strbuf_separate(&list, ",");
        if (bit < count && names[bit])
            strbuf_puts(&list, names[bit]);
        else
            strbuf_printf(&list, "bit%d", bit);
    }
    return pool_take_text(pool, &list);
}

/* libslurm does not export its own function for this. */
static const char *name_select_parameters(struct pool *pool, uint16_t bits)
{
    static const char *const names[] = {
        "CR_CPU",
        "CR_SOCKET",
        "CR_CORE",
        "CR_BOARD",
        "CR_MEMORY",
        "OTHER_CONS_RES",
        "ENFORCE_BINDING_GRES",
        "ONE_TASK_PER_SHARING_GRES",
        "CR_ONE_TASK_PER_CORE",
        "CR_PACK_NODES",
        "LL_SHARED_GRES",
        "CR_NO_DIST_TOPO_BLOCK",
        "CR_CORE_DEFAULT_DIST_BLOCK",
        NULL,
        "CR_LLN",
        "MULTIPLE_SHARING_GRES_PJ",
    };

    return convert_name_bits(pool, bits, names, ARRAY_LEN(names));
}

/* In a default or a limit of memory, 0 means that no value is set. */
static void convert_memory_term(uint64_t value, int64_t *per_cpu, int64_t *per_node)
{
    if (value & ~MEM_PER_CPU)
        compat_split_memory(value, per_cpu, per_node);
}

static void convert_job_defaults(void *list, struct job_terms *terms)
{
    void *walk = list ? slurm_list_iterator_create(list) : NULL;
    const job_defaults_t *each;

    while (walk && (each = slurm_list_next(walk))) {
        if (each->type == JOB_DEF_CPU_PER_GPU)
            terms->default_cpus_per_gpu = compat_known64(each->value);
        else if (each->type == JOB_DEF_MEM_PER_GPU)
            terms->default_mib_per_gpu = compat_known64(each->value);
    }
}

static int64_t private_kinds(unsigned private_data)
{
    static const struct bit_pair pairs[] = {
        { PRIVATE_DATA_JOBS, PRIVATE_JOBS },
        { PRIVATE_DATA_NODES, PRIVATE_NODES },
        { PRIVATE_DATA_PARTITIONS, PRIVATE_PARTITIONS },
        { PRIVATE_DATA_RESERVATIONS, PRIVATE_RESERVATIONS },
        { PRIVATE_DATA_USAGE, PRIVATE_USAGE },
    };

    return convert_bits(private_data, pairs, ARRAY_LEN(pairs));
}

static int64_t priority_flags(const slurm_conf_t *conf)
{
    static const struct bit_pair pairs[] = {
        { PRIORITY_FLAGS_SIZE_RELATIVE, PRIORITY_SIZE_RELATIVE_TO_TIME },
        { PRIORITY_FLAGS_MAX_TRES, PRIORITY_BILLS_MAX_TRES },
        { COMPAT_PRIORITY_FLAGS_MAX_TRES_GRES, PRIORITY_BILLS_MAX_TRES_GRES },
        { PRIORITY_FLAGS_NO_NORMAL_ASSOC, PRIORITY_RAW_ASSOCIATION },
        { PRIORITY_FLAGS_NO_NORMAL_PART, PRIORITY_RAW_PARTITION },
        { PRIORITY_FLAGS_NO_NORMAL_QOS, PRIORITY_RAW_QOS },
        { PRIORITY_FLAGS_NO_NORMAL_TRES, PRIORITY_RAW_TRES },
    };
    int64_t flags = convert_bits(conf->priority_flags, pairs, ARRAY_LEN(pairs));

    if (!(conf->priority_flags & PRIORITY_FLAGS_FAIR_TREE))
        flags |= PRIORITY_NO_FAIR_TREE;
    if (conf->priority_favor_small)
        flags |= PRIORITY_FAVORS_SMALL;
    return flags;
}

static void convert_scheduling(const slurm_conf_t *conf, struct scheduling *scheduling)
{
    scheduling->enforced = conf->accounting_storage_enforce & ENFORCE_ALL;
    if (conf->enforce_part_limits != PARTITION_ENFORCE_NONE)
        scheduling->partition_limits =
            conf->enforce_part_limits == PARTITION_ENFORCE_ALL ? "ALL" : "ANY";
    if (text_equal(conf->priority_type, "priority/basic"))
        return;
    scheduling->priority_flags = priority_flags(conf);
    scheduling->weights = (struct priority_weights){
        .age = conf->priority_weight_age,
        .association = conf->priority_weight_assoc,
        .fairshare = conf->priority_weight_fs,
        .job_size = conf->priority_weight_js,
        .partition = conf->priority_weight_part,
        .qos = conf->priority_weight_qos,
        .tres = conf->priority_weight_tres,
    };
}

/* A key of slurm.conf whose value is words. A list of these ends with a NULL key. */
struct setting {
    const char *key, *value;
};

static const char *setting_value(const void *settings, const char *key)
{
    const struct setting *setting = settings;

    while (setting->key && !text_equal(setting->key, key))
        setting++;
    return setting->value && *setting->value ? setting->value : NULL;
}

/* The keys are in scontrol's order, so that both sources give the same list of what is not
 * modelled. */
static void convert_words(struct pool *pool, const slurm_conf_t *conf, struct cluster *cluster)
{
    const struct setting settings[] = {
        { "AccountingStorageEnforce",
          conf->accounting_storage_enforce & ENFORCE_WCKEYS ? "wckeys" : NULL },
        { "CliFilterPlugins", conf->cli_filter_plugins },
        { "JobSubmitPlugins", conf->job_submit_plugins },
        { "LicenseParameters", compat_license_params(conf) },
        { "MCSPlugin", conf->mcs_plugin },
        { "MCSParameters", conf->mcs_plugin_params },
        { "PowerParameters", compat_power_parameters(conf) },
        { "PreemptParameters", compat_preempt_params(conf) },
        { "PreemptType", conf->preempt_type },
        { "PrioritySiteFactorPlugin", conf->site_factor_plugin },
        { "PriorityType", conf->priority_type },
        { "PrivateData", conf->private_data & COMPAT_PRIVATE_CLOUD_NODES ? "cloud" : NULL },
        { "ResumeProgram", conf->resume_program },
        { "RoutePlugin", compat_route_plugin(conf) },
        { "SchedulerParameters", conf->sched_params },
        { "SchedulerType", conf->schedtype },
        { "SelectType", conf->select_type },
        { "SelectTypeParameters", name_select_parameters(pool, conf->select_type_param) },
        { "SlurmctldParameters", conf->slurmctld_params },
        { "TopologyParam", conf->topology_param },
        { "TopologyPlugin", conf->topology_plugin },
        { 0 },
    };

    settings_apply(cluster, setting_value, settings);
    cluster->terms.select_parameters =
        settings_select_parameters(setting_value(settings, "SelectTypeParameters"));
    for (const struct setting *setting = settings; setting->key; setting++)
        setting_note(pool, &cluster->unmodelled, KIND_CLUSTER, setting->key, setting->value);
}

void convert_cluster(struct pipe_writer *pipe, const slurm_conf_t *conf, bool with_all_jobs)
{
    struct cluster cluster;
    struct job_terms *terms = &cluster.terms;

    record_init(KIND_CLUSTER, &cluster);
    cluster.name = conf->cluster_name;
    cluster.time = moment_here(time(NULL));
    cluster.slurm_version = conf->version;
    cluster.tree_width = conf->tree_width;
    cluster.next_job_id = conf->next_job_id;
    cluster.preempt_mode = slurm_preempt_mode_string(conf->preempt_mode);
    cluster.private_data = private_kinds(conf->private_data);
    cluster.is_read_by_admin = getuid() == 0 || getuid() == conf->slurm_user_id;
    cluster.all_jobs_are_shown =
        with_all_jobs && (cluster.is_read_by_admin || !(cluster.private_data & PRIVATE_JOBS));
    convert_memory_term(conf->def_mem_per_cpu, &terms->default_mib_per_cpu,
                        &terms->default_mib_per_node);
    convert_memory_term(conf->max_mem_per_cpu, &terms->max_mib_per_cpu, &terms->max_mib_per_node);
    convert_job_defaults(conf->job_defaults_list, terms);
    convert_scheduling(conf, &cluster.scheduling);
    convert_words(&pipe->pool, conf, &cluster);
    pipe_put(pipe, KIND_CLUSTER, &cluster);
}

void convert_end_listing(struct pipe_writer *pipe, enum kind kind)
{
    struct cluster cluster;

    record_init(KIND_CLUSTER, &cluster);
    cluster.listings = record_types[kind].listing;
    pipe_put(pipe, KIND_CLUSTER, &cluster);
}

static struct node named_node(const node_info_t *info)
{
    struct node node;

    record_init(KIND_NODE, &node);
    node.name = info->name;
    node.hostname = info->node_hostname;
    node.topology = compat_node_topology(info);
    node.state.text = node_state_name(info->node_state);
    node.partitions = info->partitions;
    return node;
}

void convert_node_name(struct pipe_writer *pipe, const node_info_t *info)
{
    struct node node = named_node(info);

    pipe_put(pipe, KIND_NODE, &node);
}

void convert_node(struct pipe_writer *pipe, node_info_t *info)
{
    struct node_report report = {
        .cpu_tot = info->cpus,
        .cpu_efctv = info->cpus_efctv,
        .cpu_alloc = compat_used_cpus(info),
        .core_spec_count = info->core_spec_cnt,
        .real_memory = compat_known64(info->real_memory),
        .alloc_mem = compat_used_memory(info),
        .mem_spec_limit = compat_known64(info->mem_spec_limit),
        .gres = info->gres,
        .gres_used = info->gres_used,
    };
    struct node node = named_node(info);

    node.reason = info->reason;
    if (info->reason && info->reason_time) {
        node.reason_user = user_name(info->reason_uid);
        node.reason_time = moment_here(info->reason_time);
    }
    if (info->owner != NO_VAL)
        node.owner = user_name(info->owner);
    node.mcs_label = info->mcs_label;
    node.restricted_cores = compat_restricted_cores(info);
    node.restricted_per_gpu = compat_restricted_per_gpu(info);
    node.tmp_disk_mib = compat_known32(info->tmp_disk);
    node.sockets = info->sockets;
    node.cores = (int64_t)info->sockets * info->cores;
    node.threads = info->threads;
    node.free_mem_mib = compat_known64(info->free_mem);
    node.load_percent = compat_known32(info->cpu_load);
    node.features = info->features;
    node.active_features =
        info->features_act && *info->features_act ? info->features_act : NODE_NO_FEATURES;
    setting_note(&pipe->pool, &node.unmodelled, KIND_NODE, "GresDrain", info->gres_drain);
    node_report_apply(&report, &node, &pipe->pool);
    pipe_put(pipe, KIND_NODE, &node);
}

static const char *partition_state(uint16_t state_up)
{
    switch (state_up) {
    case PARTITION_UP:
        return "UP";
    case PARTITION_DOWN:
        return "DOWN";
    case PARTITION_DRAIN:
        return "DRAIN";
    default:
        return "INACTIVE";
    }
}

static void convert_partition_limits(const partition_info_t *info, struct partition *partition)
{
    static const struct bit_pair flags[] = {
        { PART_FLAG_DEFAULT, PARTITION_IS_DEFAULT },
        { PART_FLAG_ROOT_ONLY, PARTITION_ROOT_ONLY },
        { PART_FLAG_REQ_RESV, PARTITION_NEEDS_RESERVATION },
        { PART_FLAG_LLN, PARTITION_LEAST_LOADED },
        { PART_FLAG_NO_ROOT, PARTITION_NOT_FOR_ROOT },
        { PART_FLAG_EXCLUSIVE_USER, PARTITION_EXCLUSIVE_USER },
        { COMPAT_PART_FLAG_EXCLUSIVE_TOPO, PARTITION_EXCLUSIVE_TOPO },
    };
    struct job_terms *terms = &partition->terms;

    partition->flags = convert_bits(info->flags, flags, ARRAY_LEN(flags));
    partition->default_time_s = compat_minutes_in_s(info->default_time);
    partition->max_time_s = compat_minutes_in_s(info->max_time);
    partition->min_nodes = compat_known32(info->min_nodes);
    partition->max_nodes = compat_known32(info->max_nodes);
    partition->max_cpus_per_node = compat_known32(info->max_cpus_per_node);
    partition->max_cpus_per_socket = compat_max_cpus_per_socket(info);
    partition->qos = info->qos_char;
    partition->allow_groups = info->allow_groups;
    partition->allow_accounts = info->allow_accounts;
    partition->deny_accounts = info->deny_accounts;
    partition->allow_qos = info->allow_qos;
    partition->deny_qos = info->deny_qos;
    convert_memory_term(info->def_mem_per_cpu, &terms->default_mib_per_cpu,
                        &terms->default_mib_per_node);
    convert_memory_term(info->max_mem_per_cpu, &terms->max_mib_per_cpu, &terms->max_mib_per_node);
    convert_job_defaults(info->job_defaults_list, terms);
}

static void note_partition_settings(struct pool *pool, const partition_info_t *info,
                                    const char **unmodelled)
{
    uint64_t new_flags = (uint64_t)info->flags >> KNOWN_PARTITION_FLAGS << KNOWN_PARTITION_FLAGS;

    setting_note(pool, unmodelled, KIND_PARTITION, "AllocNodes", info->allow_alloc_nodes);
    setting_note(pool, unmodelled, KIND_PARTITION, "Alternate", info->alternate);
    setting_note(pool, unmodelled, KIND_PARTITION, "Flags",
                 convert_name_bits(pool, new_flags, NULL, 0));
}

void convert_partition(struct pipe_writer *pipe, const partition_info_t *info,
                       const slurm_conf_t *conf)
{
    uint16_t preempt_mode =
        info->preempt_mode == NO_VAL16 ? conf->preempt_mode : info->preempt_mode;
    struct partition partition;

    record_init(KIND_PARTITION, &partition);
    partition.name = info->name;
    partition.state = partition_state(info->state_up);
    partition.nodelist = info->nodes;
    partition.preempt_mode = slurm_preempt_mode_string(preempt_mode);
    partition.topology = compat_partition_topology(info);
    partition.tier = info->priority_tier;
    partition.job_factor = info->priority_job_factor;
    partition.billing_weights = info->billing_weights_str;
    partition.grace_s = compat_known32(info->grace_time);
    partition.oversubscribe = settings_oversubscribe(&pipe->pool, info->max_share);
    partition.terms.select_parameters =
        settings_select_parameters(name_select_parameters(&pipe->pool, info->cr_type));
    convert_partition_limits(info, &partition);
    note_partition_settings(&pipe->pool, info, &partition.unmodelled);
    pipe_put(pipe, KIND_PARTITION, &partition);
}

static void list_partial_nodes(const reserve_info_t *info, struct strbuf *list)
{
    struct names names = { 0 };

    for (uint32_t i = 0; i < info->core_spec_cnt; i++)
        vec_push(&names, info->core_spec[i].node_name);
    hostlist_format(list, &names);
    free(names.v);
}

static void note_reservation_settings(struct pool *pool, const reserve_info_t *info,
                                      const char **unmodelled)
{
    setting_note(pool, unmodelled, KIND_RESERVATION, "QOS", compat_reservation_qos(info));
    setting_note(pool, unmodelled, KIND_RESERVATION, "AllowedPartitions",
                 compat_reservation_partitions(info));
    setting_note_if(pool, unmodelled, KIND_RESERVATION, "Watts",
                    compat_reservation_watts(info) > 0);
}

void convert_reservation(struct pipe_writer *pipe, reserve_info_t *info)
{
    time_t now = time(NULL);
    struct strbuf partial_nodes = { 0 };
    struct reservation reservation;

    list_partial_nodes(info, &partial_nodes);
    record_init(KIND_RESERVATION, &reservation);
    reservation.name = info->name;
    reservation.state = info->start_time <= now && now <= info->end_time ? "ACTIVE" : "INACTIVE";
    reservation.start_time = moment_here(info->start_time);
    reservation.end_time = moment_here(info->end_time);
    reservation.nodelist = info->node_list;
    reservation.partial_nodes = partial_nodes.data;
    reservation.flags = slurm_reservation_flags_string(info);
    reservation.partition = info->partition;
    reservation.licenses = info->licenses;
    reservation.users = info->users;
    reservation.groups = info->groups;
    reservation.accounts = info->accounts;
    note_reservation_settings(&pipe->pool, info, &reservation.unmodelled);
    pipe_put(pipe, KIND_RESERVATION, &reservation);
    strbuf_release(&partial_nodes);
}

void convert_license(struct pipe_writer *pipe, const slurm_license_info_t *info)
{
    struct license license;

    record_init(KIND_LICENSE, &license);
    license.name = info->name;
    if (!compat_license_is_layer(info)) {
        license.total = info->total;
        license.used = info->in_use;
        license.reserved = info->reserved;
        setting_note_if(&pipe->pool, &license.unmodelled, KIND_LICENSE, "LastDeficit",
                        compat_license_deficit(info) > 0);
    }
    pipe_put(pipe, KIND_LICENSE, &license);
}
