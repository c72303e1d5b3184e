/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/victims.h"

#include <stdlib.h>

#include "analyse/placement/preempt_rules.h"
#include "util/text.h"
#include "util/xalloc.h"

static enum fate *fates_by_component(const struct placer *placer, int component)
{
    const struct needs *needs = &placer->components.v[component].needs;

    return preempt_rules_fates(placer->snap, needs->partition_name,
                               text_or(needs->job->qos, DEFAULT_QOS), needs->job->priority);
}

/* What every component of the request may do to each job. */
static enum fate *find_fates(const struct placer *placer)
{
    enum fate *fates = fates_by_component(placer, 0);

    for (int i = 1; i < placer->components.n; i++) {
        enum fate *own = fates_by_component(placer, i);

        for (int job = 0; job < placer->snap->jobs.n; job++)
            fates[job] = MIN(fates[job], own[job]);
        free(own);
    }
    return fates;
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
        .fates = find_fates(placer),
        .victim_of = ints_filled(job_count, -1),
        .next_component = ints_filled(job_count, -1),
        .lost_cpu_s = xcalloc((size_t)job_count, sizeof(double)),
    };

    for (int job = 0; job < job_count; job++) {
        if (victims.fates[job] != FATE_STAYS)
            add_job(&victims, job);
    }
    return victims;
}

void victims_release(struct victims *victims)
{
    free(victims->fates);
    free(victims->victim_of);
    free(victims->next_component);
    free(victims->lost_cpu_s);
}

void victims_add_on_node(const struct victims *victims, int node, struct ints *found)
{
    const struct allocations *allocations = &victims->snap->nodes.v[node].allocations;

    for (int i = 0; i < allocations->n; i++) {
        int victim = victims->victim_of[allocations->v[i].job];
        bool may_recur = victim >= 0 && victims->next_component[victim] >= 0;

        if (victim >= 0 && !(may_recur && ints_contain(found, victim)))
            vec_push(found, victim);
    }
}

void victims_set(const struct victims *victims, struct placer *placer, int victim, bool is_taken)
{
    for (int job = victim; job >= 0; job = victims->next_component[job]) {
        if (victims->fates[job] != FATE_STAYS)
            placer_set_fate(placer, job, is_taken ? victims->fates[job] : FATE_STAYS);
    }
}

void victims_set_all(const struct victims *victims, struct placer *placer, const struct ints *list,
                     bool are_taken)
{
    for (int i = 0; i < list->n; i++)
        victims_set(victims, placer, list->v[i], are_taken);
}

struct victim_price victims_price(const struct victims *victims, const struct ints *list)
{
    struct victim_price price = { .count = list->n };

    for (int i = 0; i < list->n; i++)
        price.cost += victims->lost_cpu_s[list->v[i]];
    return price;
}
