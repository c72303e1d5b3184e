/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/queue.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/placement/licenses.h"
#include "analyse/policy/holds.h"
#include "analyse/policy/line.h"
#include "model/setting_table.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* Slurm's defaults. */
enum {
    BACKFILL_INTERVAL_S = 30,
    BACKFILL_RESOLUTION_S = 60,
    BACKFILL_DEPTH = 500,
    PLANNED_ARRAY_TASKS = 20
};

enum standing {
    IS_BEHIND,
    MAY_BE_AHEAD,
    IS_AHEAD
};

/* A job in one of its partitions, as in Slurm's own queue. */
struct entry {
    const struct job *job;
    int partition; /* an index into the queue's partitions */
    struct turn turn;
    bool closes_partition;
    bool has_unknown_plan; /* backfill has not seen the job, or the input lacks the plan */
    int unshown_plans; /* Slurm shows only the earliest plan of an array, or of all partitions */
    struct ints planned, required;
    struct span span; /* of the plan; starts at 0 if that is unknown */

    enum standing standing; /* against the job of the last question */
};

struct queue_partition {
    struct ints nodes;
    bool shares_nodes;       /* with the job of the last question */
    enum standing closed_by; /* the best standing of a job that has closed the partition */
};

struct queue {
    const struct snapshot *snap;
    struct timeline *timeline;
    struct VEC_OF(struct entry) entries;
    struct strtab partition_names;
    struct VEC_OF(struct queue_partition) partitions;
    bool *may_be_planned; /* for each node */
    bool has_hidden_jobs;
};

/* --- The waiting jobs */

static int64_t setting_or(int64_t setting, int64_t fallback)
{
    return setting > 0 ? setting : fallback;
}

/* A pass may have begun just before the job came, and takes time of its own. */
bool job_is_new_to_backfill(const struct snapshot *snap, const struct job *job)
{
    int64_t interval_s =
        setting_or(snap->cluster.scheduling.backfill_interval_s, BACKFILL_INTERVAL_S);

    if (moment_is_known(job->expected_start))
        return false;
    if (!job->reason)
        return true;
    return moment_is_known(job->submit_time) && moment_is_known(snap->cluster.time) &&
           moment_minus(snap->cluster.time, job->submit_time) <= 2 * interval_s;
}

/* A job that waits for a limit, for licences or for nodes out of service lets later jobs pass. */
static bool waits_for_nodes(const struct job *job)
{
    return !wait_reason_find(job->reason) || text_in_list("Resources Priority", ' ', job->reason) ||
           text_after(job->reason, "Nodes");
}

/* Backfill plans in steps, and keeps a job from the nodes if it ends in the step in which a plan
 * begins. */
static struct span span_of_plan(const struct snapshot *snap, const struct job *job)
{
    struct moment now = snap->cluster.time;
    int64_t step_s =
        setting_or(snap->cluster.scheduling.backfill_resolution_s, BACKFILL_RESOLUTION_S);
    int64_t start_s = MAX(job_expected_in_s(snap, job), 0);
    int64_t into_step_s = (MAX(now.epoch >= 0 ? now.epoch : now.local, 0) + start_s) % step_s;
    int64_t limit_s = job->limit_s > 0 ? MIN(job->limit_s, YEAR_S) : YEAR_S;

    return (struct span){ MAX(start_s - into_step_s - 1, 0), start_s + limit_s };
}

static int find_partition(struct queue *queue, const char *name)
{
    int index = strtab_add(&queue->partition_names, name);

    if (index == queue->partitions.n) {
        vec_push(&queue->partitions, (struct queue_partition){ 0 });
        snapshot_partition_nodes(queue->snap, name, &queue->partitions.v[index].nodes);
    }
    return index;
}

static bool lacks_plan(const struct snapshot *snap, const struct job *job)
{
    if (job->planned_nodes)
        return job_expected_in_s(snap, job) == NONE;
    if (!waits_for_nodes(job))
        return false;
    return job_is_new_to_backfill(snap, job) || !moment_is_known(job->submit_time) ||
           !snapshot_knows_field(snap, field_find(KIND_JOB, "planned_nodes"));
}

static void add_entry(struct queue *queue, const struct job *job, const char *partition_name)
{
    const struct snapshot *snap = queue->snap;
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, partition_name);
    struct entry entry = {
        .job = job,
        .partition = find_partition(queue, partition_name),
        .turn = turn_of(snap, job, partition_name),
        .closes_partition = waits_for_nodes(job),
        .has_unknown_plan = lacks_plan(snap, job),
        .span = span_of_plan(snap, job),
    };

    if (!partition_runs_queue(partition))
        return;
    snapshot_find_hosts(snap, job->request.required, &entry.required, NULL);
    if (!entry.has_unknown_plan)
        snapshot_find_hosts(snap, job->planned_nodes, &entry.planned, NULL);
    if (entry.planned.n > 0 &&
        !ints_sorted_contain(&queue->partitions.v[entry.partition].nodes, entry.planned.v[0]))
        entry.planned.n = 0; /* the plan is in another of the job's partitions */
    if (entry.planned.n > 0 && strchr(job->partition, ','))
        entry.closes_partition = true; /* the job's reason may be that of another partition */
    if (job->planned_nodes && !entry.has_unknown_plan)
        entry.unshown_plans =
            (job_has_several_tasks(job) ? PLANNED_ARRAY_TASKS : 1) - (entry.planned.n > 0);
    vec_push(&queue->entries, entry);
}

static void add_job(struct queue *queue, const struct job *job)
{
    struct strtab partitions = { 0 };

    if (!strchr(job->partition, ',')) {
        add_entry(queue, job, job->partition);
        return;
    }
    strtab_add_items(&partitions, job->partition);
    for (int i = 0; i < partitions.strings.n; i++)
        add_entry(queue, job, partitions.strings.v[i]);
    strtab_release(&partitions);
}

/* A job that its only partition forbids can show a plan, for which backfill keeps no nodes. */
static bool is_in_line(const struct job *job)
{
    if (job->state.phase != JOB_WAITING || !job->partition || !job_is_eligible(job))
        return false;
    return !text_equal(job->reason, "PartitionConfig") || strchr(job->partition, ',');
}

/* A full node never shows the flag PLANNED, and before 24.11 no node that has jobs does. */
static bool *find_possibly_planned_nodes(const struct snapshot *snap)
{
    bool flags_busy_nodes = snapshot_is_since(snap, "24.11");
    bool *may_be_planned = xcalloc((size_t)snap->nodes.n, sizeof *may_be_planned);

    for (int i = 0; i < snap->nodes.n; i++) {
        const struct node *node = &snap->nodes.v[i];
        bool hides_flag = node->state.base == NODE_BASE_ALLOCATED ||
                          (node->state.base == NODE_BASE_MIXED && !flags_busy_nodes);

        may_be_planned[i] = hides_flag || node->state.flags & NODE_FLAG_PLANNED;
    }
    return may_be_planned;
}

struct queue *queue_create(struct timeline *timeline)
{
    const struct snapshot *snap = timeline->snap;
    struct queue *queue = xcalloc(1, sizeof *queue);

    queue->snap = snap;
    queue->timeline = timeline;
    queue->may_be_planned = find_possibly_planned_nodes(snap);
    queue->has_hidden_jobs = line_may_have_hidden_jobs(snap);
    for (int i = 0; i < snap->jobs.n; i++) {
        const struct job *job = &snap->jobs.v[i];

        if (is_in_line(job) && (job->planned_nodes || waits_for_nodes(job)))
            add_job(queue, job);
    }
    return queue;
}

void queue_destroy(struct queue *queue)
{
    if (!queue)
        return;
    for (int i = 0; i < queue->entries.n; i++) {
        free(queue->entries.v[i].planned.v);
        free(queue->entries.v[i].required.v);
    }
    for (int i = 0; i < queue->partitions.n; i++)
        free(queue->partitions.v[i].nodes.v);
    free(queue->may_be_planned);
    free(queue->entries.v);
    free(queue->partitions.v);
    strtab_release(&queue->partition_names);
    free(queue);
}

unsigned queue_bearings(const struct queue *queue, const struct job_request *request)
{
    const struct snapshot *snap = queue->snap;
    unsigned bearings = queue->has_hidden_jobs ? BEARS_ON_QUEUE : 0;

    for (int i = 0; i < snap->jobs.n && snap->cluster.unmodelled; i++) {
        const struct job *job = &snap->jobs.v[i];

        if (job == request->waiting || !is_in_line(job))
            continue;
        bearings |= BEARS_ON_QUEUE;
        if (licenses_overlap(job->request.licenses, request->components.v[0].request.licenses))
            bearings |= BEARS_ON_LICENSE_QUEUE;
    }
    return bearings;
}

/* --- Who is ahead */

/* The job of a question. */
struct question {
    struct queue *queue;
    const struct placer *placer;
    const struct job *job;
    const struct job *waiting; /* the job's own record in the queue; NULL for a new job */
    struct turn turn;
    struct priority_range priority;
    bool has_backfill;
    bool is_closed;              /* the main scheduler has withdrawn some of the job's nodes */
    struct backfill_depth ahead; /* how many jobs are ahead */
};

/* Of two equal jobs, the older goes first. */
static enum standing standing_of(const struct question *question, const struct entry *entry)
{
    const struct job *job = entry->job, *waiting = question->waiting;
    bool is_older = !question->job->id || job < waiting;
    int by_rank = turn_compare_ranks(&entry->turn, &question->turn);

    if (job == waiting || (waiting && job->het_id && text_equal(job->het_id, waiting->het_id)))
        return IS_BEHIND;
    if (by_rank != 0)
        return by_rank < 0 ? IS_AHEAD : IS_BEHIND;
    if (job->priority == NONE)
        return MAY_BE_AHEAD;
    if (job->priority + is_older > question->priority.high)
        return IS_AHEAD;
    return job->priority + is_older > question->priority.low ? MAY_BE_AHEAD : IS_BEHIND;
}

static bool has_own_node(const struct question *question, const struct ints *nodes)
{
    const struct placer *placer = question->placer;

    for (int i = 0; i < nodes->n; i++) {
        for (int c = 0; c < placer->components.n; c++) {
            if (component_has_member(&placer->components.v[c], nodes->v[i]))
                return true;
        }
    }
    return false;
}

static void add_plan(const struct question *question, const struct entry *entry, struct span span,
                     const struct ints *nodes)
{
    struct plan plan = {
        .span = span,
        .job = (int)(entry->job - question->queue->snap->jobs.v),
        .unknown = entry->standing == MAY_BE_AHEAD ? UNKNOWN_RANK : 0,
        .spares_now = question->has_backfill && !question->is_closed,
    };

    timeline_add_plan(question->queue->timeline, plan, nodes);
}

/* A job that names all of its nodes withdraws only those, and a job in a reservation only stops
 * others in that reservation. Without backfill, nothing overtakes the job on those nodes. */
static void withdraw_nodes(struct question *question, const struct entry *entry)
{
    struct queue_partition *partition = &question->queue->partitions.v[entry->partition];
    bool names_all_nodes = entry->required.n >= MAX(entry->job->request.min_nodes, 1);
    const struct ints *nodes = names_all_nodes ? &entry->required : &partition->nodes;

    if (!entry->closes_partition ||
        !text_equal(entry->job->reservation, question->job->reservation))
        return;
    if (names_all_nodes ? !has_own_node(question, nodes) : partition->closed_by >= entry->standing)
        return;
    if (!names_all_nodes)
        partition->closed_by = entry->standing;
    question->is_closed = true;
    if (!question->has_backfill)
        add_plan(question, entry, (struct span){ 0, WHEN_IDLE }, nodes);
}

/* A job that is yet to be submitted may have no owner, and may then be anybody's. */
static void count_ahead(struct question *question, const struct entry *entry)
{
    const struct job *own = question->job;
    const char *partition = question->queue->partition_names.strings.v[entry->partition];
    bool is_of_user = !own->owner || text_equal(entry->job->owner, own->owner);
    bool is_in_partition =
        text_equal(partition, question->placer->components.v[0].resolved.partition_name);

    question->ahead.in_all++;
    question->ahead.of_user += is_of_user;
    question->ahead.of_association +=
        is_of_user && (!own->account || text_equal(entry->job->account, own->account));
    question->ahead.in_partition += is_in_partition;
    question->ahead.of_user_in_partition += is_of_user && is_in_partition;
}

static void rank_entries(struct question *question)
{
    struct queue *queue = question->queue;

    for (int i = 0; i < queue->partitions.n; i++) {
        struct queue_partition *partition = &queue->partitions.v[i];

        partition->shares_nodes = has_own_node(question, &partition->nodes);
        partition->closed_by = IS_BEHIND;
    }
    for (int i = 0; i < queue->entries.n; i++) {
        struct entry *entry = &queue->entries.v[i];

        entry->standing = standing_of(question, entry);
        if (entry->standing != IS_BEHIND)
            count_ahead(question, entry);
        if (!queue->partitions.v[entry->partition].shares_nodes)
            entry->standing = IS_BEHIND;
        if (entry->standing != IS_BEHIND)
            withdraw_nodes(question, entry);
    }
}

/* Where the input lists no jobs at all, only the flag PLANNED counts as a sign of a plan. */
static void add_hidden_plans(const struct question *question)
{
    const struct queue *queue = question->queue;
    const struct ints *own_nodes = &question->placer->own_nodes;
    struct plan plan = { { 0, WHEN_IDLE }, .job = -1, .unknown = UNKNOWN_HIDDEN_PLAN };
    struct ints nodes = { 0 };

    if (!queue->has_hidden_jobs && snapshot_lists(queue->snap, KIND_JOB))
        return;
    for (int i = 0; i < own_nodes->n; i++) {
        const struct node *node = &queue->snap->nodes.v[own_nodes->v[i]];
        bool is_suspect = node->state.flags & NODE_FLAG_PLANNED;

        if (queue->has_hidden_jobs)
            is_suspect = !question->has_backfill || queue->may_be_planned[own_nodes->v[i]];
        if (is_suspect)
            vec_push(&nodes, own_nodes->v[i]);
    }
    timeline_add_plan(queue->timeline, plan, &nodes);
    free(nodes.v);
}

static bool is_beyond_backfill(const struct question *question)
{
    const struct backfill_depth *depth = &question->queue->snap->cluster.scheduling.backfill_depth;
    const struct backfill_depth *ahead = &question->ahead;

    return ahead->in_all >= setting_or(depth->in_all, BACKFILL_DEPTH) ||
           ahead->of_user >= setting_or(depth->of_user, INT64_MAX) ||
           ahead->of_association >= setting_or(depth->of_association, INT64_MAX) ||
           ahead->in_partition >= setting_or(depth->in_partition, INT64_MAX) ||
           ahead->of_user_in_partition >= setting_or(depth->of_user_in_partition, INT64_MAX);
}

static void add_backfill_plans(const struct question *question)
{
    const struct queue *queue = question->queue;
    struct plan unreached = { { 0, SOON_S }, .job = -1, .unknown = UNKNOWN_DEPTH };

    for (int i = 0; i < queue->entries.n; i++) {
        const struct entry *entry = &queue->entries.v[i];

        if (entry->standing != IS_BEHIND && entry->planned.n > 0)
            add_plan(question, entry, entry->span, &entry->planned);
    }
    if (question->is_closed && is_beyond_backfill(question))
        timeline_add_plan(queue->timeline, unreached, &question->placer->own_nodes);
}

/* With preemption on, backfill starts a job of a NoReserve QOS as if the job took a minute. */
static bool ignores_plans(const struct snapshot *snap, const struct resolved_request *resolved)
{
    const char *mode = snap->cluster.preempt_mode;

    return resolved->qos_flags & QOS_NO_RESERVE && mode && !text_equal(mode, "OFF");
}

void queue_put_ahead(struct queue *queue, struct placer *placer, struct priority_range priority)
{
    const struct snapshot *snap = queue->snap;
    const struct resolved_request *resolved = &placer->components.v[0].resolved;
    struct question question = {
        .queue = queue,
        .placer = placer,
        .job = resolved->job,
        .waiting = placer->request->waiting,
        .turn = turn_of(snap, resolved->job, resolved->partition_name),
        .priority = priority,
        .has_backfill = !text_equal(snap->cluster.scheduling.scheduler, "builtin"),
    };

    timeline_clear_plans(queue->timeline);
    rank_entries(&question);
    if (question.has_backfill && !ignores_plans(snap, resolved))
        add_backfill_plans(&question);
    add_hidden_plans(&question);
    placer_set_time(placer, 0);
}

/* --- Jobs ahead whose nodes we do not know */

struct claims queue_find_claims(const struct queue *queue, int64_t limit_s)
{
    struct claims claims = { .may_be_planned = queue->may_be_planned };

    for (int i = 0; i < queue->entries.n; i++) {
        const struct entry *entry = &queue->entries.v[i];
        int64_t node_count = MAX(entry->job->node_count, entry->job->request.min_nodes);

        if (entry->standing == IS_BEHIND || entry->span.start_s >= limit_s)
            continue;
        node_count = MIN(MAX(node_count, 1), queue->snap->nodes.n);
        claims.of_any_nodes += entry->has_unknown_plan * node_count;
        claims.of_planned_nodes += entry->unshown_plans * node_count;
        if (entry->has_unknown_plan || entry->unshown_plans > 0)
            vec_push(&claims.jobs, (int)(entry->job - queue->snap->jobs.v));
    }
    ints_sort_unique(&claims.jobs);
    return claims;
}

void queue_add_claim_starts(const struct queue *queue, struct ints *starts_s)
{
    for (int i = 0; i < queue->entries.n; i++) {
        const struct entry *entry = &queue->entries.v[i];

        if (entry->standing != IS_BEHIND && (entry->has_unknown_plan || entry->unshown_plans > 0))
            vec_push(starts_s, (int)MIN(entry->span.start_s, YEAR_S));
    }
}
