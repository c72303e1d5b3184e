/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record of "scontrol show node". */
#include "read/scontrol/listings.h"

#include <stdio.h>
#include <string.h>

#include "read/slurm/report.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

#define FREE_TEXT_KEYS "Reason Comment Extra"
#define KEYS_BEHIND_REASON                                                                         \
    "Comment Extra InstanceId InstanceType ReservationName TLSCertTokenSet Topology Parameters"
#define REASON_PADDING "        " /* before each further line of a reason, even with -o */

/* Before 21.08, a flag was a mark behind the state, as in "IDLE*", or a word in the state's place,
 * such as "DRAINED". */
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

    for (at += strspn(at, "+"); *at; at += strspn(at, "+")) {
        size_t len = strchr(OLD_MARKS, *at) ? 1 : strcspn(at, "+" OLD_MARKS);

        append_state_word(&state, at, len);
        at += len;
    }
    return pool_take_text(pool, &state);
}

/* The " [user@time]" that scontrol puts behind the first line of a reason. */
struct stamp {
    const char *start, *at, *end; /* at is the "@"; all are NULL if there is no stamp */
};

static struct stamp stamp_at(const char *start)
{
    const char *inside = start + strlen(" [");
    size_t len = strcspn(inside, "[]\n");
    const char *at = memrchr(inside, '@', len);

    if (inside[len] != ']' || !at || at + strcspn(at, "0123456789]") == inside + len)
        return (struct stamp){ 0 };
    return (struct stamp){ start, at, inside + len + 1 };
}

static struct moment stamp_time(struct pool *pool, struct stamp stamp)
{
    return moment_parse(pool_text_n(pool, stamp.at + 1, (size_t)(stamp.end - stamp.at - 2)));
}

/* Whether the first line of a reason can end at text. In the layout of -o, blanks or a key stand
 * for the line end. */
static bool ends_first_line(const char *text, bool is_one_line)
{
    const char *next = text + strspn(text, " ");
    char key[sizeof "TLSCertTokenSet"];

    if (*next == '\n' || !*next)
        return true;
    if (!is_one_line)
        return false;
    snprintf(key, sizeof key, "%.*s", (int)strcspn(next, "=" TEXT_BLANKS), next);
    return next - text > 1 || text_in_list(KEYS_BEHIND_REASON, ' ', key);
}

/* A reason may quote an older reason with its stamp, so the real stamp is the stamp that ends the
 * first line. Where blanks were squeezed, no stamp may seem to end a line; the first stamp with a
 * valid time then counts. */
static struct stamp find_stamp(struct pool *pool, const char *reason, bool is_one_line)
{
    const char *line_end = strchrnul(reason, '\n');
    struct stamp first = { 0 };

    for (const char *at = strstr(reason, " ["); at && at < line_end; at = strstr(at + 1, " [")) {
        struct stamp stamp = stamp_at(at);

        if (stamp.start && ends_first_line(stamp.end, is_one_line))
            return stamp;
        if (stamp.start && !first.start && moment_is_known(stamp_time(pool, stamp)))
            first = stamp;
    }
    return first;
}

/* Append the lines from text up to end, each without its padding and with a blank behind it. */
static void join_lines(struct strbuf *out, const char *text, const char *end)
{
    text += strspn(text, "\n");
    while (text < end) {
        size_t len = 1;

        while (text + len < end && text[len] != '\n' && !text_after(text + len, REASON_PADDING))
            len++;
        strbuf_add(out, text, len);
        strbuf_truncate(out, text_trimmed_len(out->data, out->len));
        strbuf_putc(out, ' ');
        text = text_skip_blanks(text + len);
    }
}

/* The index of the first key of Slurm's behind text; else words.n. words start with Reason. If
 * Reason starts a line, so do all of Slurm's keys. */
static int find_key_behind(struct keyvalues words, const char *text)
{
    int indent = words.v[0].indent;

    for (int i = 0; i < words.n; i++) {
        const struct keyvalue *word = &words.v[i];

        if (word->key_start < text || (indent >= 0 && word->indent != indent))
            continue;
        if (text_in_list(KEYS_BEHIND_REASON, ' ', word->key))
            return i;
    }
    return words.n;
}

/* words start with Reason. Returns where the reason's text ends. */
static const char *read_reason(struct pool *pool, struct keyvalues words, struct node *node)
{
    const char *start = words.v[0].value_start;
    struct stamp stamp = find_stamp(pool, start, words.v[0].indent < 0);
    int next = find_key_behind(words, text_or(stamp.end, start));
    const char *end = next < words.n ? words.v[next].key_start : strchr(start, '\0');
    struct strbuf reason = { 0 };

    if (stamp.start) {
        const char *user = stamp.start + strlen(" [");

        node->reason_user = pool_text_n(pool, user, (size_t)(stamp.at - user));
        node->reason_time = stamp_time(pool, stamp);
        join_lines(&reason, start, stamp.start);
        start = text_skip_blanks(stamp.end);
    }
    join_lines(&reason, start, end);
    if (!text_equal(reason.data, "(null) "))
        node->reason = pool_text(pool, reason.data);
    strbuf_release(&reason);
    return end;
}

/* Topology comes behind the free text, and only Parameters behind Topology. */
static const char *find_topology(struct keyvalues words, const char *from)
{
    int index = keyvalues_find_last(words, "Topology");
    const struct keyvalue *word = index < 0 ? NULL : &words.v[index];
    const char *rest;

    if (!word || word->key_start < from)
        return NULL;
    if (words.v[0].indent >= 0)
        return word->indent == words.v[0].indent ? word->value : NULL;
    rest = text_skip_blanks(word->value_start + strlen(word->value));
    if (*rest && !text_after(rest, "Parameters="))
        return NULL;
    return strchr(word->value, ':') ? word->value : NULL;
}

/* words start with the first of Reason, Comment and Extra. */
static void read_free_text(struct pool *pool, struct keyvalues words, struct node *node)
{
    const char *rest = words.v[0].value_start;

    if (text_equal(words.v[0].key, "Reason"))
        rest = read_reason(pool, words, node);
    if (!node->topology)
        node->topology = find_topology(words, rest);
}

static void read_features(struct pool *pool, struct keyvalues record, struct node *node)
{
    node->features = keyvalues_name(record, "AvailableFeatures", "ActiveFeatures", pool);
    if (!node->features) /* before 16.05 */
        node->features = keyvalues_name(record, "Features", "Gres", pool);
    if (keyvalues_have(record, "ActiveFeatures"))
        node->active_features =
            text_or(keyvalues_name(record, "ActiveFeatures", "Gres", pool), NODE_NO_FEATURES);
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
    node->tmp_disk_mib = keyvalues_number(record, "TmpDisk");
    node->free_mem_mib = keyvalues_number(record, "FreeMem");
    node->load_percent = text_hundredths(keyvalues_text(record, "CPULoad"));
}

/* "RestrictedCoresPerGPU=2(0-3,8-11)" */
static void read_restricted_cores(struct pool *pool, struct keyvalues record, struct node *node)
{
    const char *value = keyvalues_text(record, "RestrictedCoresPerGPU");
    const char *ids;

    if (!value)
        return;
    node->restricted_per_gpu = text_scan_number(&value);
    ids = text_after(value, "(");
    if (ids && text_is_digit(*ids))
        node->restricted_cores = pool_text_n(pool, ids, strcspn(ids, ")"));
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

/* State is left to the builder, which notes the state's flags in today's spelling. */
static void note_settings(struct pool *pool, struct keyvalues words, struct node *node)
{
    int state = keyvalues_find_any(words, "State");

    scontrol_note_settings(pool, &node->unmodelled, KIND_NODE, keyvalues_before(words, state));
    scontrol_note_settings(pool, &node->unmodelled, KIND_NODE, keyvalues_from(words, state + 1));
}

/* A record made by hand may have few keys. A record with these keys is from scontrol, and must have
 * the other keys too. */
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
    node.topology = keyvalues_text(keyvalues_before(record, free_text), "Topology");
    if (free_text < record.n)
        read_free_text(pool, keyvalues_from(record, free_text), &node);
    /* scontrol puts free text last, so what looks like a key there is only text. */
    if (keyvalues_find(record, "CPUTot") < free_text && keyvalues_find(record, "State") < free_text)
        record = keyvalues_before(record, free_text);
    node.name = keyvalues_text(record, "NodeName");
    node.hostname = keyvalues_text(record, "NodeHostName");
    node.state.text = read_state(pool, record);
    node.owner = keyvalues_person(record, "Owner", pool);
    node.mcs_label = keyvalues_name(record, "MCS_label", "NextState Partitions BootTime", pool);
    read_features(pool, record, &node);
    node.partitions = keyvalues_name(record, "Partitions", "BootTime", pool);
    read_hardware(record, &node);
    read_restricted_cores(pool, record, &node);
    read_resources(pool, record, &node);
    note_settings(pool, keyvalues_before(record, free_text), &node);
    fault = fault_of(record, &node);
    if (fault)
        return error_set(err, "node \"%.80s\" %s", text_or(node.name, ""), fault);
    return builder_add(builder, KIND_NODE, &node, err);
}
