/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/fields.h"

#include <string.h>

#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

#define AT(record, member) .offset = offsetof(struct record, member)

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
    { "switch_order", AT(cluster, switch_order), FIELD_TEXT, FIELD_DRIFTS },
};

static const struct field node_fields[] = {
    { "node", AT(node, name) },
    { "state", AT(node, state) },
    { "reason", AT(node, reason), .alias = "reason" },
    { "reason_user", AT(node, reason_user), .alias = "user" },
    { "reason_time", AT(node, reason_time), FIELD_TIME },
    { "cpus", AT(node, cpus), FIELD_NUMBER },
    { "cores", AT(node, cores), FIELD_NUMBER },
    { "threads", AT(node, threads), FIELD_NUMBER },
    { "gpus", AT(node, gpus), FIELD_NUMBER },
    { "memory", AT(node, mem_mib), FIELD_NUMBER },
    { "free_memory", AT(node, free_mem_mib), FIELD_NUMBER, FIELD_DRIFTS },
    { "load", AT(node, load_percent), FIELD_HUNDREDTHS, FIELD_DRIFTS },
    { "features", AT(node, features) },
    { "partitions", AT(node, partitions) },
    { "hidden_cpus", AT(node, hidden_cpus), FIELD_NUMBER },
    { "hidden_gpus", AT(node, hidden_gpus), FIELD_NUMBER },
    { "used_cpus", AT(node, used_cpus), FIELD_NUMBER, FIELD_UNSTORED },
    { "used_gpus", AT(node, used_gpus), FIELD_NUMBER, FIELD_UNSTORED },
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
    { "state", AT(job, state) },
    { "reason", AT(job, reason), .alias = "reason" },
    { "priority", AT(job, priority), FIELD_NUMBER, FIELD_DRIFTS },
    { "wall", AT(job, limit_s), FIELD_NUMBER },
    { "queuedate", AT(job, submit_time), FIELD_TIME },
    { "dispatchdate", AT(job, start_time), FIELD_TIME },
    { "enddate", AT(job, end_time), FIELD_TIME },
    { "preemptdate", AT(job, preemptable_time), FIELD_TIME },
    { "nodes", AT(job, node_count), FIELD_NUMBER },
    { "totalcores", AT(job, cpus), FIELD_NUMBER },
    { "totalgpus", AT(job, gpus), FIELD_NUMBER },
    { "nodelist", AT(job, nodelist), FIELD_HOSTS },
    { "alloc", AT(job, alloc) },
    { "reservation", AT(job, reservation), .alias = "reservation" },
    { "features", AT(job, features) },
    { "licenses", AT(job, licenses), .alias = "license" },
    { "required", AT(job, required) },
    { "excluded", AT(job, excluded) },
};

static const struct field partition_fields[] = {
    { "partition", AT(partition, name) },
    { "state", AT(partition, state) },
    { "nodelist", AT(partition, nodes), FIELD_HOSTS },
    { "preempt_mode", AT(partition, preempt_mode) },
    { "tier", AT(partition, tier), FIELD_NUMBER },
    { "grace", AT(partition, grace_s), FIELD_NUMBER },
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
    { "nodelist", AT(netswitch, nodes), FIELD_HOSTS },
    { "switches", AT(netswitch, switches), FIELD_HOSTS },
    { "description", AT(netswitch, description) },
    { "guid", AT(netswitch, guid) },
    { "link_speed", AT(netswitch, link_speed), FIELD_NUMBER },
    { "origin", AT(netswitch, origin), FIELD_TEXT, FIELD_UNSTORED },
};

#define TYPE(record, fields) sizeof(struct record), fields, ARRAY_LEN(fields)

const struct record_type record_types[KIND_COUNT] = {
    [KIND_CLUSTER] = { "cluster", "sys", TYPE(cluster, cluster_fields) },
    [KIND_NODE] = { "node", "n-", TYPE(node, node_fields) },
    [KIND_JOB] = { "job", "j", TYPE(job, job_fields) },
    [KIND_PARTITION] = { "partition", "p-", TYPE(partition, partition_fields) },
    [KIND_QOS] = { "qos", "q-", TYPE(qos, qos_fields) },
    [KIND_SWITCH] = { "switch", "s-", TYPE(netswitch, switch_fields) },
    [KIND_PHYSICAL_SWITCH] = { "chip", "c-", TYPE(netswitch, switch_fields) },
};

void record_init(enum kind kind, void *record)
{
    const struct record_type *type = &record_types[kind];

    memset(record, 0, type->size);
    for (int i = 0; i < type->field_count; i++) {
        if (!field_is_text(&type->fields[i]))
            field_set_number(&type->fields[i], record, NONE);
    }
}

const char *record_key(const void *record)
{
    return *(const char *const *)record;
}

const struct field *field_find(enum kind kind, const char *key)
{
    const struct record_type *type = &record_types[kind];

    for (int i = 0; i < type->field_count; i++) {
        if (*type->fields[i].key == *key && strcmp(type->fields[i].key, key) == 0)
            return &type->fields[i];
    }
    return NULL;
}

void field_set_text(const struct field *field, void *record, const char *text)
{
    memcpy((char *)record + field->offset, &text, sizeof text);
}

void field_set_number(const struct field *field, void *record, int64_t number)
{
    memcpy((char *)record + field->offset, &number, sizeof number);
}

bool field_equal(const struct field *field, const void *a, const void *b)
{
    if (field_is_text(field))
        return text_equal(field_text(field, a), field_text(field, b));
    return field_number(field, a) == field_number(field, b);
}

const char *field_format(const struct field *field, const void *record, struct strbuf *scratch)
{
    int64_t number;

    if (field_is_text(field))
        return field_text(field, record);
    number = field_number(field, record);
    if (number < 0)
        return NULL;
    strbuf_truncate(scratch, 0);
    if (field->type == FIELD_TIME) {
        timestamp_format(scratch, number);
    } else if (field->type == FIELD_HUNDREDTHS) {
        strbuf_number(scratch, (uint64_t)number / 100, 0);
        strbuf_putc(scratch, '.');
        strbuf_number(scratch, (uint64_t)number % 100, 2);
    } else {
        strbuf_number(scratch, (uint64_t)number, 0);
    }
    return scratch->data;
}

static int64_t parse_hundredths(const char *text)
{
    int64_t whole = text_scan_number(&text), part = 0;

    if (*text == '.')
        part = text_number(text + 1) * (strlen(text) == 2 ? 10 : 1);
    else if (*text)
        return NONE;
    return whole < 0 || whole > INT32_MAX || part < 0 || strlen(text) > 3 ? NONE
                                                                          : whole * 100 + part;
}

int field_parse(const struct field *field, void *record, const char *text, struct error *err)
{
    int64_t number;

    if (field_is_text(field)) {
        field_set_text(field, record, text);
        return 0;
    }
    if (field->type == FIELD_TIME)
        number = timestamp_parse(text);
    else
        number = field->type == FIELD_NUMBER ? text_number(text) : parse_hundredths(text);
    if (number < 0)
        return error_set(err, "\"%.40s\" is not a %s", text,
                         field->type == FIELD_TIME ? "date and time" : "number");
    field_set_number(field, record, number);
    return 0;
}
