/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's record has three parts: its ids and name, a body that Slurm alone writes, and a tail
 * of commands, paths and comments. scontrol quotes nothing, so the name and the tail can hold
 * anything, imitations of the body included. The work here is to find the real body. */
#include "read/scontrol/scontrol.h"

#include <stdlib.h>
#include <string.h>

#include "model/alloc.h"
#include "model/state.h"
#include "read/slurm/gres.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

#define TAIL_KEYS "Command SubmitLine WorkDir AdminComment SystemComment Comment Extra"

/* Before 24.11, scontrol cut CPU_IDs off to fit a buffer of 128 bytes. */
enum {
    CUT_IDS_LEN = 127
};

static const char *const body_keys[] = { "GroupId",     "Priority",   "JobState",  "Requeue",
                                         "RunTime",     "SubmitTime", "StartTime", "SuspendTime",
                                         "Partition",   "NodeList",   "NumNodes",  "NumCPUs",
                                         "MinCPUsNode", "Features",   "Contiguous" };

/* How many of the keys that every body has are among the words searched. */
static int body_score(const struct keyvalues *words)
{
    int score = 0;

    if (keyvalues_find(words, "JobState") < 0)
        return 0;
    for (int i = 0; i < ARRAY_LEN(body_keys); i++)
        score += keyvalues_find(words, body_keys[i]) >= 0;
    return score;
}

/* Narrow the search to the body that starts at word first. Returns where the next may start. */
static int select_body(struct keyvalues *words, int first)
{
    int next;

    words->first = first + 1;
    words->end = words->list.n;
    next = keyvalues_find(words, "UserId");
    if (next >= 0)
        words->end = next;
    words->first = first;
    words->end = keyvalues_find_any(words, TAIL_KEYS);
    return next;
}

/* Every UserId starts a candidate, and the real one is the most complete. Returns its score. */
static int find_body(struct keyvalues *words, struct error *err)
{
    int first = keyvalues_find(words, "UserId"), best = -1, best_score = 0;
    bool tied = false;

    if (first < 0)
        first = keyvalues_find(words, "JobState");
    for (int next; first >= 0; first = next) {
        int score;

        next = select_body(words, first);
        score = body_score(words);
        if (score >= best_score && score > 0) {
            tied = score == best_score;
            best = first;
            best_score = score;
        }
    }
    if (best < 0)
        return error_set(err, "it has no JobState; its record is truncated");
    if (tied)
        return error_set(err, "its name or comment imitates a whole record, which cannot be told "
                              "from the real one");
    select_body(words, best);
    if (keyvalues_find(words, "Requeue") >= 0 && keyvalues_find(words, "NumNodes") < 0)
        return error_set(err, "it has no NumNodes; its record is truncated");
    return best_score;
}

/* The name is all from its key up to the body, less the two words that Slurm puts between. */
static void read_name(const struct keyvalues *words, int key, int body, struct strbuf *name)
{
    const struct keyvalue *list = words->list.v;
    const char *start = list[key].start + strlen(list[key].key) + 1;

    if (body - 1 > key && text_in_list("HetJobIdSet PackJobIdSet", ' ', list[body - 1].key))
        body--;
    if (body - 1 > key && text_equal(list[body - 1].key, "SLUID"))
        body--;
    strbuf_add(name, start, (size_t)(list[body].start - start));
}

static void read_header(struct keyvalues words, struct job *job, struct strbuf *name)
{
    int body = words.first;

    words.first = 0;
    words.end = body;
    words.end = keyvalues_find_any(&words, "JobName Name");
    if (words.end < body)
        read_name(&words, words.end, body, name);
    job->name = name->data;
    job->array_id = keyvalues_text(&words, "ArrayJobId");
    job->array_tasks = keyvalues_text(&words, "ArrayTaskId");
    job->het_id = text_or(keyvalues_text(&words, "HetJobId"), keyvalues_text(&words, "PackJobId"));
    job->het_offset = keyvalues_number(&words, "HetJobOffset");
    if (job->het_offset < 0)
        job->het_offset = keyvalues_number(&words, "PackJobOffset");
}

/* "alice(1000)", or "domain users(513)": a name may hold blanks. */
static const char *read_person(struct snapshot *snap, const struct keyvalues *words,
                               const char *key)
{
    int i = keyvalues_find(words, key);
    const char *start, *person;
    char *copy;
    size_t len;

    if (i < 0)
        return NULL;
    start = words->list.v[i].start + strlen(key) + 1;
    len = strcspn(start, "(=\n");
    copy = strndup(start, start[len] == '(' ? len : strcspn(start, TEXT_BLANKS));
    person = snapshot_intern(snap, copy);
    free(copy);
    return person;
}

static int64_t read_time(struct snapshot *snap, const struct keyvalues *words, const char *key)
{
    const char *text = keyvalues_text(words, key);
    int64_t time = timestamp_parse(text);

    if (time < 0 && text && strpbrk(text, "0123456789"))
        snapshot_warn(snap, "times left out, as they are not in scontrol's standard format; "
                            "save the jobs with SLURM_TIME_FORMAT unset");
    return time;
}

/* The "Nodes=... CPU_IDs=... Mem=... GRES=..." lines of "scontrol -d". */
static void read_alloc(struct snapshot *snap, struct keyvalues words, struct strbuf *alloc)
{
    struct strbuf gpus = { 0 };
    int end = words.end;

    for (; (words.first = keyvalues_find(&words, "Nodes")) >= 0; words.first++, words.end = end) {
        const char *cpus;

        if (words.first + 4 < end)
            words.end = words.first + 4;
        if (keyvalues_find(&words, "CPU_IDs") != words.first + 1)
            continue;
        cpus = text_or(keyvalues_text(&words, "CPU_IDs"), "");
        if (strlen(cpus) == CUT_IDS_LEN) {
            snapshot_warn(snap, "scontrol cut some lists of CPU_IDs short; those CPUs are "
                                "counted, not placed");
            cpus = "";
        }
        gres_hold(&gpus,
                  text_or(keyvalues_text(&words, "GRES"), keyvalues_text(&words, "GRES_IDX")));
        alloc_append(alloc, words.list.v[words.first].value, cpus, strbuf_str(&gpus));
    }
    strbuf_release(&gpus);
}

static int64_t read_gpus(const struct keyvalues *body, int64_t nodes)
{
    const char *tres = text_or(keyvalues_text(body, "AllocTRES"), keyvalues_text(body, "ReqTRES"));
    struct keyvalues tail = *body;

    tail.first = body->end;
    tail.end = body->list.n;
    return gres_count_job(
        text_or(tres, keyvalues_text(body, "TRES")), keyvalues_text(&tail, "TresPerJob"),
        text_or(keyvalues_text(body, "Gres"), keyvalues_text(&tail, "TresPerNode")), nodes);
}

static void read_body(struct snapshot *snap, const struct keyvalues *words, struct job *job)
{
    struct keyvalues rest = *words;
    int partition = keyvalues_find(words, "Partition"), state = 0;

    job->owner = read_person(snap, words, "UserId");
    job->group = read_person(snap, words, "GroupId");
    job->priority = keyvalues_number(words, "Priority");
    job->account = keyvalues_text(words, "Account");
    job->qos = keyvalues_text(words, "QOS");
    /* Without accounting, the account and QOS just before it are free text too. */
    for (int i; (i = keyvalues_find(&rest, "JobState")) >= 0; rest.first = i + 1) {
        job->state = rest.list.v[i].value;
        state = i;
        if (partition > i)
            rest.end = partition;
    }
    rest.first = state;
    job->reason = keyvalues_text(&rest, "Reason");
    job->limit_s = duration_parse(keyvalues_text(words, "TimeLimit"));
    job->submit_time = read_time(snap, words, "SubmitTime");
    job->start_time = read_time(snap, words, "StartTime");
    job->end_time = read_time(snap, words, "EndTime");
    job->preemptable_time = read_time(snap, words, "PreemptEligibleTime");
    job->partition = keyvalues_text(words, "Partition");
    job->nodelist = keyvalues_text(words, "NodeList");
    job->node_count = keyvalues_number(words, "NumNodes");
    job->cpus = keyvalues_number(words, "NumCPUs");
    job->gpus = read_gpus(words, job->node_count);
    job->reservation = keyvalues_text(words, "Reservation");
    job->features = keyvalues_text(words, "Features");
    job->licenses = keyvalues_text(words, "Licenses");
    job->required = keyvalues_text(words, "ReqNodeList");
    job->excluded = keyvalues_text(words, "ExcNodeList");
}

/* A listing does not say when it was made, but a running job's clock does. */
static void note_time(struct snapshot *snap, const struct keyvalues *words, const struct job *job)
{
    int64_t run_s = duration_parse(keyvalues_text(words, "RunTime"));
    int64_t now = job->start_time + run_s;

    if (job_phase(job->state) == JOB_ACTIVE && job->start_time >= 0 && run_s >= 0 &&
        now <= TIMESTAMP_MAX && now > snap->cluster.time)
        snap->cluster.time = now;
}

int scontrol_read_job(struct snapshot *snap, struct keyvalues *words, struct error *err)
{
    struct strbuf name = { 0 }, alloc = { 0 };
    struct job job;
    int score, rc;

    record_init(KIND_JOB, &job);
    job.id = keyvalues_text(words, "JobId");
    if (text_number(job.id) < 0)
        return error_set(err, "JobId \"%.40s\" is not a number", text_or(job.id, ""));
    score = find_body(words, err);
    if (score < 0)
        return error_at(err, "job %s", job.id);
    read_header(*words, &job, &name);
    read_body(snap, words, &job);
    read_alloc(snap, *words, &alloc);
    job.alloc = alloc.data;
    note_time(snap, words, &job);
    rc = snapshot_add(snap, KIND_JOB, &job, err);
    strbuf_release(&name);
    strbuf_release(&alloc);
    return rc < 0 ? -1 : score == ARRAY_LEN(body_keys);
}
