/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which member of Slurm's JSON gives which member of a draft. A row has the path in the newest
 * version, and then the paths in older versions. */
#include "read/json/draft.h"

#include <stdio.h>
#include <string.h>

#include "model/fields.h"
#include "read/json/values.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* What the JSON's member is, and so the type of the draft's member. */
enum member_type {
    TEXT,    /* const char *; a list gets commas */
    DECIMAL, /* const char *: a number as text */
    ID,      /* the same, where 0 is none */
    NUMBER,  /* int64_t, as are the next four */
    SHORT,   /* 16 bits in Slurm, whose two highest values mean none */
    LIMIT,   /* 0 is none */
    MINUTES, /* as seconds */
    BITS,    /* as it comes; 0 if it is not there */
    TIME,    /* struct moment */
    RAW      /* json_t *, for the kind's own reader */
};

enum {
    NO_VAL16 = 0xfffe
};

struct mapping {
    enum kind kind;
    size_t offset;
    enum member_type type;
    const char *paths;
};

#define NODE(member) KIND_NODE, offsetof(struct node_draft, member)
#define JOB(member) KIND_JOB, offsetof(struct job_draft, member)
#define PARTITION(member) KIND_PARTITION, offsetof(struct partition_draft, member)
#define RESERVATION(member) KIND_RESERVATION, offsetof(struct reservation_draft, member)
#define LICENSE(member) KIND_LICENSE, offsetof(struct license_draft, member)

static const struct mapping mappings[] = {
    { NODE(node.name), TEXT, "name" },
    { NODE(node.hostname), TEXT, "hostname" },
    { NODE(node.topology), TEXT, "topology" },
    { NODE(node.reason), TEXT, "reason" },
    { NODE(node.reason_user), TEXT, "reason_set_by_user" },
    { NODE(node.reason_time), TIME, "reason_changed_at" },
    { NODE(node.owner), TEXT, "owner" },
    { NODE(node.mcs_label), TEXT, "mcs_label" },
    { NODE(node.restricted_cores), TEXT, "gpu_spec" },
    { NODE(node.restricted_per_gpu), SHORT, "res_cores_per_gpu" },
    { NODE(node.tmp_disk_mib), NUMBER, "temporary_disk" },
    { NODE(node.sockets), SHORT, "sockets" },
    { NODE(node.threads), SHORT, "threads" },
    { NODE(node.free_mem_mib), NUMBER, "free_mem|free_memory" },
    { NODE(node.load_percent), NUMBER, "cpu_load" },
    { NODE(node.features), TEXT, "features" },
    { NODE(node.partitions), TEXT, "partitions" },
    { NODE(report.cpu_tot), NUMBER, "cpus" },
    { NODE(report.cpu_efctv), NUMBER, "effective_cpus" },
    { NODE(report.cpu_alloc), NUMBER, "alloc_cpus" },
    { NODE(report.core_spec_count), SHORT, "specialized_cores" },
    { NODE(report.real_memory), NUMBER, "real_memory" },
    { NODE(report.alloc_mem), NUMBER, "alloc_memory" },
    { NODE(report.mem_spec_limit), NUMBER, "specialized_memory" },
    { NODE(report.gres), TEXT, "gres" },
    { NODE(report.gres_used), TEXT, "gres_used" },
    { NODE(report.cfg_tres), TEXT, "tres" },
    { NODE(report.alloc_tres), TEXT, "tres_used" },
    { NODE(cores_per_socket), SHORT, "cores" },
    { NODE(gres_drain), TEXT, "gres_drained" },
    { NODE(state), RAW, "state" },
    { NODE(state_flags), RAW, "state_flags|state" },
    { NODE(active_features), RAW, "active_features" },

    { JOB(job.id), ID, "job_id" },
    { JOB(job.array_id), ID, "array_job_id" },
    { JOB(job.array_tasks), TEXT, "array_task_string" },
    { JOB(job.het_id), ID, "het_job_id" },
    { JOB(job.het_offset), NUMBER, "het_job_offset" },
    { JOB(job.name), TEXT, "name" },
    { JOB(job.owner), TEXT, "user_name" },
    { JOB(job.group), TEXT, "group_name" },
    { JOB(job.account), TEXT, "account" },
    { JOB(job.qos), TEXT, "qos" },
    { JOB(job.partition), TEXT, "partition" },
    { JOB(job.reason), TEXT, "state_description" },
    { JOB(job.dependency), TEXT, "dependency" },
    { JOB(job.priority), NUMBER, "priority" },
    { JOB(job.limit_s), MINUTES, "time_limit" },
    { JOB(job.submit_time), TIME, "submit_time" },
    { JOB(job.start_time), TIME, "start_time" },
    { JOB(job.end_time), TIME, "end_time" },
    { JOB(job.preemptable_time), TIME, "preemptable_time" },
    { JOB(job.preempted_time), TIME, "preempt_time" },
    { JOB(job.run_time), TIME, "suspend_time" },
    { JOB(job.run_s), NUMBER, "pre_sus_time" },
    { JOB(job.nodelist), TEXT, "nodes" },
    { JOB(job.planned_nodes), TEXT, "scheduled_nodes" },
    { JOB(job.reservation), TEXT, "resv_name" },
    { JOB(job.request.tasks), NUMBER, "tasks" },
    { JOB(job.request.sockets_per_node), SHORT, "sockets_per_node" },
    { JOB(job.request.tasks_per_node), SHORT, "tasks_per_node" },
    { JOB(job.request.tasks_per_core), SHORT, "tasks_per_core" },
    { JOB(job.request.tasks_per_gpu), SHORT, "tasks_per_tres" },
    { JOB(job.request.cpus_per_task), SHORT, "cpus_per_task" },
    { JOB(job.request.cpus_per_node), SHORT, "minimum_cpus_per_node" },
    { JOB(job.request.threads_per_core), SHORT, "threads_per_core" },
    { JOB(job.request.mib_per_node), NUMBER, "memory_per_node" },
    { JOB(job.request.mib_per_cpu), NUMBER, "memory_per_cpu" },
    { JOB(job.request.switches), NUMBER, "required_switches|minimum_switches" },
    { JOB(job.request.switch_wait_s), NUMBER, "maximum_switch_wait_time" },
    { JOB(job.request.features), TEXT, "features" },
    { JOB(job.request.licenses), TEXT, "licenses" },
    { JOB(job.request.required), TEXT, "required_nodes" },
    { JOB(job.request.excluded), TEXT, "excluded_nodes" },
    { JOB(report.num_cpus), NUMBER, "cpus" },
    { JOB(report.num_nodes), NUMBER, "node_count" },
    { JOB(report.max_nodes), NUMBER, "max_nodes" },
    { JOB(report.req_tres), TEXT, "tres_req_str" },
    { JOB(report.alloc_tres), TEXT, "tres_alloc_str" },
    { JOB(report.tres_per_job), TEXT, "tres_per_job" },
    { JOB(report.tres_per_node), TEXT, "tres_per_node" },
    { JOB(report.tres_per_socket), TEXT, "tres_per_socket" },
    { JOB(report.tres_per_task), TEXT, "tres_per_task" },
    { JOB(report.cpus_per_tres), TEXT, "cpus_per_tres" },
    { JOB(report.mem_per_tres), TEXT, "memory_per_tres" },
    { JOB(array_task), DECIMAL, "array_task_id" },
    { JOB(uid), DECIMAL, "user_id" },
    { JOB(gid), DECIMAL, "group_id" },
    { JOB(reason_code), TEXT, "state_reason" },
    { JOB(node_counts), TEXT, "job_size_str" },
    { JOB(job.request.cores_per_socket), SHORT, "cores_per_socket" },
    { JOB(job.request.tasks_per_socket), SHORT, "tasks_per_socket" },
    { JOB(report.tasks_per_board), SHORT, "tasks_per_board" },
    { JOB(report.contiguous), NUMBER, "contiguous" },
    { JOB(core_spec), SHORT, "core_spec" },
    { JOB(thread_spec), SHORT, "thread_spec" },
    { JOB(job.request.tmp_disk_mib), NUMBER, "minimum_tmp_disk_per_node" },
    { JOB(report.time_min), NUMBER, "time_minimum" },
    { JOB(job.request.segment_size), SHORT, "segment_size" },
    { JOB(job.request.preferred), TEXT, "prefer" },
    { JOB(job.request.mcs_label), TEXT, "mcs_label" },
    { JOB(report.reboot), NUMBER, "reboot" },
    { JOB(report.deadline), NUMBER, "deadline" },
    { JOB(report.burst_buffer), TEXT, "burst_buffer" },
    { JOB(report.cluster_features), TEXT, "cluster_features" },
    { JOB(report.fed_viable_siblings), TEXT, "federation_siblings_viable" },
    { JOB(state), RAW, "job_state" },
    { JOB(flags), RAW, "flags" },
    { JOB(shared), RAW, "shared" },
    { JOB(gres_detail), RAW, "gres_detail" },

    { PARTITION(partition.name), TEXT, "name" },
    { PARTITION(partition.state), TEXT, "partition/state|state" },
    { PARTITION(partition.nodelist), TEXT, "nodes/configured|nodes" },
    { PARTITION(partition.topology), TEXT, "topology" },
    { PARTITION(partition.tier), NUMBER, "priority/tier|priority_tier" },
    { PARTITION(partition.job_factor), NUMBER, "priority/job_factor|priority_job_factor" },
    { PARTITION(partition.billing_weights), TEXT, "tres/billing_weights|billing_weights" },
    { PARTITION(partition.grace_s), NUMBER, "grace_time|preemption_grace_time" },
    { PARTITION(partition.oversubscribe), TEXT, "partition/oversubscribe" },
    { PARTITION(partition.default_time_s), MINUTES, "defaults/time|default_time_limit" },
    { PARTITION(partition.max_time_s), MINUTES, "maximums/time|max_time_limit" },
    { PARTITION(partition.min_nodes), NUMBER, "minimums/nodes|min nodes per job" },
    { PARTITION(partition.max_nodes), NUMBER, "maximums/nodes|maximum_nodes_per_job" },
    { PARTITION(partition.max_cpus_per_node), NUMBER,
      "maximums/cpus_per_node|maximum_cpus_per_node" },
    { PARTITION(partition.max_cpus_per_socket), NUMBER, "maximums/cpus_per_socket" },
    { PARTITION(partition.terms.default_mib_per_cpu), LIMIT,
      "defaults/partition_memory_per_cpu|default_memory_per_cpu" },
    { PARTITION(partition.terms.default_mib_per_node), LIMIT,
      "defaults/partition_memory_per_node|default_memory_per_node" },
    { PARTITION(partition.terms.max_mib_per_cpu), LIMIT,
      "maximums/partition_memory_per_cpu|maximum_memory_per_cpu" },
    { PARTITION(partition.terms.max_mib_per_node), LIMIT,
      "maximums/partition_memory_per_node|maximum_memory_per_node" },
    { PARTITION(partition.qos), TEXT, "qos/assigned|qos" },
    { PARTITION(partition.allow_groups), TEXT, "groups/allowed|allowed_groups" },
    { PARTITION(partition.allow_accounts), TEXT, "accounts/allowed|allowed_accounts" },
    { PARTITION(partition.deny_accounts), TEXT, "accounts/deny|denied_accounts" },
    { PARTITION(partition.allow_qos), TEXT, "qos/allowed|allowed_qos" },
    { PARTITION(partition.deny_qos), TEXT, "qos/deny|denied_qos" },
    { PARTITION(max_share), NUMBER, "maximums/shares" },
    { PARTITION(default_memory), BITS, "defaults/memory_per_cpu" },
    { PARTITION(max_memory), BITS, "maximums/memory_per_cpu" },
    { PARTITION(exclusive), TEXT, "partition/exclusive" },
    { PARTITION(alloc_nodes), TEXT, "nodes/allowed_allocation|allowed_allocation_nodes" },
    { PARTITION(alternate), TEXT, "alternate|alternative" },
    { PARTITION(flags), RAW, "flags" },
    { PARTITION(preempt_mode), RAW, "preempt_mode" },
    { PARTITION(select_type), RAW, "select_type" },

    { RESERVATION(reservation.name), TEXT, "name" },
    { RESERVATION(reservation.start_time), TIME, "start_time" },
    { RESERVATION(reservation.end_time), TIME, "end_time" },
    { RESERVATION(reservation.nodelist), TEXT, "node_list" },
    { RESERVATION(reservation.partition), TEXT, "partition" },
    { RESERVATION(reservation.licenses), TEXT, "licenses" },
    { RESERVATION(reservation.users), TEXT, "users" },
    { RESERVATION(reservation.groups), TEXT, "groups" },
    { RESERVATION(reservation.accounts), TEXT, "accounts" },
    { RESERVATION(purge_s), LIMIT, "purge_completed/time" },
    { RESERVATION(watts), NUMBER, "watts" },
    { RESERVATION(flags), RAW, "flags" },
    { RESERVATION(partial_nodes), RAW, "core_specializations" },

    { LICENSE(license.name), TEXT, "LicenseName" },
    { LICENSE(license.total), NUMBER, "Total" },
    { LICENSE(license.used), NUMBER, "Used" },
    { LICENSE(license.reserved), NUMBER, "Reserved" },
    { LICENSE(deficit), NUMBER, "LastDeficit" },
    { LICENSE(nodes), TEXT, "Nodes" },
};

static int64_t number_of(enum member_type type, json_t *value)
{
    int64_t number = values_number(value);

    if (type == BITS)
        return json_integer_value(value);
    if (type == SHORT && number >= NO_VAL16)
        return NONE;
    if ((type == LIMIT || type == ID) && number == 0)
        return NONE;
    return type == MINUTES && number != NONE ? number * MINUTE_S : number;
}

static const char *in_decimal(int64_t number, struct pool *pool)
{
    char text[TEXT_MAX_DIGITS + 1];

    if (number == NONE)
        return NULL;
    snprintf(text, sizeof text, "%lld", (long long)number);
    return pool_text(pool, text);
}

static void fill_member(void *member, enum member_type type, json_t *value, struct pool *pool)
{
    switch (type) {
    case TEXT:
        *(const char **)member = values_joined(value, pool);
        break;
    case DECIMAL:
    case ID:
        *(const char **)member = in_decimal(number_of(type, value), pool);
        break;
    case TIME:
        *(struct moment *)member = moment_in_utc(values_number(value));
        break;
    case RAW:
        *(json_t **)member = value;
        break;
    default:
        *(int64_t *)member = number_of(type, value);
    }
}

void json_draft_fill(union draft *draft, enum kind kind, json_t *record, struct pool *pool)
{
    memset(draft, 0, sizeof *draft);
    record_init(kind, draft);
    for (int i = 0; i < ARRAY_LEN(mappings); i++) {
        const struct mapping *row = &mappings[i];
        void *member = (char *)draft + row->offset;

        if (row->kind == kind)
            fill_member(member, row->type, values_find(record, row->paths), pool);
    }
}
