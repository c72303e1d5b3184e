/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/job_parts.h"

#include "util/xalloc.h"

#define TAIL_KEYS "Command SubmitLine WorkDir AdminComment SystemComment Comment Extra"

static const char *const body_keys[] = { "GroupId",     "Priority",   "JobState",  "Requeue",
                                         "RunTime",     "SubmitTime", "StartTime", "SuspendTime",
                                         "Partition",   "NodeList",   "NumNodes",  "NumCPUs",
                                         "MinCPUsNode", "Features",   "Contiguous" };

/* How many of the keys that every body has are there; 0 without a state. */
static int completeness(struct keyvalues body)
{
    int found = 0;

    if (!keyvalues_have(body, "JobState"))
        return 0;
    for (int i = 0; i < ARRAY_LEN(body_keys); i++) {
        if (keyvalues_have(body, body_keys[i]))
            found++;
    }
    return found;
}

/* The index of the next UserId behind the word at index, or record.n. */
static int next_candidate(struct keyvalues record, int index)
{
    int found = keyvalues_find(keyvalues_from(record, index + 1), "UserId");

    return found < 0 ? record.n : index + 1 + found;
}

/* The parts, if the body starts at first and ends by end at the latest. */
static struct job_parts divide(struct keyvalues record, int first, int end)
{
    struct keyvalues body = keyvalues_from(keyvalues_before(record, end), first);

    body = keyvalues_before(body, keyvalues_find_any(body, TAIL_KEYS));
    return (struct job_parts){ .header = keyvalues_before(record, first),
                               .body = body,
                               .tail = keyvalues_from(record, first + body.n) };
}

/* Every UserId may start the body. The real one is the most complete. */
int job_parts_find(struct keyvalues record, struct job_parts *parts, struct error *err)
{
    int first = keyvalues_find(record, "UserId");
    int best = 0;
    bool is_tied = false;

    if (first < 0)
        first = keyvalues_find(record, "JobState");
    while (first >= 0 && first < record.n) {
        int next = next_candidate(record, first);
        struct job_parts candidate = divide(record, first, next);
        int score = completeness(candidate.body);

        if (score > 0 && score >= best) {
            is_tied = score == best;
            best = score;
            *parts = candidate;
        }
        first = next;
    }
    if (best == 0)
        return error_set(err, "it has no JobState; its record is truncated");
    if (is_tied)
        return error_set(err, "its name or comment imitates a whole record, which cannot be told "
                              "from the real one");
    if (keyvalues_have(parts->body, "Requeue") && !keyvalues_have(parts->body, "NumNodes"))
        return error_set(err, "it has no NumNodes; its record is truncated");
    parts->is_complete = best == ARRAY_LEN(body_keys);
    return 0;
}

static void add_if_missing(struct keyvalues body, const char *key, struct strbuf *keys)
{
    if (keyvalues_have(body, key))
        return;
    strbuf_separate(keys, ", ");
    strbuf_puts(keys, key);
}

void job_parts_list_missing(struct keyvalues record, struct strbuf *keys)
{
    struct job_parts parts = { .body = record };
    struct error unused;

    job_parts_find(record, &parts, &unused); /* if it finds no body, all of the record counts */
    add_if_missing(parts.body, "UserId", keys);
    for (int i = 0; i < ARRAY_LEN(body_keys); i++)
        add_if_missing(parts.body, body_keys[i], keys);
}
