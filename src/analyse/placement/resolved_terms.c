/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a job shares nodes, uses sockets and lies in the network, by its own options and by the
 * settings of the cluster and of the partition. */
#include "analyse/placement/resolved_request.h"

#include <string.h>

#include "util/bounds.h"
#include "util/text.h"

static bool cluster_has(const struct snapshot *snap, enum scheduling_flag flag)
{
    return snap->cluster.scheduling.flags & flag;
}

/* --- Beside other jobs */

/* What a partition makes of its jobs, as options. */
static int64_t exclusivity_of(const struct partition *partition, const struct snapshot *snap)
{
    int64_t options = text_equal(partition->oversubscribe, "EXCLUSIVE") ? REQUEST_EXCLUSIVE : 0;

    if (partition->flags & PARTITION_EXCLUSIVE_TOPO)
        options |= REQUEST_EXCLUSIVE_TOPO;
    if (partition->flags & PARTITION_EXCLUSIVE_TOPO && snapshot_may_be_since(snap, "26.05"))
        options |= REQUEST_EXCLUSIVE;
    if (partition->flags & PARTITION_EXCLUSIVE_USER)
        options |= REQUEST_EXCLUSIVE_USER;
    return options;
}

/* What any of the job's partitions from this PriorityTier on makes of its jobs. */
static int64_t exclusivity_of_list(const struct resolved_request *resolved,
                                   const struct snapshot *snap, int64_t least_tier)
{
    int64_t options = 0;

    if (!strchr(text_or(resolved->partition_list, ""), ','))
        return 0;
    for (int i = 0; i < snap->partitions.n; i++) {
        const struct partition *partition = &snap->partitions.v[i];
        int64_t imposed = exclusivity_of(partition, snap);

        if (imposed && partition->tier >= least_tier &&
            text_in_list(resolved->partition_list, ',', partition->name))
            options |= imposed;
    }
    return options;
}

/* The exclusivity that the job may or may not have. Slurm shows a waiting job with the exclusivity
 * of any of its partitions. And before 24.05, a job that Slurm has tried in a partition of whole
 * nodes needs whole nodes in the partitions that Slurm tries next. */
static int64_t doubtful_exclusivity(const struct resolved_request *resolved,
                                    const struct snapshot *snap, int64_t asked)
{
    if (resolved->job->id)
        return asked & exclusivity_of_list(resolved, snap, NONE);
    if (!resolved->partition || snapshot_may_be_since(snap, "24.05"))
        return 0;
    return ~asked & REQUEST_EXCLUSIVE &
           exclusivity_of_list(resolved, snap, resolved->partition->tier);
}

/* Before 24.05, a job's own --exclusive=user or =mcs counts as whole nodes against MaxCPUsPerNode.
 * The partition's ExclusiveUser does not, and Slurm shows a waiting job alike for both. */
static bool counts_as_whole_nodes(const struct resolved_request *resolved,
                                  const struct snapshot *snap, int64_t asked, int64_t imposed,
                                  struct assumption *assumption)
{
    int64_t own = asked & (REQUEST_EXCLUSIVE_USER | REQUEST_EXCLUSIVE_MCS);

    if (resolved->sharing & REQUEST_EXCLUSIVE)
        return true;
    if (!own || resolved->max_cpus_per_node == NONE || snapshot_may_be_since(snap, "24.05"))
        return false;
    return !resolved->job->id || own & ~imposed || !assume_best(assumption, UNKNOWN_EXCLUSIVITY);
}

static void resolve_exclusivity(struct resolved_request *resolved, const struct snapshot *snap,
                                struct assumption *assumption)
{
    int64_t asked = resolved->job->request.options & REQUEST_SHARING & ~REQUEST_OVERSUBSCRIBE;
    int64_t imposed = resolved->partition ? exclusivity_of(resolved->partition, snap) : 0;
    int64_t doubtful;

    if (snapshot_has_select_linear(snap))
        imposed |= REQUEST_EXCLUSIVE;
    doubtful = doubtful_exclusivity(resolved, snap, asked) & ~imposed;
    if (doubtful)
        asked = assume_best(assumption, UNKNOWN_EXCLUSIVITY) ? asked & ~doubtful : asked | doubtful;
    resolved->sharing = asked | imposed;
    resolved->needs_nodes_within_limit =
        counts_as_whole_nodes(resolved, snap, asked, imposed, assumption);
}

static void resolve_oversubscription(struct resolved_request *resolved, const struct snapshot *snap)
{
    const struct partition *partition = resolved->partition;

    resolved->may_share_cpus = partition_shares_cpus(partition, resolved->job->request.options);
    resolved->is_gang_scheduled = text_in_list(snap->cluster.preempt_mode, ',', "GANG");
    resolved->may_overlap_jobs = resolved->may_share_cpus || resolved->is_gang_scheduled;
    resolved->rows = resolved->may_share_cpus ? partition_rows(partition) : 1;
    for (int i = 0; i < snap->partitions.n && !resolved->do_any_jobs_share_cpus; i++)
        resolved->do_any_jobs_share_cpus =
            partition_shares_cpus(&snap->partitions.v[i], REQUEST_OVERSUBSCRIBE);
}

/* The label that sbatch would give a job; NULL if that cannot be told. */
static const char *default_label(const struct job *job, const char *plugin)
{
    if (text_equal(plugin, "user"))
        return job->owner;
    return text_equal(plugin, "account") ? job->account : NULL;
}

static struct mcs_terms find_mcs_terms(const struct job *job, const struct snapshot *snap)
{
    const char *plugin = snap->cluster.scheduling.mcs;
    bool asks = job->request.options & REQUEST_EXCLUSIVE_MCS;
    bool gets_label = !job->id && (asks || cluster_has(snap, SCHEDULING_LABELS_ALL_JOBS));
    struct mcs_terms terms = {
        .are_labels_shown = snapshot_knows_field(snap, field_find(KIND_NODE, "mcs_label")),
        .label = job->request.mcs_label,
    };

    if (!(snap->cluster.listings & LISTING_CONFIG)) { /* labels show that there is a plugin */
        terms.may_go_by_label = asks || terms.label;
        terms.is_certain = asks && terms.label;
        return terms;
    }
    if (!terms.label && gets_label)
        terms.label = default_label(job, plugin);
    if (!plugin || cluster_has(snap, SCHEDULING_NEVER_BY_LABEL) || !(terms.label || gets_label))
        return terms;
    terms.may_go_by_label = asks || cluster_has(snap, SCHEDULING_ALWAYS_BY_LABEL);
    terms.is_certain = terms.may_go_by_label && terms.label;
    return terms;
}

/* --- Sockets */

static int64_t count_asked(int64_t count)
{
    return MIN(MAX(count, 0), MAX_CPUS);
}

static void resolve_sockets(struct resolved_request *resolved, const struct snapshot *snap)
{
    const struct request *request = &resolved->job->request;
    bool binds_by_default = cluster_has(snap, SCHEDULING_ENFORCES_BINDING) &&
                            !(request->options & REQUEST_DISABLE_BINDING);
    bool has_limit = resolved->max_cpus_per_socket != NONE;

    resolved->sockets_per_node = count_asked(request->sockets_per_node);
    resolved->cores_per_socket = count_asked(request->cores_per_socket);
    resolved->tasks_per_socket = count_asked(request->tasks_per_socket);
    resolved->binds_gpus = resolved_gpu_type_count(resolved) > 0 &&
                           (request->options & REQUEST_ENFORCE_BINDING || binds_by_default);
    resolved->heeds_sockets = has_limit || resolved->binds_gpus || resolved->sockets_per_node > 1 ||
                              resolved->cores_per_socket > 0 || resolved->tasks_per_socket > 0;
}

/* --- The partition's limits */

/* select/linear ignores the limits on CPUs. */
static void resolve_cpu_limits(struct resolved_request *resolved, const struct snapshot *snap)
{
    bool are_heeded = resolved->partition && !snapshot_has_select_linear(snap);

    resolved->max_cpus_per_node = are_heeded ? resolved->partition->max_cpus_per_node : NONE;
    resolved->max_cpus_per_socket = are_heeded ? resolved->partition->max_cpus_per_socket : NONE;
}

/* In 24.11 and 25.05, Slurm counts the CPUs of all jobs against a partition's limits on CPUs, until
 * the partition has run a job of its own. Only a job that is running now shows that. */
static bool limits_all_cpus(const struct resolved_request *resolved, const struct snapshot *snap,
                            struct assumption *assumption)
{
    if (resolved->max_cpus_per_node == NONE && resolved->max_cpus_per_socket == NONE)
        return false;
    if (resolved->partition->has_active_job)
        return false;
    if (!snapshot_may_be_since(snap, "24.11"))
        return false;
    if (snapshot_is_since(snap, "25.11"))
        return false;
    return !assume_best(assumption, UNKNOWN_CPU_LIMIT);
}

/* The flags of a QOS that would lift the limits that the job breaks. */
static int64_t flags_wanted(const struct resolved_request *resolved)
{
    const struct partition *partition = resolved->partition;
    const struct request *request = &resolved->job->request;
    int64_t flags = 0;

    if (partition->max_time_s > 0 && resolved->limit_s > partition->max_time_s)
        flags |= QOS_LIFTS_TIME_LIMIT;
    if (request->min_nodes > 0 && request->min_nodes < partition->min_nodes)
        flags |= QOS_LIFTS_MIN_NODES;
    if (partition->max_nodes != NONE &&
        MAX(request->min_nodes, request->max_nodes) > partition->max_nodes)
        flags |= QOS_LIFTS_MAX_NODES;
    return flags & ~resolved->qos_flags;
}

/* The input may lack the flags of a site's own QOS. And an administrator may have raised the time
 * of a waiting job, which then has another reason than the limit. */
static void lift_doubtful_limits(struct resolved_request *resolved, const struct snapshot *snap,
                                 struct assumption *assumption)
{
    const struct job *job = resolved->job;
    const struct qos_limits *qos = snapshot_lookup(snap, KIND_QOS_LIMITS, job->qos);
    bool knows_flags =
        !job->qos || text_equal(job->qos, DEFAULT_QOS) || (qos && !(qos->unknown & UNKNOWN_FLAGS));
    int64_t flags = resolved->partition ? flags_wanted(resolved) : 0;

    if (knows_flags)
        flags &= job->reason ? QOS_LIFTS_TIME_LIMIT : 0;
    if (flags &&
        !text_in_list("PartitionTimeLimit PartitionNodeLimit", ' ', text_or(job->reason, "None")) &&
        assume_best(assumption, UNKNOWN_LIFTED_LIMIT))
        resolved->qos_flags |= flags;
}

static bool takes_least_loaded(const struct partition *partition, const struct snapshot *snap)
{
    if (network_has_blocks(&snap->network))
        return false;
    return cluster_has(snap, SCHEDULING_LEAST_LOADED) ||
           (partition && partition->flags & PARTITION_LEAST_LOADED);
}

void resolve_terms(struct resolved_request *resolved, const struct snapshot *snap,
                   struct assumption *assumption)
{
    resolved->takes_least_loaded = takes_least_loaded(resolved->partition, snap);
    resolve_cpu_limits(resolved, snap);
    resolve_exclusivity(resolved, snap, assumption);
    resolve_oversubscription(resolved, snap);
    resolved->mcs = find_mcs_terms(resolved->job, snap);
    resolve_sockets(resolved, snap);
    resolved->limits_all_cpus = limits_all_cpus(resolved, snap, assumption);
    lift_doubtful_limits(resolved, snap, assumption);
}

/* --- The network */

/* Each of these has Slurm choose nodes in a way of its own, in place of that of topology/tree. */
static bool ignores_tree(const struct resolved_request *resolved, const struct snapshot *snap)
{
    const struct request *request = &resolved->job->request;
    bool is_serial = resolved->size.min_nodes == 1 && resolved->size.tasks <= 1 &&
                     resolved->least_tasks * resolved->cpus_per_task == 1;

    if (resolved->takes_least_loaded)
        return true;
    if (cluster_has(snap, SCHEDULING_TOPO_OPTIONAL) && request->switches == NONE)
        return true;
    if (cluster_has(snap, SCHEDULING_PACKS_SERIAL_JOBS) && is_serial)
        return true;
    return request->options & (REQUEST_SPREAD_JOB | REQUEST_CONTIGUOUS);
}

/* Slurm has segments from 24.05, and shows them from 25.05. */
static bool may_have_unseen_segment(const struct job *job, const struct snapshot *snap)
{
    if (job->request.options & REQUEST_SEGMENT)
        return job->request.segment_size == NONE;
    if (!job->id || !snapshot_may_be_since(snap, "24.05"))
        return false;
    return snap->cluster.gaps & GAP_SEGMENTS || !snapshot_may_be_since(snap, "25.05");
}

void resolve_topology(struct resolved_request *resolved, const struct snapshot *snap,
                      struct assumption *assumption)
{
    const struct partition *partition = resolved->partition;
    const struct job *job = resolved->job;
    int64_t node_count = resolved->size.min_nodes;

    resolved->has_other_topology = partition && partition->topology &&
                                   !text_equal(partition->topology, snap->cluster.topology);
    if (!network_has_blocks(&snap->network)) {
        resolved->ignores_tree = ignores_tree(resolved, snap);
        return;
    }
    resolved->segment_size = MAX(job->request.segment_size, 0);
    if (resolved->segment_size > node_count && snapshot_may_be_since(snap, "26.05"))
        resolved->segment_size = 0;
    if (node_count == 1 || !may_have_unseen_segment(job, snap))
        return;
    if (assume_best(assumption, UNKNOWN_SEGMENT))
        resolved->segment_size = 1;
    else
        resolved->may_have_any_segment = true;
}
