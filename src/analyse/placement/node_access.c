/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/node_access.h"

#include <stdlib.h>

#include "model/setting_table.h"
#include "util/xalloc.h"

enum {
    SHORTEST_LIMIT_S = 60
};

/* What a reservation means for the job. */
struct effect {
    bool explains_flag;      /* RESERVED, which Slurm sets while it is active or if it floats */
    bool bars_whole_nodes;   /* the nodes of which it has all cores */
    bool bars_partial_nodes; /* the nodes of which it has some cores */
};

struct access {
    const struct snapshot *snap;
    const struct timeline *timeline;
    const struct resolved_request *resolved;
    int64_t delay_s;
    struct assumption *assumption;
    const struct reservation *own; /* the job's; NULL if there is none, or the input lacks it */
    struct effect *effects;        /* of each reservation */
    bool heeds_flags;              /* a node's RESERVED flag may bar the job */
    bool bars_all_nodes;
    bool must_stay_in_own, may_use_own_partial_nodes;
};

static bool heeds(const struct access *access, enum heed what)
{
    return access->delay_s != WHEN_IDLE && access->timeline->heed >= what;
}

static int index_of(const struct access *access, const struct reservation *reservation)
{
    return (int)(reservation - access->snap->reservations.v);
}

/* Whether a job of this length, started at the time in question, would run into a reservation. */
static bool runs_into(const struct access *access, const struct reservation *reservation,
                      int64_t length_s)
{
    return timeline_is_reserved(access->timeline, index_of(access, reservation), access->delay_s,
                                length_s);
}

static bool is_open(const struct access *access, const struct reservation *reservation)
{
    return runs_into(access, reservation, 1);
}

static bool keeps_job_out(const struct access *access, const struct reservation *other)
{
    const struct resolved_request *resolved = access->resolved;
    bool may_be_shortened = resolved->job->request.options & REQUEST_TIME_MIN;
    bool has_known_times = access->timeline->reservations[index_of(access, other)].has_known_times;

    if (other == access->own || reservation_has_flag(access->own, "MAINT"))
        return false;
    if (reservation_has_flag(access->own, "OVERLAP") && !reservation_has_flag(other, "MAINT"))
        return false;
    if (other->unmodelled && settings_bear_on(KIND_RESERVATION, other, BEARS_ON_ANY_JOB))
        return !assume_best(access->assumption, UNKNOWN_SETTINGS);
    if (!has_known_times && access->delay_s != WHEN_IDLE && !is_open(access, other))
        return !assume_best(access->assumption, UNKNOWN_RESERVATION);
    if (!runs_into(access, other, resolved->limit_s))
        return false;
    if (may_be_shortened && !runs_into(access, other, SHORTEST_LIMIT_S))
        return !assume_best(access->assumption, UNKNOWN_RESERVATION);
    if (reservation_has_flag(other, "MAGNETIC") && !access->own &&
        (access->delay_s == WHEN_IDLE || is_open(access, other)))
        return !assume_best(access->assumption, UNKNOWN_RESERVATION);
    return true;
}

static struct effect effect_of(const struct access *access, const struct reservation *other)
{
    bool wants_whole_nodes = access->resolved->sharing & REQUEST_EXCLUSIVE;
    int index = index_of(access, other);
    bool is_barring = keeps_job_out(access, other);
    struct effect effect = {
        .explains_flag = access->timeline->reservations[index].floats ||
                         timeline_is_reserved(access->timeline, index, 0, 1),
        .bars_whole_nodes = is_barring,
        .bars_partial_nodes = is_barring,
    };

    if (is_barring && other->partial_nodes && !wants_whole_nodes)
        effect.bars_partial_nodes = !assume_best(access->assumption, UNKNOWN_RESERVATION);
    return effect;
}

static void weigh_own(struct access *access)
{
    const struct reservation *own = access->own;

    access->bars_all_nodes = heeds(access, HEED_RESERVATIONS) && !is_open(access, own);
    access->must_stay_in_own = !reservation_has_flag(own, "ANY_NODES");
    access->may_use_own_partial_nodes =
        own->partial_nodes && assume_best(access->assumption, UNKNOWN_RESERVATION);
}

static void weigh_reservations(struct access *access)
{
    const struct snapshot *snap = access->snap;

    if (access->resolved->job->reservation && !access->own) {
        access->bars_all_nodes = !assume_best(access->assumption, UNKNOWN_RESERVATION);
        return;
    }
    if (access->timeline->heed >= HEED_RESERVATIONS) {
        access->heeds_flags = access->delay_s != WHEN_IDLE;
        for (int i = 0; i < snap->reservations.n; i++)
            access->effects[i] = effect_of(access, &snap->reservations.v[i]);
    }
    if (access->own && !reservation_has_flag(access->own, "FLEX"))
        weigh_own(access);
}

/* A node that is flagged as reserved by no known reservation stays barred. */
static bool is_reserved_against_job(const struct access *access, const struct node *node,
                                    const struct node_reservations *reservations)
{
    bool has_unexplained_flag = access->heeds_flags && node->state.flags & RESERVED_FLAGS;
    bool is_outside_own = access->must_stay_in_own;

    for (int i = 0; i < reservations->n; i++) {
        struct node_reservation entry = reservations->v[i];
        struct effect effect = access->effects[entry.reservation];
        bool is_own = &access->snap->reservations.v[entry.reservation] == access->own;

        if (entry.is_partial ? effect.bars_partial_nodes : effect.bars_whole_nodes)
            return true;
        if (effect.explains_flag)
            has_unexplained_flag = false;
        if (is_own && (!entry.is_partial || access->may_use_own_partial_nodes))
            is_outside_own = false;
    }
    return access->bars_all_nodes || has_unexplained_flag || is_outside_own;
}

static bool plan_keeps_job_out(const struct access *access, const struct plan *plan)
{
    bool may_be_shortened = access->resolved->job->request.options & REQUEST_TIME_MIN;

    if (!plan_overlaps(plan, access->delay_s, access->resolved->limit_s))
        return false;
    if (plan->unknown)
        return !assume_best(access->assumption, plan->unknown);
    if (may_be_shortened && !plan_overlaps(plan, access->delay_s, SHORTEST_LIMIT_S))
        return !assume_best(access->assumption, UNKNOWN_TIME_MIN);
    return true;
}

static bool is_planned(const struct access *access, int node)
{
    const struct ints *plans = &access->timeline->plans_of[node];

    for (int i = 0; i < plans->n; i++) {
        if (plan_keeps_job_out(access, &access->timeline->plans.v[plans->v[i]]))
            return true;
    }
    return false;
}

/* Slurm powers a node up for a job. In a block, the timeline tells what the flag BLOCKED means. */
static bool is_in_service(const struct access *access, int node)
{
    struct node_state state = access->snap->nodes.v[node].state;
    int64_t delay_s = access->delay_s;
    enum node_condition condition;

    if (state.base == NODE_BASE_FUTURE)
        return false;
    if (delay_s == WHEN_IDLE)
        return true;
    if (delay_s == 0 && state.flags & NODE_FLAG_COMPLETING)
        return false;
    if (state.flags & NODE_FLAG_POWERING_DOWN)
        return false;
    if (state.flags & NODE_FLAG_BLOCKED && !timeline_block_of(access->timeline, node))
        return false;
    state.flags &= ~(unsigned)RESERVED_FLAGS;
    condition = node_condition_of(&state, false);
    return condition == NODE_UP || condition == NODE_OFF;
}

static enum cause find_cause(const struct access *access, int index)
{
    const struct node *node = &access->snap->nodes.v[index];

    if (!is_in_service(access, index))
        return CAUSE_STATE;
    if (is_reserved_against_job(access, node, &access->timeline->reservations_of[index]))
        return CAUSE_RESERVATION;
    if (node->unmodelled && !assume_best(access->assumption, UNKNOWN_SETTINGS))
        return CAUSE_UNMODELLED;
    return heeds(access, HEED_PLANS) && is_planned(access, index) ? CAUSE_PLANNED : CAUSE_NONE;
}

/* A job with whole blocks keeps out of a block of which any node is reserved or planned for others.
 */
static void extend_to_blocks(const struct access *access, enum cause *causes,
                             const struct ints *nodes)
{
    const struct timeline *timeline = access->timeline;
    const struct network *network = &access->snap->network;
    enum cause *of_block = xcalloc((size_t)network->switches.n, sizeof *of_block);

    for (int sw = 0; sw < network->switches.n; sw++) {
        const struct ints *hosts = timeline->blocks[sw].nodes;

        for (int i = 0; i < hosts->n && of_block[sw] != CAUSE_RESERVATION; i++) {
            const struct node *node = &access->snap->nodes.v[hosts->v[i]];

            if (!access->own &&
                is_reserved_against_job(access, node, &timeline->reservations_of[hosts->v[i]]))
                of_block[sw] = CAUSE_RESERVATION;
            else if (heeds(access, HEED_PLANS) && is_planned(access, hosts->v[i]))
                of_block[sw] = CAUSE_PLANNED;
        }
    }
    for (int i = 0; i < nodes->n; i++) {
        const struct ints *uplinks = &network->uplinks[nodes->v[i]];

        if (causes[i] == CAUSE_NONE && uplinks->n > 0)
            causes[i] = of_block[uplinks->v[0]];
    }
    free(of_block);
}

void node_access_find(enum cause *causes, const struct ints *nodes, const struct timeline *timeline,
                      const struct resolved_request *resolved, int64_t delay_s,
                      struct assumption *assumption)
{
    const struct snapshot *snap = timeline->snap;
    struct access access = {
        .snap = snap,
        .timeline = timeline,
        .resolved = resolved,
        .delay_s = delay_s,
        .assumption = assumption,
        .own = snapshot_lookup(snap, KIND_RESERVATION, resolved->job->reservation),
        .effects = xcalloc((size_t)snap->reservations.n, sizeof(struct effect)),
    };

    weigh_reservations(&access);
    for (int i = 0; i < nodes->n; i++)
        causes[i] = find_cause(&access, nodes->v[i]);
    if (timeline->blocks && resolved->sharing & REQUEST_EXCLUSIVE_TOPO)
        extend_to_blocks(&access, causes, nodes);
    free(access.effects);
}
