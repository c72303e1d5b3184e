/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/node_access.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

enum {
    SHORTEST_LIMIT_S = 60
};

struct access {
    const struct snapshot *snap;
    const struct needs *needs;
    int64_t delay_s;
    struct outlook *outlook;
    const struct reservation *own; /* NULL if the job has none, or the input lacks it */
    bool *is_reserved;             /* for each node: against this job */
};

static void mark_hosts(bool *marks, const struct snapshot *snap, const char *hosts, bool mark)
{
    struct ints nodes = { 0 };

    snapshot_find_hosts(snap, hosts, &nodes, NULL);
    for (int i = 0; i < nodes.n; i++)
        marks[nodes.v[i]] = mark;
    free(nodes.v);
}

static bool has_flag(const struct reservation *reservation, const char *flag)
{
    return reservation && text_in_list(reservation->flags, ',', flag);
}

static bool has_known_times(const struct reservation *reservation, const struct snapshot *snap)
{
    return moment_is_known(snap->cluster.time) && moment_is_known(reservation->start_time) &&
           moment_is_known(reservation->end_time);
}

bool reservation_is_in_the_way(const struct reservation *reservation, const struct snapshot *snap,
                               int64_t delay_s, int64_t limit_s)
{
    struct moment now = snap->cluster.time;

    if (!has_known_times(reservation, snap))
        return text_equal(reservation->state, "ACTIVE");
    return moment_minus(reservation->start_time, now) < delay_s + limit_s &&
           moment_minus(reservation->end_time, now) > delay_s;
}

static bool is_open(const struct access *access, const struct reservation *reservation)
{
    return reservation_is_in_the_way(reservation, access->snap, access->delay_s, 1);
}

static bool keeps_job_out(const struct access *access, const struct reservation *other)
{
    const struct needs *needs = access->needs;
    bool may_be_shortened = needs->job->request.options & REQUEST_TIME_MIN;

    if (other == access->own || has_flag(access->own, "MAINT"))
        return false;
    if (has_flag(access->own, "OVERLAP") && !has_flag(other, "MAINT"))
        return false;
    if (!has_known_times(other, access->snap) && !is_open(access, other))
        return !outlook_hopes(access->outlook, DOUBT_RESERVATION);
    if (!reservation_is_in_the_way(other, access->snap, access->delay_s, needs->limit_s))
        return false;
    if (may_be_shortened &&
        !reservation_is_in_the_way(other, access->snap, access->delay_s, SHORTEST_LIMIT_S))
        return !outlook_hopes(access->outlook, DOUBT_RESERVATION);
    if (has_flag(other, "MAGNETIC") && !access->own && is_open(access, other))
        return !outlook_hopes(access->outlook, DOUBT_RESERVATION);
    return true;
}

static void block_reservation(struct access *access, const struct reservation *other)
{
    const struct snapshot *snap = access->snap;
    bool wants_whole_nodes = access->needs->sharing & REQUEST_EXCLUSIVE;
    bool *is_in;

    if (!other->partial_nodes || wants_whole_nodes ||
        !outlook_hopes(access->outlook, DOUBT_RESERVATION)) {
        mark_hosts(access->is_reserved, snap, other->nodelist, true);
        return;
    }
    is_in = xcalloc((size_t)snap->nodes.n, sizeof *is_in);
    mark_hosts(is_in, snap, other->nodelist, true);
    mark_hosts(is_in, snap, other->partial_nodes, false);
    for (int i = 0; i < snap->nodes.n; i++)
        access->is_reserved[i] |= is_in[i];
    free(is_in);
}

/* A node that is flagged as reserved, by no reservation that we know, stays so. */
static void block_others(struct access *access)
{
    const struct snapshot *snap = access->snap;

    for (int i = 0; i < snap->nodes.n; i++)
        access->is_reserved[i] = snap->nodes.v[i].state.flags & RESERVED_FLAGS;
    for (int i = 0; i < snap->reservations.n; i++) {
        if (reservation_is_in_the_way(&snap->reservations.v[i], snap, 0, 1))
            mark_hosts(access->is_reserved, snap, snap->reservations.v[i].nodelist, false);
    }
    for (int i = 0; i < snap->reservations.n; i++) {
        if (keeps_job_out(access, &snap->reservations.v[i]))
            block_reservation(access, &snap->reservations.v[i]);
    }
}

static void keep_within_own(struct access *access)
{
    const struct snapshot *snap = access->snap;
    const struct reservation *own = access->own;
    bool *is_in = xcalloc((size_t)snap->nodes.n, sizeof *is_in);
    bool may_start = access->delay_s == WHEN_IDLE || is_open(access, own);
    bool takes_any_nodes = has_flag(own, "ANY_NODES");

    mark_hosts(is_in, snap, own->nodelist, true);
    if (own->partial_nodes && !outlook_hopes(access->outlook, DOUBT_RESERVATION))
        mark_hosts(is_in, snap, own->partial_nodes, false);
    for (int i = 0; i < snap->nodes.n; i++)
        access->is_reserved[i] |= !may_start || !(is_in[i] || takes_any_nodes);
    free(is_in);
}

static void find_reserved(struct access *access)
{
    const char *own_name = access->needs->job->reservation;

    if (own_name && !access->own) {
        bool is_barred = !outlook_hopes(access->outlook, DOUBT_RESERVATION);

        for (int i = 0; i < access->snap->nodes.n; i++)
            access->is_reserved[i] = is_barred;
        return;
    }
    if (access->delay_s != WHEN_IDLE)
        block_others(access);
    if (access->own && !has_flag(access->own, "FLEX"))
        keep_within_own(access);
}

/* Slurm powers a node up for a job. */
static bool is_in_service(const struct node *node, int64_t delay_s)
{
    struct node_state state = node->state;
    enum node_condition condition;

    if (state.base == NODE_BASE_FUTURE)
        return false;
    if (delay_s == WHEN_IDLE)
        return true;
    if (delay_s == 0 && state.flags & NODE_FLAG_COMPLETING)
        return false;
    if (state.flags & (NODE_FLAG_BLOCKED | NODE_FLAG_POWERING_DOWN))
        return false;
    state.flags &= ~(unsigned)RESERVED_FLAGS;
    condition = node_condition_of(&state, false);
    return condition == NODE_UP || condition == NODE_OFF;
}

void node_access_find(enum cause *causes, const struct snapshot *snap, const struct needs *needs,
                      const bool *members, const struct constraint *constraint, int64_t delay_s,
                      struct outlook *outlook)
{
    bool *is_excluded = xcalloc((size_t)snap->nodes.n, sizeof *is_excluded);
    struct access access = {
        .snap = snap,
        .needs = needs,
        .delay_s = delay_s,
        .outlook = outlook,
        .own = snapshot_lookup(snap, KIND_RESERVATION, needs->job->reservation),
        .is_reserved = xcalloc((size_t)snap->nodes.n, sizeof(bool)),
    };

    mark_hosts(is_excluded, snap, needs->job->request.excluded, true);
    find_reserved(&access);
    for (int i = 0; i < snap->nodes.n; i++) {
        const struct node *node = &snap->nodes.v[i];

        if (!members[i])
            causes[i] = CAUSE_PARTITION;
        else if (is_excluded[i])
            causes[i] = CAUSE_EXCLUDED;
        else if (!is_in_service(node, delay_s))
            causes[i] = CAUSE_STATE;
        else if (access.is_reserved[i])
            causes[i] = CAUSE_RESERVATION;
        else if (!constraint_is_met(constraint, node->features, ANY_CHOICE))
            causes[i] = CAUSE_FEATURE;
        else
            causes[i] = CAUSE_NONE;
    }
    free(is_excluded);
    free(access.is_reserved);
}
