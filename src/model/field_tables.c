/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tables that fields.h describes. */
#include "model/fields.h"

#include "util/xalloc.h"

#define AT(record, member) .offset = offsetof(struct record, member)
#define NUMBER(record, member) AT(record, member), FIELD_NUMBER
#define AMOUNT(record, list, kind) AT(record, list), FIELD_AMOUNT, .resource = (kind)
#define FLAGS(record, member, names) AT(record, member), FIELD_FLAGS, .bit_names = (names)
#define TRES(record, member) AT(record, member), FIELD_TRES
#define LOCAL(record, moment) AT(record, moment.local), FIELD_TIME
#define EPOCH(record, moment) AT(record, moment.epoch), FIELD_EPOCH, .since = 2
#define PRIVATE(kinds) FLAGS(cluster, private_data, private_data_names), .own_bits = (kinds)
#define NAMES_OF(stem) .flags = FIELD_NAMES, .alias = (stem)

/* Of format 2: a setting of slurm.conf; part of a waiting job's request; what a job holds. */
#define SETTING .flags = FIELD_OF_CONFIG, .since = 2
#define ASKED .flags = FIELD_OF_PHASE, .since = 2
#define HELD .flags = FIELD_OF_NODES, .since = 2

/* Of format 3: a setting of slurm.conf that bears on whose turn it is. */
#define SCHEDULING .flags = FIELD_OF_CONFIG, .since = 3

const char *const private_data_names[] = { "jobs",         "nodes", "partitions",
                                           "reservations", "usage", NULL };
const char *const enforced_names[] = { "associations", "limits", "wckeys", "qos", "safe", NULL };
const char *const priority_flag_names[] = {
    "small_relative_to_time", "no_fair_tree",  "max_tres",       "max_tres_gres", "no_normal_assoc",
    "no_normal_part",         "no_normal_qos", "no_normal_tres", "favor_small",   NULL
};

static const char *const listing_names[] = { "config",       "jobs",         "partitions",
                                             "qoses",        "reservations", "licenses",
                                             "associations", "qos_limits",   NULL };
static const char *const gap_names[] = { "system_memory",   "switches",           "exclusivity",
                                         "partition_modes", "partition_defaults", NULL };
static const char *const select_names[] = { "cpu", "core", "socket", "memory", "one_task_per_core",
                                            NULL };
static const char *const kind_names[] = { "cpus", "gpus", "memory", "gres", NULL };
static const char *const partition_flag_names[] = { "default",           "root_only",
                                                    "needs_reservation", "exclusive_user",
                                                    "exclusive_topo",    NULL };

static const char *const association_flag_names[] = { "default", NULL };
static const char *const accounting_gap_names[] = { "qos",      "exact_fairshare", "flags",
                                                    "per_user", "per_account",     NULL };

/* As sacctmgr spells them. */
static const char *const qos_flag_names[] = { "PartitionMinNodes",
                                              "PartitionMaxNodes",
                                              "PartitionTimeLimit",
                                              "EnforceUsageThreshold",
                                              "NoReserve",
                                              "RequiresReservation",
                                              "DenyOnLimit",
                                              "OverPartQOS",
                                              "NoDecay",
                                              "UsageFactorSafe",
                                              NULL };

/* Where one option of sbatch sets a bit, the bit has that option's name. */
static const char *const option_names[] = { "exclusive",     "exclusive=user",
                                            "exclusive=mcs", "exclusive=topo",
                                            "oversubscribe", "contiguous",
                                            "per-socket",    "core-spec",
                                            "tmp",           "gres-flags=enforce-binding",
                                            "segment",       "node-counts",
                                            "time-min",      NULL };

static const struct field cluster_fields[] = {
    { "hostname", AT(cluster, name), .flags = FIELD_OF_CONFIG },
    { "time", LOCAL(cluster, time), FIELD_DRIFTS },
    { "time_epoch", EPOCH(cluster, time) },
    { "slurm_version", AT(cluster, slurm_version), .flags = FIELD_OF_CONFIG },
    { "tree_width", NUMBER(cluster, tree_width), FIELD_OF_CONFIG },
    { "routing", AT(cluster, routing), .flags = FIELD_OF_CONFIG },
    { "preempt_type", AT(cluster, preempt_type), .flags = FIELD_OF_CONFIG },
    { "preempt_mode", AT(cluster, preempt_mode), .flags = FIELD_OF_CONFIG },
    { "exempt_priority", NUMBER(cluster, exempt_priority), FIELD_OF_CONFIG },
    { "private_data", PRIVATE(PRIVATE_JOBS), .flags = FIELD_OF_CONFIG },
    { "private_state", PRIVATE(PRIVATE_ALL & ~PRIVATE_JOBS), .flags = FIELD_DRIFTS, .since = 3 },
    { "fabric_gaps", AT(cluster, fabric_gaps) },
    { "topology", AT(cluster, topology), FIELD_TEXT, FIELD_DRIFTS, .since = 2 },
    { "block_sizes", AT(cluster, block_sizes), .since = 2 },
    { "switch_order", AT(cluster, switch_order), FIELD_TEXT, FIELD_DRIFTS },
    { "group_by", AT(cluster, group_by), FIELD_TEXT, FIELD_DRIFTS, .since = 2 },
    { "state_format", NUMBER(cluster, state_format), FIELD_DRIFTS, .since = 2 },
    { "next_job_id", NUMBER(cluster, next_job_id), FIELD_DRIFTS, .since = 2 },
    { "listings", FLAGS(cluster, listings, listing_names), .flags = FIELD_DRIFTS, .since = 2 },
    { "gaps", FLAGS(cluster, gaps, gap_names), .own_bits = GAPS_OF_JSON, .flags = FIELD_DRIFTS,
      .since = 2 },
    { "select_type", AT(cluster, select_type), SETTING },
    { "select_parameters", FLAGS(cluster, terms.select_parameters, select_names), SETTING },
    { "default_mem_per_cpu", NUMBER(cluster, terms.default_mib_per_cpu), SETTING },
    { "default_mem_per_node", NUMBER(cluster, terms.default_mib_per_node), SETTING },
    { "default_mem_per_gpu", NUMBER(cluster, terms.default_mib_per_gpu), SETTING },
    { "default_cpus_per_gpu", NUMBER(cluster, terms.default_cpus_per_gpu), SETTING },
    { "max_mem_per_cpu", NUMBER(cluster, terms.max_mib_per_cpu), SETTING },
    { "max_mem_per_node", NUMBER(cluster, terms.max_mib_per_node), SETTING },
    { "max_switch_wait", NUMBER(cluster, max_switch_wait_s), SETTING },
    { "scheduler", AT(cluster, scheduling.scheduler), SCHEDULING },
    { "backfill_window", NUMBER(cluster, scheduling.backfill_window_s), SCHEDULING },
    { "backfill_resolution", NUMBER(cluster, scheduling.backfill_resolution_s), SCHEDULING },
    { "accounting_enforce", FLAGS(cluster, scheduling.enforced, enforced_names), SCHEDULING },
    { "enforce_part_limits", AT(cluster, scheduling.partition_limits), SCHEDULING },
    { "priority_type", AT(cluster, scheduling.priority_type), SCHEDULING },
    { "priority_flags", FLAGS(cluster, scheduling.priority_flags, priority_flag_names),
      SCHEDULING },
    { "weight_age", NUMBER(cluster, scheduling.weights.age), SCHEDULING },
    { "weight_assoc", NUMBER(cluster, scheduling.weights.association), SCHEDULING },
    { "weight_fairshare", NUMBER(cluster, scheduling.weights.fairshare), SCHEDULING },
    { "weight_job_size", NUMBER(cluster, scheduling.weights.job_size), SCHEDULING },
    { "weight_partition", NUMBER(cluster, scheduling.weights.partition), SCHEDULING },
    { "weight_qos", NUMBER(cluster, scheduling.weights.qos), SCHEDULING },
    { "weight_tres", AT(cluster, scheduling.weights.tres), .flags = FIELD_OF_CONFIG | FIELD_WEIGHTS,
      .since = 3 },
    { "all_jobs_are_shown", NUMBER(cluster, all_jobs_are_shown), FIELD_UNSTORED },
};

static const struct field node_fields[] = {
    { "node", AT(node, name) },
    { "state", AT(node, state.text), .flags = FIELD_REQUIRED },
    { "reason", AT(node, reason), .alias = "reason" },
    { "reason_user", AT(node, reason_user), .alias = "user" },
    { "reason_time", LOCAL(node, reason_time) },
    { "reason_time_epoch", EPOCH(node, reason_time) },
    { "cpus", AMOUNT(node, configured, RESOURCE_CPU), .flags = FIELD_REQUIRED },
    { "sockets", NUMBER(node, sockets), .since = 2 },
    { "cores", NUMBER(node, cores) },
    { "threads", NUMBER(node, threads) },
    { "gpus", AMOUNT(node, configured, RESOURCE_GPU) },
    { "gres", AT(node, configured), FIELD_GRES, .since = 2 },
    { "memory", AMOUNT(node, configured, RESOURCE_MEMORY) },
    { "free_memory", NUMBER(node, free_mem_mib), FIELD_DRIFTS },
    { "load", AT(node, load_percent), FIELD_HUNDREDTHS, FIELD_DRIFTS },
    { "features", AT(node, features) },
    { "active_features", AT(node, active_features), .since = 2 },
    { "partitions", AT(node, partitions) },
    { "system_cpus", AMOUNT(node, system, RESOURCE_CPU), .since = 2 },
    { "system_memory", AMOUNT(node, system, RESOURCE_MEMORY), .since = 2 },
    { "hidden_cpus", AMOUNT(node, hidden, RESOURCE_CPU) },
    { "hidden_gpus", AMOUNT(node, hidden, RESOURCE_GPU) },
    { "hidden_gres", AT(node, hidden), FIELD_GRES, .since = 2 },
    { "hidden_memory", AMOUNT(node, hidden, RESOURCE_MEMORY), .since = 2 },
    { "unknown_use", FLAGS(node, unknown_use, kind_names), .flags = FIELD_DRIFTS, .since = 2 },
    { "hostname", AT(node, hostname), .since = 2 },
    { "topology", AT(node, topology), .since = 2 },
    { "owner", AT(node, owner), .flags = FIELD_DRIFTS, .alias = "user", .since = 3 },
    { "used_cpus", AMOUNT(node, in_use, RESOURCE_CPU), .flags = FIELD_UNSTORED },
    { "used_gres", AT(node, in_use), FIELD_GRES, FIELD_UNSTORED },
    { "used_gpus", AMOUNT(node, in_use, RESOURCE_GPU), .flags = FIELD_UNSTORED },
    { "used_memory", AMOUNT(node, in_use, RESOURCE_MEMORY), .flags = FIELD_UNSTORED },
};

/* Where PTP has a customary key, we use that key. */
static const struct field job_fields[] = {
    { "id", AT(job, id) },
    { "array_id", AT(job, array_id) },
    { "array_tasks", AT(job, array_tasks), .flags = FIELD_OF_PHASE },
    { "het_id", AT(job, het_id) },
    { "het_offset", NUMBER(job, het_offset) },
    { "name", AT(job, name), .alias = "job" },
    { "owner", AT(job, owner), .alias = "user" },
    { "group", AT(job, group), .alias = "group" },
    { "account", AT(job, account), .alias = "account" },
    { "qos", AT(job, qos) },
    { "queue", AT(job, partition) },
    { "state", AT(job, state.text), .flags = FIELD_OF_PHASE },
    { "reason", AT(job, reason), .flags = FIELD_OF_PHASE, .alias = "reason" },
    { "priority", NUMBER(job, priority), FIELD_DRIFTS | FIELD_OF_PHASE },
    { "wall", NUMBER(job, limit_s) },
    { "queuedate", LOCAL(job, submit_time) },
    { "queuedate_epoch", EPOCH(job, submit_time) },
    { "dispatchdate", LOCAL(job, start_time), FIELD_OF_PHASE },
    { "dispatchdate_epoch", EPOCH(job, start_time) },
    { "enddate", LOCAL(job, end_time), FIELD_OF_PHASE },
    { "enddate_epoch", EPOCH(job, end_time) },
    { "preemptdate", LOCAL(job, preemptable_time), FIELD_OF_PHASE },
    { "preemptdate_epoch", EPOCH(job, preemptable_time) },
    { "preempted", LOCAL(job, preempted_time), .since = 2 },
    { "preempted_epoch", EPOCH(job, preempted_time) },
    { "expecteddate", LOCAL(job, expected_start), FIELD_DRIFTS | FIELD_OF_PHASE, .since = 2 },
    { "expecteddate_epoch", EPOCH(job, expected_start) },
    { "planned_nodes", AT(job, planned_nodes), .flags = FIELD_DRIFTS | FIELD_OF_PHASE, .since = 3 },
    { "rundate", LOCAL(job, run_time), FIELD_DRIFTS | FIELD_OF_PHASE, .since = 2 },
    { "rundate_epoch", EPOCH(job, run_time) },
    { "ran", NUMBER(job, run_s), FIELD_DRIFTS | FIELD_OF_PHASE, .since = 2 },
    { "listed_run", NUMBER(job, listed_run_s), FIELD_UNSTORED | FIELD_DRIFTS },
    { "nodes", NUMBER(job, node_count), FIELD_OF_NODES },
    { "totalcores", AMOUNT(job, total, RESOURCE_CPU), .flags = FIELD_OF_NODES },
    { "totalgres", AT(job, total), FIELD_GRES, FIELD_UNSTORED | FIELD_DRIFTS },
    { "totalgpus", AMOUNT(job, total, RESOURCE_GPU), .flags = FIELD_OF_NODES },
    { "totalmemory", AMOUNT(job, total, RESOURCE_MEMORY), HELD },
    { "even_kinds", FLAGS(job, even_kinds, kind_names), .flags = FIELD_UNSTORED | FIELD_DRIFTS },
    { "nodelist", AT(job, nodelist), FIELD_HOSTS, FIELD_OF_NODES },
    { "alloc", AT(job, allocations), FIELD_ALLOCATIONS, FIELD_OF_NODES, RESOURCE_CPU },
    { "alloc_memory", AT(job, allocations), FIELD_ALLOCATIONS, .resource = RESOURCE_MEMORY, HELD },
    { "alloc_gres", AT(job, allocations), FIELD_ALLOCATIONS, .resource = RESOURCE_GRES, HELD },
    { "held_licenses", AT(job, held_licenses), .flags = FIELD_OF_PHASE | FIELD_LICENSES,
      .alias = "license", .since = 2 },
    { "reservation", AT(job, reservation), .flags = FIELD_OF_PHASE | FIELD_NAMES,
      .alias = "reservation" },
    { "features", AT(job, request.features), .flags = FIELD_OF_PHASE },
    { "licenses", AT(job, request.licenses), .flags = FIELD_OF_PHASE | FIELD_LICENSES,
      .alias = "license" },
    { "required", AT(job, request.required), .flags = FIELD_OF_PHASE },
    { "excluded", AT(job, request.excluded), .flags = FIELD_OF_PHASE },
    { "dependency", AT(job, dependency), ASKED },
    { "min_nodes", NUMBER(job, request.min_nodes), ASKED },
    { "max_nodes", NUMBER(job, request.max_nodes), ASKED },
    { "sockets_per_node", NUMBER(job, request.sockets_per_node), ASKED },
    { "tasks", NUMBER(job, request.tasks), ASKED },
    { "tasks_per_node", NUMBER(job, request.tasks_per_node), ASKED },
    { "tasks_per_core", NUMBER(job, request.tasks_per_core), ASKED },
    { "tasks_per_gpu", NUMBER(job, request.tasks_per_gpu), ASKED },
    { "cpus_per_task", NUMBER(job, request.cpus_per_task), ASKED },
    { "cpus_per_node", NUMBER(job, request.cpus_per_node), ASKED },
    { "cpus_per_gpu", NUMBER(job, request.cpus_per_gpu), ASKED },
    { "threads_per_core", NUMBER(job, request.threads_per_core), ASKED },
    { "mem_per_node", NUMBER(job, request.mib_per_node), ASKED },
    { "mem_per_cpu", NUMBER(job, request.mib_per_cpu), ASKED },
    { "mem_per_gpu", NUMBER(job, request.mib_per_gpu), ASKED },
    { "gres_per_job", AT(job, request.per_job), FIELD_GRES, ASKED },
    { "gres_per_node", AT(job, request.per_node), FIELD_GRES, ASKED },
    { "gres_per_socket", AT(job, request.per_socket), FIELD_GRES, ASKED },
    { "gres_per_task", AT(job, request.per_task), FIELD_GRES, ASKED },
    { "max_switches", NUMBER(job, request.switches), ASKED },
    { "switch_wait", NUMBER(job, request.switch_wait_s), ASKED },
    { "options", FLAGS(job, request.options, option_names), ASKED },
};

static const struct field partition_fields[] = {
    { "partition", AT(partition, name) },
    { "state", AT(partition, state) },
    { "nodelist", AT(partition, nodelist), FIELD_HOSTS },
    { "preempt_mode", AT(partition, preempt_mode) },
    { "tier", NUMBER(partition, tier) },
    { "grace", NUMBER(partition, grace_s) },
    { "topology", AT(partition, topology), .since = 2 },
    { "flags", FLAGS(partition, flags, partition_flag_names), .since = 2 },
    { "oversubscribe", AT(partition, oversubscribe), .since = 2 },
    { "default_time", NUMBER(partition, default_time_s), .since = 2 },
    { "max_time", NUMBER(partition, max_time_s), .since = 2 },
    { "min_nodes", NUMBER(partition, min_nodes), .since = 2 },
    { "max_nodes", NUMBER(partition, max_nodes), .since = 2 },
    { "max_cpus_per_node", NUMBER(partition, max_cpus_per_node), .since = 2 },
    { "select_parameters", FLAGS(partition, terms.select_parameters, select_names), .since = 2 },
    { "default_mem_per_cpu", NUMBER(partition, terms.default_mib_per_cpu), .since = 2 },
    { "default_mem_per_node", NUMBER(partition, terms.default_mib_per_node), .since = 2 },
    { "default_mem_per_gpu", NUMBER(partition, terms.default_mib_per_gpu), .since = 2 },
    { "default_cpus_per_gpu", NUMBER(partition, terms.default_cpus_per_gpu), .since = 2 },
    { "max_mem_per_cpu", NUMBER(partition, terms.max_mib_per_cpu), .since = 2 },
    { "max_mem_per_node", NUMBER(partition, terms.max_mib_per_node), .since = 2 },
    { "qos", AT(partition, qos), .since = 2 },
    { "allow_groups", AT(partition, allow_groups), NAMES_OF("group"), .since = 2 },
    { "allow_accounts", AT(partition, allow_accounts), NAMES_OF("account"), .since = 2 },
    { "deny_accounts", AT(partition, deny_accounts), NAMES_OF("account"), .since = 2 },
    { "allow_qos", AT(partition, allow_qos), .since = 2 },
    { "deny_qos", AT(partition, deny_qos), .since = 2 },
    { "job_factor", NUMBER(partition, job_factor), .since = 3 },
    { "billing_weights", AT(partition, billing_weights), .flags = FIELD_WEIGHTS, .since = 3 },
};

static const struct field qos_fields[] = {
    { "qos", AT(qos, name) },
    { "preempts", AT(qos, preempts) },
    { "preempt_mode", AT(qos, preempt_mode) },
    { "grace", NUMBER(qos, grace_s) },
};

static const struct field reservation_fields[] = {
    { "reservation", AT(reservation, name), .alias = "reservation" },
    { "state", AT(reservation, state) },
    { "startdate", LOCAL(reservation, start_time) },
    { "startdate_epoch", EPOCH(reservation, start_time) },
    { "enddate", LOCAL(reservation, end_time) },
    { "enddate_epoch", EPOCH(reservation, end_time) },
    { "nodelist", AT(reservation, nodelist), FIELD_HOSTS },
    { "partial_nodes", AT(reservation, partial_nodes), FIELD_HOSTS },
    { "flags", AT(reservation, flags) },
    { "partition", AT(reservation, partition) },
    { "licenses", AT(reservation, licenses), .flags = FIELD_LICENSES, .alias = "license" },
    { "users", AT(reservation, users), NAMES_OF("user") },
    { "groups", AT(reservation, groups), NAMES_OF("group") },
    { "accounts", AT(reservation, accounts), NAMES_OF("account") },
};

static const struct field license_fields[] = {
    { "license", AT(license, name), .alias = "license" },
    { "total", NUMBER(license, total) },
    { "used", NUMBER(license, used), FIELD_DRIFTS },
    { "reserved", NUMBER(license, reserved), FIELD_DRIFTS },
};

static const struct field switch_fields[] = {
    { "switch", AT(netswitch, name) },
    { "kind", AT(netswitch, kind) },
    { "nodelist", AT(netswitch, nodelist), FIELD_HOSTS },
    { "switches", AT(netswitch, switchlist), FIELD_HOSTS },
    { "description", AT(netswitch, description) },
    { "guid", AT(netswitch, guid) },
    { "link_speed", NUMBER(netswitch, link_speed) },
    { "block_index", NUMBER(netswitch, block_index), .since = 2 },
    { "origin", AT(netswitch, origin), FIELD_TEXT, FIELD_UNSTORED },
};

/* The keys of limits are those of sacctmgr. */
static const struct field association_fields[] = {
    { "association", AT(association, name) },
    { "account", AT(association, account), .alias = "account" },
    { "user", AT(association, user), .alias = "user" },
    { "partition", AT(association, partition) },
    { "parent", AT(association, parent), .alias = "account" },
    { "flags", FLAGS(association, flags, association_flag_names) },
    { "qos", AT(association, qos) },
    { "default_qos", AT(association, default_qos) },
    { "shares", NUMBER(association, shares) },
    { "priority", NUMBER(association, priority) },
    { "fairshare", NUMBER(association, fairshare), FIELD_DRIFTS },
    { "grp_jobs", NUMBER(association, group.jobs) },
    { "grp_jobs_accrue", NUMBER(association, group.accruing_jobs) },
    { "grp_submit_jobs", NUMBER(association, group.submitted_jobs) },
    { "grp_wall", NUMBER(association, group.wall_s) },
    { "grp_tres", TRES(association, group.tres) },
    { "grp_tres_mins", TRES(association, group.tres_mins) },
    { "grp_tres_run_mins", TRES(association, group.tres_run_mins) },
    { "max_jobs", NUMBER(association, own.jobs) },
    { "max_jobs_accrue", NUMBER(association, own.accruing_jobs) },
    { "max_submit_jobs", NUMBER(association, own.submitted_jobs) },
    { "max_wall", NUMBER(association, per_job.wall_s) },
    { "max_tres", TRES(association, per_job.tres) },
    { "max_tres_per_node", TRES(association, per_job.tres_per_node) },
    { "max_tres_mins", TRES(association, per_job.tres_mins) },
    { "min_prio_thresh", NUMBER(association, per_job.min_priority) },
    { "used_jobs", NUMBER(association, used.jobs), FIELD_DRIFTS },
    { "used_jobs_accrue", NUMBER(association, used.accruing_jobs), FIELD_DRIFTS },
    { "used_submit_jobs", NUMBER(association, used.submitted_jobs), FIELD_DRIFTS },
    { "used_wall", NUMBER(association, used.wall_s), FIELD_DRIFTS },
    { "used_tres", TRES(association, used.tres), FIELD_DRIFTS },
    { "used_tres_mins", TRES(association, used.tres_mins), FIELD_DRIFTS },
    { "used_tres_run_mins", TRES(association, used.tres_run_mins), FIELD_DRIFTS },
    { "unknown", FLAGS(association, unknown, accounting_gap_names), .flags = FIELD_DRIFTS },
};

static const struct field qos_limits_fields[] = {
    { "qos", AT(qos_limits, name) },
    { "flags", FLAGS(qos_limits, flags, qos_flag_names) },
    { "priority", NUMBER(qos_limits, priority) },
    { "usage_factor", NUMBER(qos_limits, usage_factor) },
    { "limit_factor", NUMBER(qos_limits, limit_factor) },
    { "grp_jobs", NUMBER(qos_limits, group.jobs) },
    { "grp_jobs_accrue", NUMBER(qos_limits, group.accruing_jobs) },
    { "grp_submit_jobs", NUMBER(qos_limits, group.submitted_jobs) },
    { "grp_wall", NUMBER(qos_limits, group.wall_s) },
    { "grp_tres", TRES(qos_limits, group.tres) },
    { "grp_tres_mins", TRES(qos_limits, group.tres_mins) },
    { "grp_tres_run_mins", TRES(qos_limits, group.tres_run_mins) },
    { "max_jobs_per_user", NUMBER(qos_limits, per_user.jobs) },
    { "max_jobs_accrue_per_user", NUMBER(qos_limits, per_user.accruing_jobs) },
    { "max_submit_jobs_per_user", NUMBER(qos_limits, per_user.submitted_jobs) },
    { "max_tres_per_user", TRES(qos_limits, per_user.tres) },
    { "max_tres_run_mins_per_user", TRES(qos_limits, per_user.tres_run_mins) },
    { "max_jobs_per_account", NUMBER(qos_limits, per_account.jobs) },
    { "max_jobs_accrue_per_account", NUMBER(qos_limits, per_account.accruing_jobs) },
    { "max_submit_jobs_per_account", NUMBER(qos_limits, per_account.submitted_jobs) },
    { "max_tres_per_account", TRES(qos_limits, per_account.tres) },
    { "max_tres_run_mins_per_account", TRES(qos_limits, per_account.tres_run_mins) },
    { "max_wall", NUMBER(qos_limits, per_job.wall_s) },
    { "max_tres", TRES(qos_limits, per_job.tres) },
    { "max_tres_per_node", TRES(qos_limits, per_job.tres_per_node) },
    { "max_tres_mins", TRES(qos_limits, per_job.tres_mins) },
    { "min_prio_thresh", NUMBER(qos_limits, per_job.min_priority) },
    { "min_tres", TRES(qos_limits, per_job.min_tres) },
    { "used_jobs", NUMBER(qos_limits, used.jobs), FIELD_DRIFTS },
    { "used_jobs_accrue", NUMBER(qos_limits, used.accruing_jobs), FIELD_DRIFTS },
    { "used_submit_jobs", NUMBER(qos_limits, used.submitted_jobs), FIELD_DRIFTS },
    { "used_wall", NUMBER(qos_limits, used.wall_s), FIELD_DRIFTS },
    { "used_tres", TRES(qos_limits, used.tres), FIELD_DRIFTS },
    { "used_tres_mins", TRES(qos_limits, used.tres_mins), FIELD_DRIFTS },
    { "used_tres_run_mins", TRES(qos_limits, used.tres_run_mins), FIELD_DRIFTS },
    { "unknown", FLAGS(qos_limits, unknown, accounting_gap_names), .flags = FIELD_DRIFTS },
};

static const struct field qos_use_fields[] = {
    { "qos_use", AT(qos_use, name) },
    { "qos", AT(qos_use, qos) },
    { "user", AT(qos_use, user), .alias = "user" },
    { "account", AT(qos_use, account), .alias = "account" },
    { "used_jobs", NUMBER(qos_use, used.jobs), FIELD_DRIFTS },
    { "used_jobs_accrue", NUMBER(qos_use, used.accruing_jobs), FIELD_DRIFTS },
    { "used_submit_jobs", NUMBER(qos_use, used.submitted_jobs), FIELD_DRIFTS },
    { "used_tres", TRES(qos_use, used.tres), FIELD_DRIFTS },
    { "used_tres_run_mins", TRES(qos_use, used.tres_run_mins), FIELD_DRIFTS },
};

#define LAYOUT(record, fields) sizeof(struct record), fields, ARRAY_LEN(fields)

const struct record_type record_types[KIND_COUNT] = {
    [KIND_CLUSTER] = { "cluster", "cluster", "sys", LAYOUT(cluster, cluster_fields) },
    [KIND_NODE] = { "node", "nodes", "n-", LAYOUT(node, node_fields) },
    [KIND_JOB] = { "job", "jobs", "j", LAYOUT(job, job_fields), .listing = LISTING_JOBS },
    [KIND_PARTITION] = { "partition", "partitions", "p-", LAYOUT(partition, partition_fields),
                         .listing = LISTING_PARTITIONS, .is_dispensable = true },
    [KIND_QOS] = { "qos", "qoses", "q-", LAYOUT(qos, qos_fields), .listing = LISTING_QOS,
                   .is_dispensable = true },
    [KIND_RESERVATION] = { "reservation", "reservations", "r-",
                           LAYOUT(reservation, reservation_fields), .since = 2,
                           .listing = LISTING_RESERVATIONS, .is_dispensable = true },
    [KIND_LICENSE] = { "license", "licenses", "l-", LAYOUT(license, license_fields), .since = 2,
                       .listing = LISTING_LICENSES, .is_dispensable = true },
    [KIND_SWITCH] = { "switch", "switches", "s-", LAYOUT(netswitch, switch_fields) },
    [KIND_PHYSICAL_SWITCH] = { "chip", "chips", "c-", LAYOUT(netswitch, switch_fields) },
    [KIND_ASSOCIATION] = { "association", "associations", "m-",
                           LAYOUT(association, association_fields), .since = 3,
                           .listing = LISTING_ASSOCIATIONS, .is_dispensable = true },
    [KIND_QOS_LIMITS] = { "qos_limits", "qos_limits", "ql-", LAYOUT(qos_limits, qos_limits_fields),
                          .since = 3, .listing = LISTING_QOS_LIMITS, .is_dispensable = true },
    [KIND_QOS_USE] = { "qos_use", "qos_uses", "qu-", LAYOUT(qos_use, qos_use_fields), .since = 3,
                       .listing = LISTING_QOS_LIMITS, .is_dispensable = true, .drifts = true },
};
