/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/preempt/victims.h"

#include <stdlib.h>

#include "analyse/preempt/rules.h"
#include "util/text.h"
#include "util/xalloc.h"

static enum freed *freed_by_component(const struct placer *placer, const struct ints *jobs,
                                      int component)
{
    const struct resolved_request *resolved = &placer->components.v[component].resolved;

    return preempt_rules_freed(placer->snap, jobs, resolved->partition_name,
                               text_or(resolved->job->qos, DEFAULT_QOS), resolved->job->priority);
}

/* What each job frees, if every component of the request may preempt the job. */
static enum freed *find_freed(const struct placer *placer, const struct ints *jobs)
{
    enum freed *freed = freed_by_component(placer, jobs, 0);

    for (int c = 1; c < placer->components.n; c++) {
        enum freed *own = freed_by_component(placer, jobs, c);

        for (int i = 0; i < jobs->n; i++)
            freed[jobs->v[i]] = MIN(freed[jobs->v[i]], own[jobs->v[i]]);
        free(own);
    }
    return freed;
}

static void add_job(struct victims *victims, int index)
{
    const struct snapshot *snap = victims->snap;
    const struct job *job = &snap->jobs.v[index];
    int first = snapshot_find(snap, KIND_JOB, job->het_id);
    int victim = first < 0 ? index : first;
    int64_t cpus = resources_at_least(job->total, RESOURCE_CPU);
    int64_t run_s = snapshot_run_time_s(snap, job);

    victims->victim_of[index] = victim;
    if (victim != index) {
        victims->next_component[index] = victims->next_component[victim];
        victims->next_component[victim] = index;
    }
    if (run_s > 0)
        victims->lost_cpu_s[victim] += (double)cpus * (double)run_s;
}

struct victims victims_find(const struct placer *placer)
{
    int job_count = placer->snap->jobs.n;
    struct victims victims = {
        .snap = placer->snap,
        .placer = placer,
        .victim_of = ints_filled(job_count, -1),
        .next_component = ints_filled(job_count, -1),
        .lost_cpu_s = xcalloc((size_t)job_count, sizeof(double)),
    };
    struct ints jobs = { 0 };

    placer_find_jobs(placer, &jobs);
    victims.freed = find_freed(placer, &jobs);
    for (int i = 0; i < jobs.n; i++) {
        if (victims.freed[jobs.v[i]] != FREED_NOTHING)
            add_job(&victims, jobs.v[i]);
    }
    free(jobs.v);
    return victims;
}

void victims_release(struct victims *victims)
{
    free(victims->freed);
    free(victims->victim_of);
    free(victims->next_component);
    free(victims->lost_cpu_s);
}

static void add_victim_of(const struct victims *victims, int job, struct ints *found)
{
    int victim = victims->victim_of[job];
    bool may_recur = victim >= 0 && victims->next_component[victim] >= 0;

    if (victim >= 0 && !(may_recur && ints_contain(found, victim)))
        vec_push(found, victim);
}

void victims_add_on_node(const struct victims *victims, int node, struct ints *found)
{
    const struct allocations *allocations = &victims->snap->nodes.v[node].allocations;
    const struct ints *in_block = placer_jobs_in_block_of(victims->placer, node);

    for (int i = 0; in_block && i < in_block->n; i++)
        add_victim_of(victims, in_block->v[i], found);
    for (int i = 0; i < allocations->n; i++) {
        if (!in_block || !ints_sorted_contain(in_block, allocations->v[i].job))
            add_victim_of(victims, allocations->v[i].job, found);
    }
}

void victims_set(const struct victims *victims, struct placer *placer, int victim, bool is_taken,
                 const struct ints *nodes)
{
    for (int job = victim; job >= 0; job = victims->next_component[job]) {
        if (victims->freed[job] != FREED_NOTHING)
            placer_free_early(placer, job, is_taken ? victims->freed[job] : FREED_NOTHING, nodes);
    }
}

struct victim_price victims_price(const struct victims *victims, const struct ints *list)
{
    struct victim_price price = { .count = list->n };

    for (int i = 0; i < list->n; i++)
        price.cost += victims->lost_cpu_s[list->v[i]];
    return price;
}
