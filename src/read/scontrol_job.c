/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's record has three parts: its ids and name, a body that Slurm alone writes, and a tail
 * of commands, paths and comments. scontrol quotes nothing, so the name and the tail can hold
 * anything, imitations of the body included. The work here is to find the real body. */
#include "read/scontrol.h"

#include <stdlib.h>
#include <string.h>

#include "model/alloc.h"
#include "model/state.h"
#include "read/gres.h"
#include "util/civil.h"
#include "util/text.h"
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
static int body_score(const struct words *words)
{
    int score = 0;

    if (words_find(words, "JobState") < 0)
        return 0;
    for (int i = 0; i < ARRAY_LEN(body_keys); i++)
        score += words_find(words, body_keys[i]) >= 0;
    return score;
}

/* Narrow the search to the body that starts at word first. Returns where the next may start. */
static int select_body(struct words *words, int first)
{
    int next;

    words->first = first + 1;
    words->end = words->list.n;
    next = words_find(words, "UserId");
    if (next >= 0)
        words->end = next;
    words->first = first;
    words->end = words_find_any(words, TAIL_KEYS);
    return next;
}

/* Every UserId starts a candidate, and the real one is the most complete. Returns its score. */
static int find_body(struct words *words, struct error *err)
{
    int first = words_find(words, "UserId"), best = -1, best_score = 0;
    bool tied = false;

    if (first < 0)
        first = words_find(words, "JobState");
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
    if (words_find(words, "Requeue") >= 0 && words_find(words, "NumNodes") < 0)
        return error_set(err, "it has no NumNodes; its record is truncated");
    return best_score;
}

/* The name is all from its key up to the body, less the two words that Slurm puts between. */
static void read_name(const struct words *words, int key, int body, struct strbuf *name)
{
    const struct word *list = words->list.v;
    const char *start = list[key].start + strlen(list[key].key) + 1;

    if (body - 1 > key && text_in_list("HetJobIdSet PackJobIdSet", ' ', list[body - 1].key))
        body--;
    if (body - 1 > key && text_equal(list[body - 1].key, "SLUID"))
        body--;
    strbuf_add(name, start, (size_t)(list[body].start - start));
}

static void read_header(struct words words, struct job *job, struct strbuf *name)
{
    int body = words.first;

    words.first = 0;
    words.end = body;
    words.end = words_find_any(&words, "JobName Name");
    if (words.end < body)
        read_name(&words, words.end, body, name);
    job->name = name->data;
    job->array_id = words_text(&words, "ArrayJobId");
    job->array_tasks = words_text(&words, "ArrayTaskId");
    job->het_id = text_or(words_text(&words, "HetJobId"), words_text(&words, "PackJobId"));
    job->het_offset = words_number(&words, "HetJobOffset");
    if (job->het_offset < 0)
        job->het_offset = words_number(&words, "PackJobOffset");
}

/* "alice(1000)", or "domain users(513)": a name may hold blanks. */
static const char *read_person(struct snapshot *snap, const struct words *words, const char *key)
{
    int i = words_find(words, key);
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

static int64_t read_time(struct snapshot *snap, const struct words *words, const char *key)
{
    const char *text = words_text(words, key);
    int64_t time = civil_parse(text);

    if (time < 0 && text && strpbrk(text, "0123456789"))
        snapshot_warn(snap, "times left out, as they are not in scontrol's standard format; "
                            "save the jobs with SLURM_TIME_FORMAT unset");
    return time;
}

/* The "Nodes=... CPU_IDs=... Mem=... GRES=..." lines of "scontrol -d". */
static void read_alloc(struct snapshot *snap, struct words words, struct strbuf *alloc)
{
    struct strbuf gpus = { 0 };
    int end = words.end;

    for (; (words.first = words_find(&words, "Nodes")) >= 0; words.first++, words.end = end) {
        const char *cpus;

        if (words.first + 4 < end)
            words.end = words.first + 4;
        if (words_find(&words, "CPU_IDs") != words.first + 1)
            continue;
        cpus = text_or(words_text(&words, "CPU_IDs"), "");
        if (strlen(cpus) == CUT_IDS_LEN) {
            snapshot_warn(snap, "scontrol cut some lists of CPU_IDs short; those CPUs are "
                                "counted, not placed");
            cpus = "";
        }
        gres_hold(&gpus, text_or(words_text(&words, "GRES"), words_text(&words, "GRES_IDX")));
        alloc_append(alloc, words.list.v[words.first].value, cpus, strbuf_str(&gpus));
    }
    strbuf_release(&gpus);
}

static int64_t read_gpus(const struct words *body, int64_t nodes)
{
    const char *tres = text_or(words_text(body, "AllocTRES"), words_text(body, "ReqTRES"));
    struct words tail = *body;

    tail.first = body->end;
    tail.end = body->list.n;
    return gres_count_job(text_or(tres, words_text(body, "TRES")), words_text(&tail, "TresPerJob"),
                          text_or(words_text(body, "Gres"), words_text(&tail, "TresPerNode")),
                          nodes);
}

static void read_body(struct snapshot *snap, const struct words *words, struct job *job)
{
    struct words rest = *words;
    int partition = words_find(words, "Partition"), state = 0;

    job->owner = read_person(snap, words, "UserId");
    job->group = read_person(snap, words, "GroupId");
    job->priority = words_number(words, "Priority");
    job->account = words_text(words, "Account");
    job->qos = words_text(words, "QOS");
    /* Without accounting, the account and QOS just before it are free text too. */
    for (int i; (i = words_find(&rest, "JobState")) >= 0; rest.first = i + 1) {
        job->state = rest.list.v[i].value;
        state = i;
        if (partition > i)
            rest.end = partition;
    }
    rest.first = state;
    job->reason = words_text(&rest, "Reason");
    job->limit_s = civil_parse_duration(words_text(words, "TimeLimit"));
    job->submit_time = read_time(snap, words, "SubmitTime");
    job->start_time = read_time(snap, words, "StartTime");
    job->end_time = read_time(snap, words, "EndTime");
    job->preemptable_time = read_time(snap, words, "PreemptEligibleTime");
    job->partition = words_text(words, "Partition");
    job->nodelist = words_text(words, "NodeList");
    job->node_count = words_number(words, "NumNodes");
    job->cpus = words_number(words, "NumCPUs");
    job->gpus = read_gpus(words, job->node_count);
    job->reservation = words_text(words, "Reservation");
    job->features = words_text(words, "Features");
    job->licenses = words_text(words, "Licenses");
    job->required = words_text(words, "ReqNodeList");
    job->excluded = words_text(words, "ExcNodeList");
}

/* A listing does not say when it was made, but a running job's clock does. */
static void note_time(struct snapshot *snap, const struct words *words, const struct job *job)
{
    int64_t run_s = civil_parse_duration(words_text(words, "RunTime"));
    int64_t now = job->start_time + run_s;

    if (job_phase(job->state) == JOB_ACTIVE && job->start_time >= 0 && run_s >= 0 &&
        now <= CIVIL_MAX && now > snap->cluster.time)
        snap->cluster.time = now;
}

int scontrol_read_job(struct snapshot *snap, struct words *words, struct error *err)
{
    struct strbuf name = { 0 }, alloc = { 0 };
    struct job job;
    int score, rc;

    record_init(KIND_JOB, &job);
    job.id = words_text(words, "JobId");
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
