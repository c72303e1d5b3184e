/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/fields.h"

#include <string.h>

#include "util/text.h"
#include "util/xalloc.h"

#define AT(record, member) .offset = offsetof(struct record, member)
#define AMOUNT(record, list, kind) AT(record, list), FIELD_AMOUNT, .resource = (kind)

static const struct field cluster_fields[] = {
    { "hostname", AT(cluster, name) },
    { "time", AT(cluster, time), FIELD_TIME, FIELD_DRIFTS },
    { "slurm_version", AT(cluster, slurm_version) },
    { "tree_width", AT(cluster, tree_width), FIELD_NUMBER },
    { "routing", AT(cluster, routing) },
    { "preempt_type", AT(cluster, preempt_type) },
    { "preempt_mode", AT(cluster, preempt_mode) },
    { "exempt_priority", AT(cluster, exempt_priority), FIELD_NUMBER },
    { "private_data", AT(cluster, private_data) },
    { "fabric_gaps", AT(cluster, fabric_gaps) },
    { "topology", AT(cluster, topology), FIELD_TEXT, FIELD_DRIFTS, .since = 2 },
    { "block_sizes", AT(cluster, block_sizes), .since = 2 },
    { "switch_order", AT(cluster, switch_order), FIELD_TEXT, FIELD_DRIFTS },
    { "state_format", AT(cluster, state_format), FIELD_NUMBER, FIELD_DRIFTS, .since = 2 },
    { "next_job_id", AT(cluster, next_job_id), FIELD_NUMBER, FIELD_DRIFTS, .since = 2 },
};

static const struct field node_fields[] = {
    { "node", AT(node, name) },
    { "state", AT(node, state.text) },
    { "reason", AT(node, reason), .alias = "reason" },
    { "reason_user", AT(node, reason_user), .alias = "user" },
    { "reason_time", AT(node, reason_time), FIELD_TIME },
    { "cpus", AMOUNT(node, configured, RESOURCE_CPU) },
    { "cores", AT(node, cores), FIELD_NUMBER },
    { "threads", AT(node, threads), FIELD_NUMBER },
    { "gpus", AMOUNT(node, configured, RESOURCE_GPU) },
    { "memory", AT(node, mem_mib), FIELD_NUMBER },
    { "free_memory", AT(node, free_mem_mib), FIELD_NUMBER, FIELD_DRIFTS },
    { "load", AT(node, load_percent), FIELD_HUNDREDTHS, FIELD_DRIFTS },
    { "features", AT(node, features) },
    { "partitions", AT(node, partitions) },
    { "hidden_cpus", AMOUNT(node, hidden, RESOURCE_CPU) },
    { "hidden_gpus", AMOUNT(node, hidden, RESOURCE_GPU) },
    { "hostname", AT(node, hostname), .since = 2 },
    { "topology", AT(node, topology), .since = 2 },
    { "used_cpus", AMOUNT(node, in_use, RESOURCE_CPU), .flags = FIELD_UNSTORED },
    { "used_gpus", AMOUNT(node, in_use, RESOURCE_GPU), .flags = FIELD_UNSTORED },
};

/* Where PTP has a customary key, it is ours too. */
static const struct field job_fields[] = {
    { "id", AT(job, id) },
    { "array_id", AT(job, array_id) },
    { "array_tasks", AT(job, array_tasks) },
    { "het_id", AT(job, het_id) },
    { "het_offset", AT(job, het_offset), FIELD_NUMBER },
    { "name", AT(job, name), .alias = "job" },
    { "owner", AT(job, owner), .alias = "user" },
    { "group", AT(job, group), .alias = "group" },
    { "account", AT(job, account), .alias = "account" },
    { "qos", AT(job, qos) },
    { "queue", AT(job, partition) },
    { "state", AT(job, state.text) },
    { "reason", AT(job, reason), .alias = "reason" },
    { "priority", AT(job, priority), FIELD_NUMBER, FIELD_DRIFTS },
    { "wall", AT(job, limit_s), FIELD_NUMBER },
    { "queuedate", AT(job, submit_time), FIELD_TIME },
    { "dispatchdate", AT(job, start_time), FIELD_TIME },
    { "enddate", AT(job, end_time), FIELD_TIME },
    { "preemptdate", AT(job, preemptable_time), FIELD_TIME },
    { "nodes", AT(job, node_count), FIELD_NUMBER },
    { "totalcores", AMOUNT(job, total, RESOURCE_CPU) },
    { "totalgpus", AMOUNT(job, total, RESOURCE_GPU) },
    { "nodelist", AT(job, nodelist), FIELD_HOSTS },
    { "alloc", AT(job, allocations), FIELD_ALLOCATIONS },
    { "reservation", AT(job, reservation), .alias = "reservation" },
    { "features", AT(job, features) },
    { "licenses", AT(job, licenses), .alias = "license" },
    { "required", AT(job, required) },
    { "excluded", AT(job, excluded) },
    { "dependency", AT(job, dependency), .since = 2 },
};

static const struct field partition_fields[] = {
    { "partition", AT(partition, name) },
    { "state", AT(partition, state) },
    { "nodelist", AT(partition, nodelist), FIELD_HOSTS },
    { "preempt_mode", AT(partition, preempt_mode) },
    { "tier", AT(partition, tier), FIELD_NUMBER },
    { "grace", AT(partition, grace_s), FIELD_NUMBER },
    { "topology", AT(partition, topology), .since = 2 },
};

static const struct field qos_fields[] = {
    { "qos", AT(qos, name) },
    { "preempts", AT(qos, preempts) },
    { "preempt_mode", AT(qos, preempt_mode) },
    { "grace", AT(qos, grace_s), FIELD_NUMBER },
};

static const struct field switch_fields[] = {
    { "switch", AT(netswitch, name) },
    { "kind", AT(netswitch, kind) },
    { "nodelist", AT(netswitch, nodelist), FIELD_HOSTS },
    { "switches", AT(netswitch, switchlist), FIELD_HOSTS },
    { "description", AT(netswitch, description) },
    { "guid", AT(netswitch, guid) },
    { "link_speed", AT(netswitch, link_speed), FIELD_NUMBER },
    { "block_index", AT(netswitch, block_index), FIELD_NUMBER, .since = 2 },
    { "origin", AT(netswitch, origin), FIELD_TEXT, FIELD_UNSTORED },
};

#define LAYOUT(record, fields) sizeof(struct record), fields, ARRAY_LEN(fields)

const struct record_type record_types[KIND_COUNT] = {
    [KIND_CLUSTER] = { "cluster", "cluster", "sys", LAYOUT(cluster, cluster_fields) },
    [KIND_NODE] = { "node", "nodes", "n-", LAYOUT(node, node_fields) },
    [KIND_JOB] = { "job", "jobs", "j", LAYOUT(job, job_fields) },
    [KIND_PARTITION] = { "partition", "partitions", "p-", LAYOUT(partition, partition_fields) },
    [KIND_QOS] = { "qos", "qoses", "q-", LAYOUT(qos, qos_fields) },
    [KIND_SWITCH] = { "switch", "switches", "s-", LAYOUT(netswitch, switch_fields) },
    [KIND_PHYSICAL_SWITCH] = { "chip", "chips", "c-", LAYOUT(netswitch, switch_fields) },
};

static void *member_of(const struct field *field, void *record)
{
    return (char *)record + field->offset;
}

void record_init(enum kind kind, void *record)
{
    memset(record, 0, record_types[kind].size);
    FOR_EACH_FIELD (field, kind) {
        if (field_is_number(field) && field->type != FIELD_AMOUNT)
            *(int64_t *)member_of(field, record) = NONE;
    }
}

int record_fail(enum kind kind, const void *record, struct error *err)
{
    return error_at(err, "%s \"%.80s\"", record_types[kind].noun, text_or(record_key(record), ""));
}

const struct field *field_find(enum kind kind, const char *key)
{
    FOR_EACH_FIELD (field, kind) {
        if (field->key[0] == key[0] && strcmp(field->key, key) == 0)
            return field;
    }
    return NULL;
}

int64_t field_number(const struct field *field, const void *record)
{
    const void *member = field_member(field, record);

    if (field->type == FIELD_AMOUNT)
        return resources_count(*(const struct resources *const *)member, field->resource);
    return *(const int64_t *)member;
}

void field_set_text(const struct field *field, void *record, const char *text)
{
    *(const char **)member_of(field, record) = text;
}

void field_set_number(const struct field *field, void *record, int64_t number, struct pool *pool)
{
    if (field->type == FIELD_AMOUNT)
        resources_put_count(pool, member_of(field, record), field->resource, number);
    else
        *(int64_t *)member_of(field, record) = number;
}

static bool has_allocations(const struct field *field, const void *record)
{
    const struct allocations *allocations = field_member(field, record);

    return allocations->n > 0;
}

bool field_equal(const struct field *field, const void *a, const void *b)
{
    if (field_is_text(field))
        return text_equal(field_text(field, a), field_text(field, b));
    if (field_is_number(field))
        return field_number(field, a) == field_number(field, b);
    return !has_allocations(field, a) && !has_allocations(field, b);
}
