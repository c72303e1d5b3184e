/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/job_parts.h"

#include "util/text.h"
#include "util/xalloc.h"

#define COMMENT_KEYS "AdminComment SystemComment Comment Extra SubmitLine MailUser Container"
#define TEXT_KEYS "Command WorkDir StdErr StdIn StdOut BurstBuffer " COMMENT_KEYS
#define KEYS_BEHIND_TEXT                                                                           \
    "Power MailType Switches SegmentSize CpusPerTres MemPerTres TresPerJob TresPerNode "           \
    "TresPerSocket TresPerTask NtasksPerTRES"

#define KEY_BIT(index) (UINT64_C(1) << (index))

enum {
    /* The lines from JobState to Features, which hold no text of the user's. */
    FIRST_FIXED_LINE = 3,
    LAST_FIXED_LINE = 14
};

/* The keys of the body that every release since 2015 prints, with the number of their line. */
static const struct {
    const char *key;
    int line;
    bool is_required;
} body_keys[] = {
    { "UserId", 1, false },         { "GroupId", 1, true },       { "Priority", 2, true },
    { "Nice", 2, false },           { "Account", 2, false },      { "QOS", 2, false },
    { "JobState", 3, true },        { "Reason", 3, false },       { "Dependency", 3, false },
    { "Requeue", 4, true },         { "Restarts", 4, false },     { "BatchFlag", 4, false },
    { "ExitCode", 4, false },       { "RunTime", 5, true },       { "TimeLimit", 5, false },
    { "TimeMin", 5, false },        { "SubmitTime", 6, true },    { "EligibleTime", 6, false },
    { "StartTime", 7, true },       { "EndTime", 7, false },      { "SuspendTime", 8, true },
    { "SecsPreSuspend", 8, false }, { "Partition", 9, true },     { "AllocNode:Sid", 9, false },
    { "ReqNodeList", 10, false },   { "ExcNodeList", 10, false }, { "NodeList", 11, true },
    { "NumNodes", 12, true },       { "NumCPUs", 12, true },      { "CPUs/Task", 12, false },
    { "ReqB:S:C:T", 12, false },    { "MinCPUsNode", 13, true },  { "MinTmpDiskNode", 13, false },
    { "Features", 14, true },       { "Contiguous", 15, true },   { "Licenses", 15, false },
    { "Network", 15, false },
};

static uint64_t keys_in(struct keyvalues words)
{
    uint64_t keys = 0;

    for (int i = 0; i < ARRAY_LEN(body_keys); i++) {
        if (keyvalues_have(words, body_keys[i].key))
            keys |= KEY_BIT(i);
    }
    return keys;
}

static uint64_t required_keys(void)
{
    uint64_t keys = 0;

    for (int i = 0; i < ARRAY_LEN(body_keys); i++) {
        if (body_keys[i].is_required)
            keys |= KEY_BIT(i);
    }
    return keys;
}

unsigned job_parts_end_keys_in(struct keyvalues words)
{
    int power = keyvalues_find_last(words, "Power");
    unsigned end_keys = 0;

    if (keyvalues_have(words, "WorkDir"))
        end_keys |= END_KEY_WORK_DIR;
    if (keyvalues_have(words, "StdIn"))
        end_keys |= END_KEY_STDIO;
    if (power >= 0 && (!*words.v[power].value || text_equal(words.v[power].value, "LEVEL")))
        end_keys |= END_KEY_POWER;
    return end_keys;
}

size_t job_parts_text_size(const char *start, const char *end)
{
    size_t size = 0;

    while (start < end) {
        size_t len = MIN(strcspn(start, "\n"), (size_t)(end - start));

        size += text_trimmed_len(start, len);
        start = text_skip_blanks(start + len);
    }
    return size;
}

bool job_parts_name_fits(struct keyvalues header, const char *end, size_t more)
{
    int name = keyvalues_find_any(header, "JobName Name");

    if (name == header.n)
        return false;
    return job_parts_text_size(header.v[name].value_start, end) + more <= MAX_JOB_NAME_BYTES;
}

/* The words from the JobState at index up to the next JobState. */
static struct keyvalues words_of_state(struct keyvalues record, int index)
{
    struct keyvalues rest = keyvalues_from(record, index + 1);

    return keyvalues_between(record, index, index + 1 + keyvalues_find_any(rest, "JobState"));
}

static int count_keys(struct keyvalues words)
{
    struct keyvalues body =
        keyvalues_before(words, keyvalues_find_any(words, "UserId Priority " TEXT_KEYS));

    return __builtin_popcountll(keys_in(body));
}

/* Of two bodies that are equally complete, whether the later body can only be part of a comment. */
static bool is_in_tail(struct keyvalues record, int earlier, int later)
{
    int owner = keyvalues_find_last(keyvalues_before(record, later), "UserId");

    if (!keyvalues_have(keyvalues_between(record, earlier, later), "WorkDir"))
        return false;
    if (owner < earlier || !keyvalues_have(keyvalues_from(record, later), "WorkDir"))
        return true;
    return !job_parts_name_fits(record, record.v[owner].key_start, 0);
}

/* The index of the real JobState, which is the JobState that the most keys of a body follow; -1 if
 * the record has no JobState. */
static int find_state(struct keyvalues record, struct job_parts *parts)
{
    int first = keyvalues_find(record, "JobState");
    int best = first, most = 0;
    bool was_tied = false;

    if (first == keyvalues_find_last(record, "JobState"))
        return first;
    for (int at = first; at < record.n; at += words_of_state(record, at).n) {
        int count = count_keys(words_of_state(record, at));

        if (count > most) {
            best = at;
            most = count;
            was_tied = false;
            parts->fault = NULL;
        } else if (count == most && !was_tied) {
            was_tied = true; /* if this state is in the tail, so are all later states */
            if (!is_in_tail(record, best, at))
                parts->fault = "its name or comment imitates a whole record, which cannot be told "
                               "from the real one";
        }
    }
    return best;
}

/* Whether the UserId at index is followed by the rest of its line, and stands where scontrol puts
 * it. indent is that of the JobState. */
static bool is_owner_line(struct keyvalues words, int index, int indent)
{
    return index + 2 < words.n && words.v[index].indent == indent &&
           text_equal(words.v[index].key, "UserId") &&
           text_equal(words.v[index + 1].key, "GroupId") &&
           text_equal(words.v[index + 2].key, "MCS_label");
}

/* The index of the real UserId, which lies between the name and the MCS label. Both may imitate a
 * UserId. Returns state if the record has no UserId. */
static int find_owner(struct keyvalues record, int state, struct job_parts *parts)
{
    struct keyvalues words = keyvalues_before(record, state);
    int owner = -1;

    for (int i = 0; i < words.n; i++) {
        if (!is_owner_line(words, i, record.v[state].indent))
            continue;
        if (owner >= 0 && !text_equal(words.v[owner + 2].value, "N/A"))
            parts->fault = "its name or MCS label imitates its UserId, which cannot be told from "
                           "the real one";
        owner = i;
    }
    if (owner < 0)
        owner = keyvalues_find_last(words, "UserId");
    return owner < 0 ? state : owner;
}

/* The name runs from its key up to the body, less two words that Slurm may put before the body. */
static const char *find_name_end(struct keyvalues record, int owner)
{
    int name = keyvalues_find_any(keyvalues_before(record, owner), "JobName Name");
    int end = owner;

    if (end - 1 > name && text_in_list("HetJobIdSet PackJobIdSet", ' ', record.v[end - 1].key))
        end--;
    if (end - 1 > name && text_equal(record.v[end - 1].key, "SLUID"))
        end--;
    return record.v[end].key_start;
}

static void keep(struct keyvalue_list *kept, struct keyvalues words)
{
    for (int i = 0; i < words.n; i++)
        vec_push(kept, words.v[i]);
}

/* Keep the words from UserId up to JobState, less the rest of the MCS label and of the WCKey. */
static void keep_owner(struct keyvalue_list *kept, struct keyvalues words, struct job_parts *parts)
{
    int label = keyvalues_find(words, "MCS_label");
    bool has_label = label >= 0 && !text_equal(words.v[label].value, "N/A");
    int end;

    for (int i = words.n - 2; has_label && i > label; i--) {
        if (text_equal(words.v[i].key, "Priority") && text_equal(words.v[i + 1].key, "Nice")) {
            parts->label_start = words.v[label].value_start;
            parts->label_end = words.v[i].key_start;
            keep(kept, keyvalues_before(words, label + 1));
            words = keyvalues_from(words, i);
            break;
        }
    }
    end = keyvalues_find_any(words, "WCKey JobState");
    if (end < words.n && text_equal(words.v[end].key, "WCKey"))
        end++; /* the key shows where the name of the QOS ends */
    keep(kept, keyvalues_before(words, end));
}

/* ClusterFeatures, at index, can hold anything. Returns the index of the real key behind it. */
static int skip_cluster_features(struct keyvalues words, int index)
{
    const char *keys_between = "Prefer Gres Reservation OverSubscribe Exclusive";
    int contiguous = index + 1 + keyvalues_find_any(keyvalues_from(words, index + 1), "Contiguous");
    int next = contiguous;

    while (next > index + 1 && text_in_list(keys_between, ' ', words.v[next - 1].key))
        next--;
    while (next < contiguous && words.v[next].indent != words.v[index].indent)
        next++;
    return next;
}

/* Keep the words of the body from JobState on. Returns the rest of the record. */
static struct keyvalues keep_rest_of_body(struct keyvalue_list *kept, struct keyvalues words)
{
    int end = keyvalues_find_any(words, "ClusterFeatures Network " TEXT_KEYS);

    if (end < words.n && text_equal(words.v[end].key, "ClusterFeatures")) {
        keep(kept, keyvalues_before(words, end + 1));
        words = keyvalues_from(words, skip_cluster_features(words, end));
        end = keyvalues_find_any(words, "Network " TEXT_KEYS);
    }
    if (end < words.n && text_equal(words.v[end].key, "Network"))
        end++;
    keep(kept, keyvalues_before(words, end));
    return keyvalues_from(words, end);
}

/* Keep Slurm's own words among the paths and comments. They come behind the last path, and in a
 * record of several lines they are on lines of their own. indent is that of the JobState. */
static void keep_tail(struct keyvalue_list *kept, struct keyvalues words, int indent)
{
    bool has_lines = indent >= 0 && words.n > 0 && words.v[words.n - 1].line > words.v[0].line;
    int last_path = keyvalues_find_last(words, "StdOut");
    int mail_type = keyvalues_find_last(words, "MailType");
    bool is_text = has_lines;

    for (int i = MAX(last_path, 0); i < words.n; i++) {
        const struct keyvalue *word = &words.v[i];

        if (has_lines && word->indent >= 0)
            is_text = word->indent != indent || text_in_list(TEXT_KEYS, ' ', word->key);
        if (!is_text)
            vec_push(kept, *word);
        if (i < mail_type && text_equal(word->key, "MailUser"))
            i = mail_type;
    }
}

static struct keyvalues behind_paths(struct keyvalues words)
{
    return keyvalues_from(words, MAX(keyvalues_find_last(words, "StdOut"), 0));
}

static bool ends_in_text(struct keyvalues tail)
{
    for (int i = tail.n - 1; i >= 0; i--) {
        if (text_in_list(TEXT_KEYS, ' ', tail.v[i].key))
            return true;
        if (text_in_list(KEYS_BEHIND_TEXT, ' ', tail.v[i].key))
            return false;
    }
    return false;
}

static void divide(struct keyvalues record, int state, struct job_parts *parts,
                   struct keyvalue_list *kept)
{
    int owner = find_owner(record, state, parts);
    struct keyvalues rest;
    int body_words;

    parts->header = keyvalues_before(record, owner);
    parts->name_end = find_name_end(record, owner);
    kept->n = 0;
    keep_owner(kept, keyvalues_between(record, owner, state), parts);
    rest = keep_rest_of_body(kept, keyvalues_from(record, state));
    body_words = kept->n;
    keep_tail(kept, rest, record.v[state].indent);
    parts->body = (struct keyvalues){ kept->v, body_words };
    parts->tail = (struct keyvalues){ kept->v + body_words, kept->n - body_words };
    parts->has_lines = record.v[state].indent >= 0;
    parts->end_keys = job_parts_end_keys_in(rest);
    parts->is_batch = keyvalues_number(parts->body, "BatchFlag") != 0;
    parts->has_comment = keyvalues_find_any(rest, COMMENT_KEYS) < rest.n;
    parts->has_burst_buffer = keyvalues_have(behind_paths(rest), "BurstBuffer");
    parts->ends_in_text = ends_in_text(rest);
}

struct job_parts job_parts_find(struct keyvalues record, struct keyvalue_list *storage)
{
    struct job_parts parts = { .header = record, .body = record, .is_batch = true };
    int state = find_state(record, &parts);

    parts.has_state = state >= 0;
    if (parts.has_state)
        divide(record, state, &parts, storage);
    else
        parts.fault = "it has no JobState; its record is truncated";
    parts.keys = keys_in(parts.body);
    parts.is_complete = (parts.keys & required_keys()) == required_keys();
    parts.is_from_scontrol = parts.has_state && keyvalues_have(parts.body, "SecsPreSuspend") &&
                             keyvalues_find_any(parts.body, "Requeue Contiguous") < parts.body.n;
    if (!parts.fault && keyvalues_have(parts.body, "Requeue") &&
        !keyvalues_have(parts.body, "NumNodes"))
        parts.fault = "it has no NumNodes; its record is truncated";
    return parts;
}

int job_parts_broken_lines(const struct job_parts *parts, const struct job_parts *whole_job)
{
    unsigned begun = 0, lacking = 0; /* a bit for each line */

    for (int i = 0; i < ARRAY_LEN(body_keys); i++) {
        if (body_keys[i].line < FIRST_FIXED_LINE || body_keys[i].line > LAST_FIXED_LINE)
            continue;
        if (parts->keys & KEY_BIT(i))
            begun |= 1U << body_keys[i].line;
        else if (whole_job->keys & KEY_BIT(i))
            lacking |= 1U << body_keys[i].line;
    }
    return __builtin_popcount(begun & lacking);
}

void job_parts_list_missing(const struct job_parts *parts, const struct job_parts *whole_job,
                            struct strbuf *keys)
{
    uint64_t wanted = required_keys() | (whole_job ? whole_job->keys : 0);

    for (int i = 0; i < ARRAY_LEN(body_keys); i++) {
        if (!(wanted & ~parts->keys & KEY_BIT(i)))
            continue;
        strbuf_separate(keys, ", ");
        strbuf_puts(keys, body_keys[i].key);
    }
}
