/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which CPUs of a node a job can have: those that other jobs leave or share, on the sockets that
 * the job may use.
 *
 * Under OverSubscribe=FORCE:4, Slurm keeps 4 rows of all CPUs for the partition. Jobs in one row
 * share no CPU, and a job has the same row on all its nodes. No listing shows the rows. */
#include "analyse/placement/neighbours.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/placement/node_fit.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

static const struct resource all_cpus = { .kind = RESOURCE_CPU };

/* What another job's CPUs are to the job. */
enum claim {
    CLAIM_NONE,
    CLAIM_IN_ROW, /* the job can have them in another row */
    CLAIM_ALL
};

struct count {
    struct avail_finder *finder;
    const struct resolved_request *resolved;
    const struct node *node;
    enum claim least_claim; /* that keeps the job from a CPU */
    int64_t hidden;         /* the CPUs of hidden jobs that the job cannot have */
};

static const struct job *job_of(const struct count *count, const struct allocation *allocation)
{
    return &count->finder->snap->jobs.v[allocation->job];
}

static bool is_of_own_partition(const struct count *count, const struct allocation *allocation)
{
    return text_equal(job_of(count, allocation)->partition, count->resolved->partition_name);
}

/* --- Jobs that share CPUs */

/* Under preempt/partition_prio, a partition without preemption shares with no other, and before
 * 23.11 not even with itself. Jobs of a lower tier count here until they are preempted. */
static enum claim claim_of(const struct count *count, const struct allocation *allocation)
{
    const struct snapshot *snap = count->finder->snap;
    const struct partition *ours = count->resolved->partition, *theirs;
    bool is_by_tier, is_kept_whole;

    if (timeline_freed(count->finder->timeline, allocation->job, count->finder->time_s) !=
        FREED_NOTHING)
        return CLAIM_NONE;
    if (!count->resolved->may_overlap_jobs)
        return CLAIM_ALL;
    theirs = snapshot_lookup(snap, KIND_PARTITION, job_of(count, allocation)->partition);
    if (!ours || !theirs)
        return CLAIM_ALL;
    is_by_tier = text_equal(snap->cluster.preempt_type, "partition_prio");
    is_kept_whole = is_by_tier && text_equal(theirs->preempt_mode, "OFF");
    if (theirs != ours && (is_kept_whole || (is_by_tier && theirs->tier != ours->tier)))
        return CLAIM_ALL;
    if (theirs != ours && count->resolved->sharing & REQUEST_EXCLUSIVE)
        return assume_best(count->finder->assumption, UNKNOWN_SHARED_CPUS) ? CLAIM_NONE : CLAIM_ALL;
    if (theirs != ours)
        return CLAIM_NONE;
    if (count->resolved->rows < 2 || (is_kept_whole && !snapshot_may_be_since(snap, "23.11")))
        return CLAIM_ALL;
    return CLAIM_IN_ROW;
}

/* The jobs of a node that are in the partition's rows. */
struct row_use {
    int job_count;
    int64_t cpus; /* a CPU counts for each job that has it */
};

static struct row_use find_row_use(const struct count *count)
{
    const struct allocations *allocations = &count->node->allocations;
    struct row_use use = { 0 };

    for (int i = 0; i < allocations->n; i++) {
        if (claim_of(count, &allocations->v[i]) != CLAIM_IN_ROW)
            continue;
        use.job_count++;
        use.cpus += resources_at_least(allocations->v[i].resources, RESOURCE_CPU);
    }
    return use;
}

/* Leaves the CPUs in the finder's counter. */
static int64_t count_claimed(const struct count *count, bool only_of_own_partition)
{
    const struct allocations *allocations = &count->node->allocations;
    struct held_counter *counter = &count->finder->counter;

    held_begin(counter, count->node, &all_cpus);
    for (int i = 0; i < allocations->n; i++) {
        const struct allocation *allocation = &allocations->v[i];

        if (claim_of(count, allocation) >= count->least_claim &&
            (!only_of_own_partition || is_of_own_partition(count, allocation)))
            held_add(counter, allocation->resources);
    }
    return held_total(counter);
}

/* Slurm puts each job into the first row with room. So only a job that shares a CPU with another
 * can open a further row. */
bool node_cpus_leave_empty_row(struct avail_finder *finder, const struct resolved_request *resolved,
                               const struct ints *members)
{
    int64_t rows_in_use = 1;

    for (int i = 0; i < members->n && rows_in_use < resolved->rows; i++) {
        const struct node *node = &finder->snap->nodes.v[members->v[i]];
        struct count count = { finder, resolved, node, .least_claim = CLAIM_IN_ROW };
        struct row_use use = find_row_use(&count);
        bool may_overlap = use.cpus > count_claimed(&count, true) || finder->counter.counted > 0;

        if (node_has_hidden_jobs(node))
            return false;
        if (may_overlap)
            rows_in_use += use.job_count - 1;
    }
    return rows_in_use < resolved->rows;
}

/* A suspended job keeps its CPUs in its row, and no listing shows which those are. */
static bool may_lose_to_suspended_job(const struct count *count)
{
    const struct allocations *allocations = &count->node->allocations;

    for (int i = 0; i < allocations->n && count->resolved->is_gang_scheduled; i++) {
        const struct allocation *allocation = &allocations->v[i];

        if (job_of(count, allocation)->state.phase == JOB_PAUSED &&
            claim_of(count, allocation) != CLAIM_NONE)
            return !assume_best(count->finder->assumption, UNKNOWN_SHARED_CPUS);
    }
    return false;
}

/* Decide whose CPUs the job can have. Returns the most CPUs that any row can have left. */
static int64_t weigh_sharing(struct count *count)
{
    const struct resolved_request *resolved = count->resolved;
    struct assumption *assumption = count->finder->assumption;
    int64_t total = node_avail_when_empty(count->node, &all_cpus);
    struct row_use use = find_row_use(count);
    bool has_empty_row = use.job_count < resolved->rows && resolved->size.max_nodes == 1;

    if (may_lose_to_suspended_job(count))
        return 0;
    if (count->hidden > 0 && assume_best(assumption, UNKNOWN_SHARED_CPUS))
        count->hidden = 0;
    if (use.job_count == 0)
        return total;
    if (has_empty_row || resolved->has_empty_row || assume_best(assumption, UNKNOWN_SHARED_CPUS))
        count->least_claim = CLAIM_ALL;
    return MIN(MAX(resolved->rows * total - use.cpus, 0), total);
}

/* --- Sockets */

/* In CPUs. */
struct socket {
    int64_t taken, of_partition;
    int64_t restricted; /* free, and only for jobs with GPUs */
    int64_t usable;
};

struct sockets {
    const struct count *count;
    struct socket *v;
    int n;
    int64_t size, threads; /* the CPUs of a socket, and of a core */
};

/* Add to one member of each socket how many of these CPUs the socket has. */
static void add_by_socket(struct sockets *sockets, const struct idranges *cpus, size_t member)
{
    for (int i = 0; i < cpus->n; i++) {
        int64_t first = cpus->v[i].first;
        int64_t end = MIN(cpus->v[i].last + 1, sockets->size * sockets->n);

        while (first < end) {
            int64_t socket_end = MIN((first / sockets->size + 1) * sockets->size, end);

            *(int64_t *)((char *)&sockets->v[first / sockets->size] + member) += socket_end - first;
            first = socket_end;
        }
    }
}

/* taken are the CPUs that the job cannot have; the restricted ones are added to those. */
static void find_restricted(struct sockets *sockets, struct idranges *taken)
{
    const char *cores = sockets->count->node->restricted_cores;
    int first_added = taken->n;
    struct error malformed;

    if (!cores || idranges_parse(taken, cores, &malformed) < 0)
        return;
    for (int i = first_added; i < taken->n; i++) {
        struct idrange *range = &taken->v[i];

        range->first = (int)MIN(range->first * sockets->threads, MAX_CPUS);
        range->last = (int)MIN((range->last + 1) * sockets->threads - 1, MAX_CPUS);
    }
    idranges_normalize(taken);
    add_by_socket(sockets, taken, offsetof(struct socket, restricted));
    for (int s = 0; s < sockets->n; s++)
        sockets->v[s].restricted -= sockets->v[s].taken;
}

/* CPUs without known ids may be on any socket: at worst on each. */
static void find_free(struct sockets *sockets)
{
    const struct count *count = sockets->count;
    struct held_counter *counter = &count->finder->counter;
    int64_t unplaced = count->hidden + resources_sum(count->node->system, &all_cpus);

    count_claimed(count, true);
    add_by_socket(sockets, &counter->units, offsetof(struct socket, of_partition));
    count_claimed(count, false);
    add_by_socket(sockets, &counter->units, offsetof(struct socket, taken));
    unplaced += counter->counted;
    find_restricted(sockets, &counter->units);
    if (unplaced > 0 && sockets->n > 1 && assume_best(count->finder->assumption, UNKNOWN_SOCKETS))
        unplaced = 0;
    for (int s = 0; s < sockets->n; s++)
        sockets->v[s].usable = MAX(sockets->size - sockets->v[s].taken - unplaced, 0);
}

/* Before 24.11, MaxCPUsPerSocket only closes a socket on which any jobs have so many. */
static void apply_partition_limit(struct sockets *sockets)
{
    const struct resolved_request *resolved = sockets->count->resolved;
    int64_t limit = resolved->max_cpus_per_socket;
    bool caps_job = snapshot_may_be_since(sockets->count->finder->snap, "24.11");

    for (int s = 0; s < sockets->n && limit != NONE; s++) {
        struct socket *socket = &sockets->v[s];
        int64_t used =
            caps_job && !resolved->limits_all_cpus ? socket->of_partition : socket->taken;

        if (used >= limit)
            socket->usable = 0;
        else if (caps_job && resolved->cpu_unit != UNIT_SOCKET)
            socket->usable = MIN(socket->usable, limit - limit % sockets->threads);
    }
}

/* Returns false if too few sockets are left for --sockets-per-node. */
static bool apply_layout(struct sockets *sockets)
{
    const struct resolved_request *resolved = sockets->count->resolved;
    int64_t most = roundup(resolved->tasks_per_socket * resolved->cpus_per_task, sockets->threads);
    int usable_count = 0;

    for (int s = 0; s < sockets->n; s++) {
        struct socket *socket = &sockets->v[s];

        if (socket->usable < resolved->cores_per_socket * sockets->threads)
            socket->usable = 0;
        if (most > 0)
            socket->usable = MIN(socket->usable, most);
        usable_count += socket->usable > 0;
    }
    return usable_count >= resolved->sockets_per_node;
}

/* --- GPUs and their cores */

/* Add the sockets of the node's GPUs of a type, or of all types. Returns false if some of those
 * GPUs are bound to no cores. */
static bool find_gpu_sockets(const struct node *node, const struct resource *pattern,
                             struct idranges *found)
{
    struct strtab entries = { 0 };
    struct error malformed;
    bool are_all_bound = true;

    strtab_add_split(&entries, node->gpu_sockets, ' ');
    FOR_EACH_RESOURCE (gpus, node->configured) {
        const char *list = NULL;

        if (!resource_matches(gpus, pattern))
            continue;
        for (int i = 0; i < entries.strings.n && !list; i++)
            list = text_after(text_after(entries.strings.v[i], text_or(gpus->type, "")), "=");
        are_all_bound &= list && idranges_parse(found, list, &malformed) == 0;
    }
    idranges_normalize(found);
    strtab_release(&entries);
    return are_all_bound;
}

/* With enforced binding, a job has CPUs only on the sockets of its GPUs. Slurm shows the sockets of
 * each type of GPU, but not of each GPU. So at worst the job's GPUs are all on the fullest of those
 * sockets, unless the job takes every GPU. */
static int64_t count_near_gpus(const struct sockets *sockets, const struct gres_need *need,
                               int64_t free_gpus)
{
    const struct count *count = sockets->count;
    const struct resolved_request *resolved = count->resolved;
    int64_t taken =
        resolved->sharing & REQUEST_EXCLUSIVE ? free_gpus : node_fit_least_gres(resolved, need);
    int64_t even_share = howmany(resolved->size.gpus, MAX(resolved->size.max_nodes, 1));
    bool takes_all = taken >= resources_sum(count->node->configured, &need->pattern);
    struct idranges near = { 0 };
    int64_t sum = 0, least = INT64_MAX;
    bool is_bound = find_gpu_sockets(count->node, &need->pattern, &near);

    for (int i = 0; i < near.n; i++) {
        for (int s = near.v[i].first; s <= near.v[i].last && s < sockets->n; s++) {
            sum += sockets->v[s].usable;
            least = MIN(least, sockets->v[s].usable);
        }
    }
    free(near.v);
    /* Slurm 22.05 may refuse a job with more GPUs than CPUs, if those GPUs are bound to no core or
     * are asked for with --gpus. */
    if ((!is_bound || need->is_per_job) && MAX(taken, even_share) > node_fit_least_cpus(resolved) &&
        !snapshot_may_be_since(count->finder->snap, "23.02"))
        return assume_best(count->finder->assumption, UNKNOWN_GPU_SOCKETS) ? INT64_MAX : 0;
    if (!is_bound || least == INT64_MAX)
        return INT64_MAX;
    if (least == sum || (takes_all && least >= MAX(taken * resolved->cpus_per_gpu, 1)))
        return sum;
    return assume_best(count->finder->assumption, UNKNOWN_GPU_SOCKETS) ? sum : least;
}

/* How many of the restricted CPUs the job's GPUs entitle it to. */
static int64_t count_entitled(const struct sockets *sockets, const struct node_avail *avail)
{
    const struct resolved_request *resolved = sockets->count->resolved;
    int64_t gpus = 0;

    for (int i = 0; i < resolved->gres_count; i++) {
        const struct gres_need *need = &resolved->gres[i];
        bool may_take_more = need->is_per_job || need->per_task > 0;

        if (resource_is_share(&need->pattern))
            return INT64_MAX;
        if (need->pattern.kind != RESOURCE_GPU)
            continue;
        if (resolved->sharing & REQUEST_EXCLUSIVE ||
            (may_take_more && assume_best(sockets->count->finder->assumption, UNKNOWN_GPU_SOCKETS)))
            gpus += MIN(avail->gres[i], MAX_CPUS);
        else
            gpus += MIN(node_fit_least_gres(resolved, need), MAX_CPUS);
    }
    return gpus * MIN(sockets->count->node->restricted_per_gpu, MAX_CPUS) * sockets->threads;
}

static int64_t count_on_sockets(const struct count *count, const struct node_avail *avail)
{
    const struct resolved_request *resolved = count->resolved;
    const struct node *node = count->node;
    int64_t total = node_total(node, RESOURCE_CPU);
    struct sockets sockets = { count, .n = (int)MAX(MIN(node->sockets, total), 1) };
    int64_t unrestricted = 0, restricted = 0, usable;
    bool has_layout;

    sockets.size = MAX(total / sockets.n, 1);
    sockets.threads = node_threads_per_core(node);
    sockets.v = xcalloc((size_t)sockets.n, sizeof *sockets.v);
    count->finder->effort->steps += sockets.n;
    find_free(&sockets);
    apply_partition_limit(&sockets);
    has_layout = apply_layout(&sockets);
    for (int s = 0; s < sockets.n && has_layout; s++) {
        const struct socket *socket = &sockets.v[s];
        int64_t open = MIN(socket->usable, sockets.size - socket->taken - socket->restricted);

        unrestricted += open;
        restricted += socket->usable - open;
    }
    usable = unrestricted + (restricted > 0 ? MIN(restricted, count_entitled(&sockets, avail)) : 0);
    for (int i = 0; i < resolved->gres_count && resolved->binds_gpus; i++) {
        if (resolved->gres[i].pattern.kind == RESOURCE_GPU)
            usable = MIN(usable, count_near_gpus(&sockets, &resolved->gres[i], avail->gres[i]));
    }
    free(sockets.v);
    return usable;
}

void node_cpus_find(struct node_avail *avail, struct avail_finder *finder,
                    const struct resolved_request *resolved, const struct node *node)
{
    struct count count = { finder, resolved, node, .least_claim = CLAIM_IN_ROW };
    int64_t total = node_avail_when_empty(node, &all_cpus);
    int64_t most_in_row = total, claimed;

    if (finder->time_s != WHEN_IDLE)
        count.hidden = resources_sum(node->hidden, &all_cpus);
    if (resolved->may_overlap_jobs)
        most_in_row = weigh_sharing(&count);
    claimed = count_claimed(&count, false);
    avail->cpus = MIN(MAX(total - claimed - count.hidden, 0), most_in_row);
    if (resolved->may_overlap_jobs)
        avail->has_running_job = avail->cpus < total;
    if (resolved->limits_all_cpus)
        avail->partition_cpus = node_total(node, RESOURCE_CPU) - avail->cpus;
    else if (resolved->max_cpus_per_node != NONE)
        avail->partition_cpus = count_claimed(&count, true);
    if (resolved->heeds_sockets || node->restricted_cores) {
        int64_t on_sockets = count_on_sockets(&count, avail);

        avail->cpus = MIN(avail->cpus, on_sockets);
    }
}
