/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/node.h"

#include <string.h>

#include "read/slurm/node_report.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define FREE_TEXT_KEYS "Reason Comment Extra"
#define KEYS_BEHIND_REASON                                                                         \
    "Comment Extra InstanceId InstanceType ReservationName TLSCertTokenSet Topology Parameters"

/* Before 21.08, flags were marks behind the state, or stood in its place. */
#define OLD_MARKS "*~#%!$@^-"
static const struct {
    const char *old, *now;
} old_states[] = {
    { "*", "NOT_RESPONDING" },         { "~", "POWERED_DOWN" },         { "#", "POWERING_UP" },
    { "%", "POWERING_DOWN" },          { "!", "POWER_DOWN" },           { "$", "MAINTENANCE" },
    { "@", "REBOOT_REQUESTED" },       { "^", "REBOOT_ISSUED" },        { "-", "PLANNED" },
    { "MAINT", "MAINTENANCE" },        { "POWER", "POWERED_DOWN" },     { "DRAINED", "IDLE+DRAIN" },
    { "DRAINING", "ALLOCATED+DRAIN" }, { "FAILING", "ALLOCATED+FAIL" },
};

static void append_state_word(struct strbuf *out, const char *word, size_t len)
{
    strbuf_separate(out, "+");
    for (int i = 0; i < ARRAY_LEN(old_states); i++) {
        if (text_after(word, old_states[i].old) == word + len) {
            strbuf_puts(out, old_states[i].now);
            return;
        }
    }
    strbuf_add(out, word, len);
}

/* The state as today's releases spell it. */
static const char *read_state(struct pool *pool, struct keyvalues record)
{
    const char *at = text_or(keyvalues_text(record, "State"), "");
    struct strbuf state = { 0 };
    const char *pooled;

    for (at += strspn(at, "+"); *at; at += strspn(at, "+")) {
        size_t len = strchr(OLD_MARKS, *at) ? 1 : strcspn(at, "+" OLD_MARKS);

        append_state_word(&state, at, len);
        at += len;
    }
    pooled = pool_text(pool, state.data);
    strbuf_release(&state);
    return pooled;
}

/* If "user@time]" is at text, fill that in and return what follows; otherwise NULL. */
static const char *read_stamp(struct pool *pool, const char *text, struct node *node)
{
    size_t len = strcspn(text, "[]" TEXT_BLANKS);
    const char *at = memrchr(text, '@', len);

    if (text[len] != ']' || !at)
        return NULL;
    node->reason_time = moment_parse(pool_text_n(pool, at + 1, (size_t)(text + len - at - 1)));
    if (!moment_is_known(node->reason_time))
        return NULL;
    node->reason_user = pool_text_n(pool, text, (size_t)(at - text));
    return text + len + 1;
}

/* Take the first " [user@time]" out of the reason. */
static void take_stamp(struct pool *pool, char *reason, struct node *node)
{
    for (char *open = strstr(reason, " ["); open; open = strstr(open + 1, " [")) {
        const char *rest = read_stamp(pool, open + strlen(" ["), node);

        if (rest) {
            memmove(open, rest, strlen(rest) + 1);
            return;
        }
    }
}

/* Append the lines from text up to end, each without its padding and with a blank behind it. */
static void join_lines(struct strbuf *out, const char *text, const char *end)
{
    while (text < end) {
        size_t len = MIN(strcspn(text, "\n"), (size_t)(end - text));

        strbuf_add(out, text, len);
        strbuf_truncate(out, text_trimmed_len(out->data, out->len));
        strbuf_putc(out, ' ');
        text = text_skip_blanks(text + len);
    }
}

/* words start with Reason, which runs up to the next of the few keys that come behind it. */
static void read_reason(struct pool *pool, struct keyvalues words, struct node *node)
{
    const char *start = words.v[0].value_start;
    int next = keyvalues_find_any(words, KEYS_BEHIND_REASON);
    struct strbuf reason = { 0 };

    join_lines(&reason, start, next < words.n ? words.v[next].key_start : strchr(start, '\0'));
    if (reason.len && !text_after(reason.data, "(null) ")) {
        take_stamp(pool, reason.data, node);
        node->reason = pool_text(pool, reason.data);
    }
    strbuf_release(&reason);
}

static void read_hardware(struct keyvalues record, struct node *node)
{
    int64_t sockets = keyvalues_number(record, "Sockets");
    int64_t per_socket = keyvalues_number(record, "CoresPerSocket");

    if (sockets > 0 && sockets <= MAX_CPUS && per_socket > 0 && per_socket <= MAX_CPUS)
        node->cores = sockets * per_socket;
    if (node->cores > 0)
        node->sockets = sockets;
    node->threads = keyvalues_number(record, "ThreadsPerCore");
    node->free_mem_mib = keyvalues_number(record, "FreeMem");
    node->load_percent = text_hundredths(keyvalues_text(record, "CPULoad"));
}

static void read_resources(struct pool *pool, struct keyvalues record, struct node *node)
{
    struct node_report report = {
        .cpu_tot = keyvalues_number(record, "CPUTot"),
        .cpu_efctv = keyvalues_number(record, "CPUEfctv"),
        .cpu_alloc = keyvalues_number(record, "CPUAlloc"),
        .core_spec_count = keyvalues_number(record, "CoreSpecCount"),
        .real_memory = keyvalues_number(record, "RealMemory"),
        .alloc_mem = keyvalues_number(record, "AllocMem"),
        .mem_spec_limit = keyvalues_number(record, "MemSpecLimit"),
        .gres = keyvalues_text(record, "Gres"),
        .gres_used = keyvalues_text(record, "GresUsed"),
        .cfg_tres = keyvalues_text(record, "CfgTRES"),
    };

    if (keyvalues_have(record, "AllocTRES"))
        report.alloc_tres = text_or(keyvalues_text(record, "AllocTRES"), "");
    node_report_apply(&report, node, pool);
}

/* A record made by hand may have few keys. One with these is scontrol's, and must have more. */
static bool is_from_scontrol(struct keyvalues record)
{
    if (keyvalues_have(record, "CPULoad"))
        return true;
    return keyvalues_number(record, "CPUAlloc") >= 0 && keyvalues_have(record, "CoresPerSocket");
}

/* What is wrong with the record, or NULL. */
static const char *fault_of(struct keyvalues record, const struct node *node)
{
    if (text_number(keyvalues_text(record, "CPUTot")) < 0)
        return "has no number for CPUTot; is this the output of \"scontrol show node\"?";
    if (!node->state.text && is_from_scontrol(record))
        return "has no State; its record is truncated";
    if (node->cores > 0 && node->threads < 0 && keyvalues_have(record, "AllocMem"))
        return "has no ThreadsPerCore; its record is truncated";
    return NULL;
}

int scontrol_read_node(struct builder *builder, struct keyvalues record, struct error *err)
{
    struct pool *pool = builder_pool(builder);
    int free_text = keyvalues_find_any(record, FREE_TEXT_KEYS);
    const char *fault;
    struct node node;

    record_init(KIND_NODE, &node);
    node.topology = keyvalues_text(record, "Topology"); /* it comes behind the free text */
    if (keyvalues_find(record, "Reason") == free_text)
        read_reason(pool, keyvalues_from(record, free_text), &node);
    /* scontrol puts free text last, and what looks like a key there is none. */
    if (keyvalues_find(record, "CPUTot") < free_text && keyvalues_find(record, "State") < free_text)
        record = keyvalues_before(record, free_text);
    node.name = keyvalues_text(record, "NodeName");
    node.hostname = keyvalues_text(record, "NodeHostName");
    node.state.text = read_state(pool, record);
    node.features = keyvalues_text_or(record, "AvailableFeatures", "Features");
    if (keyvalues_have(record, "ActiveFeatures"))
        node.active_features = text_or(keyvalues_text(record, "ActiveFeatures"), NODE_NO_FEATURES);
    node.partitions = keyvalues_text(record, "Partitions");
    read_hardware(record, &node);
    read_resources(pool, record, &node);
    fault = fault_of(record, &node);
    if (fault)
        return error_set(err, "node \"%.80s\" %s", text_or(node.name, ""), fault);
    return builder_add(builder, KIND_NODE, &node, err);
}
