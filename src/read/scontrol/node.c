/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records that only administrators can put text into: nodes, partitions and settings. */
#include "read/scontrol/scontrol.h"

#include <stdlib.h>
#include <string.h>

#include "read/slurm/gres.h"
#include "read/slurm/settings.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* Before 21.08, flags were marks behind the state, or stood in its place. */
static const struct {
    const char *old, *now;
} old_states[] = {
    { "*", "NOT_RESPONDING" },         { "~", "POWERED_DOWN" },         { "#", "POWERING_UP" },
    { "%", "POWERING_DOWN" },          { "!", "POWER_DOWN" },           { "$", "MAINTENANCE" },
    { "@", "REBOOT_REQUESTED" },       { "^", "REBOOT_ISSUED" },        { "-", "PLANNED" },
    { "MAINT", "MAINTENANCE" },        { "POWER", "POWERED_DOWN" },     { "DRAINED", "IDLE+DRAIN" },
    { "DRAINING", "ALLOCATED+DRAIN" }, { "FAILING", "ALLOCATED+FAIL" },
};

static void translate_state(struct strbuf *out, const char *state)
{
    while (*(state += strspn(state, "+"))) {
        size_t len = strcspn(state, "+*~#%!$@^-");
        const char *now = NULL;

        len += len == 0;
        for (int i = 0; i < ARRAY_LEN(old_states); i++) {
            if (text_after(state, old_states[i].old) == state + len)
                now = old_states[i].now;
        }
        strbuf_separate(out, "+");
        strbuf_add(out, text_or(now, state), now ? strlen(now) : len);
        state += len;
    }
}

/* Take " [user@time]" out of the reason. */
static void take_stamp(struct snapshot *snap, struct strbuf *reason, struct node *node)
{
    for (char *open = reason->data; (open = strstr(open, " [")); open++) {
        char *at = open + 2 + strcspn(open + 2, "[]" TEXT_BLANKS), *close = at;
        char when[20];

        at -= sizeof when;
        if (*close != ']' || at < open + 2 || *at != '@')
            continue;
        memcpy(when, at + 1, sizeof when - 1);
        when[sizeof when - 1] = '\0';
        node->reason_time = timestamp_parse(when);
        if (node->reason_time < 0)
            continue;
        *at = '\0';
        node->reason_user = snapshot_intern(snap, open + 2);
        memmove(open, close + 1, strlen(close + 1) + 1);
        strbuf_truncate(reason, strlen(reason->data));
        return;
    }
}

/* The reason runs up to the next of the few keys that scontrol prints behind it. */
static void read_reason(struct snapshot *snap, struct keyvalues *words, struct node *node,
                        struct strbuf *reason)
{
    const char *text = words->list.v[words->first].start + strlen("Reason=");
    int next = keyvalues_find_any(words, "Comment Extra InstanceId InstanceType ReservationName "
                                         "TLSCertTokenSet Topology Parameters");
    const char *end = next < words->end ? words->list.v[next].start : strchr(text, '\0');

    while (text < end) {
        size_t len = strcspn(text, "\n");

        len = len < (size_t)(end - text) ? len : (size_t)(end - text);
        strbuf_add(reason, text, len);
        while (reason->len && text_is_blank(reason->data[reason->len - 1]))
            strbuf_truncate(reason, reason->len - 1);
        strbuf_putc(reason, ' ');
        text = text_skip_blanks(text + len);
    }
    if (reason->len && !text_after(reason->data, "(null) ")) {
        take_stamp(snap, reason, node);
        node->reason = reason->data;
    }
}

static void read_sizes(const struct keyvalues *words, struct node *node)
{
    int64_t sockets = keyvalues_number(words, "Sockets"),
            per = keyvalues_number(words, "CoresPerSocket");
    const char *load = keyvalues_text(words, "CPULoad"), *used = keyvalues_text(words, "GresUsed");
    struct error not_a_number;

    node->cpus = keyvalues_number(words, "CPUTot");
    node->used_cpus = keyvalues_number(words, "CPUAlloc");
    node->threads = keyvalues_number(words, "ThreadsPerCore");
    if (sockets > 0 && sockets <= MAX_CPUS && per > 0 && per <= MAX_CPUS)
        node->cores = sockets * per;
    node->gpus = gres_count(keyvalues_text(words, "Gres"));
    if (node->gpus == 0)
        node->gpus = gres_count(keyvalues_text(words, "CfgTRES"));
    node->used_gpus = gres_count(used ? used : keyvalues_text(words, "AllocTRES"));
    node->mem_mib = keyvalues_number(words, "RealMemory");
    node->free_mem_mib = keyvalues_number(words, "FreeMem");
    if (load)
        field_parse(field_find(KIND_NODE, "load"), node, load, &not_a_number);
}

static int check_node(const struct keyvalues *words, const struct node *node, struct error *err)
{
    const char *fault = NULL;

    if (text_number(keyvalues_text(words, "CPUTot")) < 0)
        fault = "has no number for CPUTot; is this the output of \"scontrol show node\"?";
    else if (!node->state &&
             (keyvalues_find(words, "CPULoad") >= 0 ||
              (node->used_cpus >= 0 && keyvalues_find(words, "CoresPerSocket") >= 0)))
        fault = "has no State; its record is truncated";
    else if (node->cores > 0 && node->threads < 0 && keyvalues_find(words, "AllocMem") >= 0)
        fault = "has no ThreadsPerCore; its record is truncated";
    return fault ? error_set(err, "node \"%.80s\" %s", text_or(node->name, ""), fault) : 0;
}

int scontrol_read_node(struct snapshot *snap, struct keyvalues *words, struct error *err)
{
    struct strbuf state = { 0 }, reason = { 0 };
    int free_text = keyvalues_find_any(words, "Reason Comment Extra"), rc;
    struct node node;

    record_init(KIND_NODE, &node);
    words->first = free_text;
    if (keyvalues_find(words, "Reason") == free_text)
        read_reason(snap, words, &node, &reason);
    words->first = 0;
    if (keyvalues_find(words, "CPUTot") < free_text && keyvalues_find(words, "State") < free_text)
        words->end = free_text;
    node.name = keyvalues_text(words, "NodeName");
    translate_state(&state, text_or(keyvalues_text(words, "State"), ""));
    node.state = state.data;
    node.features =
        text_or(keyvalues_text(words, "AvailableFeatures"), keyvalues_text(words, "Features"));
    node.partitions = keyvalues_text(words, "Partitions");
    read_sizes(words, &node);
    rc = check_node(words, &node, err) < 0 ? -1 : snapshot_add(snap, KIND_NODE, &node, err);
    strbuf_release(&state);
    strbuf_release(&reason);
    return rc;
}

int scontrol_read_partition(struct snapshot *snap, struct keyvalues *words, struct error *err)
{
    struct partition partition;

    record_init(KIND_PARTITION, &partition);
    partition.name = keyvalues_text(words, "PartitionName");
    partition.state = keyvalues_text(words, "State");
    partition.nodes = keyvalues_text(words, "Nodes");
    partition.preempt_mode = keyvalues_text(words, "PreemptMode");
    partition.grace_s = keyvalues_number(words, "GraceTime");
    partition.tier = keyvalues_number(words, "PriorityTier");
    if (partition.tier < 0) /* one number served for both until 16.05 */
        partition.tier = keyvalues_number(words, "Priority");
    if (!partition.state && keyvalues_find_any(words, "AllowGroups AllocNodes") < words->end)
        return error_set(err, "partition \"%.80s\" has no State; its record is truncated",
                         text_or(partition.name, ""));
    return snapshot_add(snap, KIND_PARTITION, &partition, err);
}

int scontrol_read_config(struct snapshot *snap, const char *text, struct error *err)
{
    struct strbuf tight = { 0 };
    struct keyvalues words = { 0 };
    struct cluster cluster;
    int rc;

    for (; *text; text++) {
        if (*text != ' ')
            strbuf_putc(&tight, *text);
    }
    keyvalues_split(&words, strbuf_str(&tight));
    record_init(KIND_CLUSTER, &cluster);
    cluster.name = keyvalues_text(&words, "ClusterName");
    cluster.slurm_version = keyvalues_text(&words, "SLURM_VERSION");
    cluster.tree_width = keyvalues_number(&words, "TreeWidth");
    cluster.preempt_mode = keyvalues_text(&words, "PreemptMode");
    if (text_in_list(keyvalues_text(&words, "PrivateData"), ',', "jobs"))
        cluster.private_data = "jobs";
    settings_apply(
        &(struct settings){ .route_plugin = keyvalues_text(&words, "RoutePlugin"),
                            .topology_plugin = keyvalues_text(&words, "TopologyPlugin"),
                            .topology_param = keyvalues_text(&words, "TopologyParam"),
                            .preempt_type = keyvalues_text(&words, "PreemptType"),
                            .preempt_params = keyvalues_text(&words, "PreemptParameters") },
        &cluster);
    if (keyvalues_find(&words, "PreemptType") < 0)
        cluster.preempt_type = NULL;
    rc = snapshot_add(snap, KIND_CLUSTER, &cluster, err);
    keyvalues_release(&words);
    strbuf_release(&tight);
    return rc;
}
