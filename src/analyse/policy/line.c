/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/policy/line.h"

#include <stdlib.h>

#include "analyse/policy/holds.h"
#include "analyse/policy/priority.h"
#include "util/text.h"

enum {
    MAX_COMPARED_JOBS = 100 /* each costs a pass over the nodes */
};

struct turns VEC_OF(struct turn);

struct turn turn_of(const struct snapshot *snap, const struct job *job, const char *partition)
{
    const struct partition *record = snapshot_lookup(snap, KIND_PARTITION, partition);

    return (struct turn){ job, snapshot_lookup(snap, KIND_QOS, job->qos),
                          record ? record->tier : NONE };
}

static bool may_preempt(const struct qos *qos, const struct qos *other)
{
    return qos && other && text_in_list(qos->preempts, ',', other->name);
}

int turn_compare_ranks(const struct turn *a, const struct turn *b)
{
    if (may_preempt(a->qos, b->qos) != may_preempt(b->qos, a->qos))
        return may_preempt(a->qos, b->qos) ? -1 : 1;
    if (!a->job->reservation != !b->job->reservation)
        return a->job->reservation ? -1 : 1;
    return a->tier != NONE && b->tier != NONE ? ORDER(b->tier, a->tier) : 0;
}

/* Of two equal jobs, the older goes first. */
static int compare_turns(const void *one, const void *other)
{
    const struct turn *a = one, *b = other;
    int order = ORDER(job_is_eligible(b->job), job_is_eligible(a->job));

    if (order == 0)
        order = turn_compare_ranks(a, b);
    if (order == 0)
        order = ORDER(b->job->priority, a->job->priority);
    return order != 0 ? order : ORDER(a->job, b->job);
}

static struct turn best_turn_of(const struct snapshot *snap, const struct job *job)
{
    struct turn best = turn_of(snap, job, NULL);
    struct strtab partitions = { 0 };

    strtab_add_items(&partitions, job->partition);
    for (int i = 0; i < partitions.strings.n; i++)
        best.tier = MAX(best.tier, turn_of(snap, job, partitions.strings.v[i]).tier);
    strtab_release(&partitions);
    return best;
}

void line_sort(struct ints *jobs, const struct snapshot *snap)
{
    struct turns turns = { 0 };

    for (int i = 0; i < jobs->n; i++)
        vec_push(&turns, best_turn_of(snap, &snap->jobs.v[jobs->v[i]]));
    vec_sort(&turns, compare_turns);
    for (int i = 0; i < turns.n; i++)
        jobs->v[i] = (int)(turns.v[i].job - snap->jobs.v);
    free(turns.v);
}

/* --- Why the jobs ahead are ahead */

static struct priority_lead lead_of(const struct snapshot *snap, const struct turn *ahead,
                                    const struct turn *own, const char *partition)
{
    if (may_preempt(ahead->qos, own->qos) && !may_preempt(own->qos, ahead->qos))
        return (struct priority_lead){ "a QOS that preempts", NONE };
    if (turn_compare_ranks(ahead, own) < 0)
        return (struct priority_lead){ "a reservation", NONE };
    return priority_lead_of(snap, ahead->job, own->job, partition);
}

/* The jobs ahead are in order, so the nearest is the last. */
static void find_factor(struct place_in_line *place, const struct snapshot *snap,
                        const struct turns *ahead, const struct turn *own)
{
    struct priority_lead leads[MAX_COMPARED_JOBS];

    place->compared_count = MIN(ahead->n, MAX_COMPARED_JOBS);
    for (int i = 0; i < place->compared_count; i++)
        leads[i] = lead_of(snap, &ahead->v[ahead->n - 1 - i], own, place->partition);
    for (int i = 0; i < place->compared_count; i++) {
        int count = 0;

        for (int other = i; other < place->compared_count && leads[i].factor; other++)
            count += text_equal(leads[other].factor, leads[i].factor);
        if (count <= place->leading_count)
            continue;
        place->leading_count = count;
        place->factor = leads[i].factor;
        place->example = ahead->v[ahead->n - 1 - i].job;
        place->lead = leads[i].points;
    }
}

/* Saved input does not say who saved it. An operator's input has the jobs of several users, and
 * no use of a node that those jobs do not explain. */
bool line_may_have_hidden_jobs(const struct snapshot *snap)
{
    bool has_several_owners = false;

    if (snap->withheld & PRIVATE_JOBS)
        return true;
    if (!(snap->cluster.private_data & PRIVATE_JOBS) || snap->cluster.all_jobs_are_shown == 1)
        return false;
    if (snapshot_count_nodes_with_hidden_jobs(snap) > 0)
        return true;
    for (int i = 1; i < snap->jobs.n; i++)
        has_several_owners |= !text_equal(snap->jobs.v[i].owner, snap->jobs.v[0].owner);
    return !has_several_owners;
}

static bool is_in_line_of(const struct job *job, const char *partition)
{
    return job->state.phase == JOB_WAITING && job_is_eligible(job) &&
           text_in_list(job->partition, ',', partition);
}

struct place_in_line line_find_place(const struct snapshot *snap, const struct job *job,
                                     const char *partition)
{
    struct turn own = turn_of(snap, job, partition);
    struct place_in_line place = { partition, .lead = NONE };
    struct turns ahead = { 0 };

    if (!is_in_line_of(job, partition) || job->priority == NONE || line_may_have_hidden_jobs(snap))
        return (struct place_in_line){ 0 };
    for (int i = 0; i < snap->jobs.n; i++) {
        struct turn other;

        if (!is_in_line_of(&snap->jobs.v[i], partition))
            continue;
        other = turn_of(snap, &snap->jobs.v[i], partition);
        place.length++;
        if (compare_turns(&other, &own) < 0)
            vec_push(&ahead, other);
    }
    vec_sort(&ahead, compare_turns);
    place.position = ahead.n + 1;
    find_factor(&place, snap, &ahead, &own);
    free(ahead.v);
    return place;
}
