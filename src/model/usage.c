/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/usage.h"

#include <stdlib.h>
#include <string.h>

#include "model/state.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/xalloc.h"

/* CPUs and GPUs go through the same steps. */
struct ledger {
    struct snapshot *snap;
    bool gpus, size_nodes;
    int64_t *explained; /* for each node, the sum of the shares settled so far */
};

int usage_ids_per_cpu(const struct node *node)
{
    return node->threads > 1 && node->cpus == node->cores ? (int)node->threads : 1;
}

int usage_cpus(const struct snapshot *snap, const struct share *share)
{
    int per = share->cpus.ids ? usage_ids_per_cpu(&snap->nodes.v[share->node]) : 1;

    return (share->cpus.count + per - 1) / per;
}

static struct hold *hold_of(const struct ledger *ledger, int share)
{
    return ledger->gpus ? &ledger->snap->shares.v[share].gpus : &ledger->snap->shares.v[share].cpus;
}

static int64_t amount(const struct ledger *ledger, int index)
{
    const struct share *share = &ledger->snap->shares.v[index];

    return ledger->gpus ? share->gpus.count : usage_cpus(ledger->snap, share);
}

/* The most that one more job can have on a node. */
static int64_t room_on(const struct ledger *ledger, int index)
{
    const struct node *node = &ledger->snap->nodes.v[index];
    int64_t used = ledger->gpus ? node->used_gpus : node->used_cpus;
    int64_t size = ledger->gpus ? node->gpus : node->cpus;
    int64_t room = (used > 0 && used < size ? used : size) - ledger->explained[index];

    return room > 0 ? room : !ledger->gpus;
}

/* Deal the rest of the job's total out over its open shares, as evenly as their nodes allow. */
static void estimate(struct ledger *ledger, const struct job *job, struct ints *open)
{
    const struct share *shares = ledger->snap->shares.v;
    int64_t left = ledger->gpus ? job->gpus : job->cpus;

    open->n = 0;
    for (int i = job->first_share; i < job->first_share + job->share_count; i++) {
        if (hold_of(ledger, i)->count != NONE) {
            left -= amount(ledger, i);
            continue;
        }
        hold_of(ledger, i)->count = 0;
        vec_push(open, i);
    }
    if (job->node_count > job->share_count) /* some of its nodes are not in the input */
        left = left / job->node_count * job->share_count;
    if (!ledger->gpus && left < open->n)
        left = open->n;
    while (left > 0 && open->n > 0) {
        int64_t each = left / open->n ? left / open->n : 1;
        int kept = 0;

        for (int i = 0; i < open->n && left > 0; i++) {
            struct hold *hold = hold_of(ledger, open->v[i]);
            int node = shares[open->v[i]].node;
            int64_t room = ledger->size_nodes ? MAX_CPUS - hold->count : room_on(ledger, node);
            int64_t take = each < room ? each : room;

            hold->count += (int)take;
            ledger->explained[node] += take;
            left -= take;
            if (take < room)
                open->v[kept++] = open->v[i];
        }
        open->n = kept;
    }
}

static int64_t highest_id(const char *ids)
{
    const char *last = ids + strlen(ids);

    while (last > ids && text_is_digit(last[-1]))
        last--;
    return text_number(last);
}

static void grow_to_fit(const struct ledger *ledger, int index, int64_t *size)
{
    const struct node *node = &ledger->snap->nodes.v[index];
    int64_t need = ledger->explained[index];

    for (int i = 0; i < node->tenant_count; i++) {
        const char *ids = hold_of(ledger, ledger->snap->tenants[node->first_tenant + i])->ids;

        if (ids && highest_id(ids) >= need)
            need = highest_id(ids) + 1;
    }
    if (need > 0)
        *size = need < MAX_CPUS ? need : MAX_CPUS;
}

static void settle_node(const struct ledger *ledger, int index)
{
    struct node *node = &ledger->snap->nodes.v[index];
    int64_t *size = ledger->gpus ? &node->gpus : &node->cpus;
    int64_t *hidden = ledger->gpus ? &node->hidden_gpus : &node->hidden_cpus;
    int64_t used = ledger->gpus ? node->used_gpus : node->used_cpus;

    if (ledger->size_nodes)
        grow_to_fit(ledger, index, size);
    if (used >= 0)
        *hidden = (used < *size ? used : *size) - ledger->explained[index];
    if (*hidden > *size)
        *hidden = *size;
    if (*hidden <= 0)
        *hidden = NONE;
    if (!ledger->gpus)
        node->condition = node_condition(node, ledger->explained[index] > 0 || *hidden > 0);
}

static void settle(struct snapshot *snap, bool gpus, bool size_nodes)
{
    struct ledger ledger = { snap, gpus, size_nodes,
                             xcalloc((size_t)snap->nodes.n, sizeof(int64_t)) };
    struct ints open = { 0 };

    for (int i = 0; i < snap->shares.n; i++) {
        if (hold_of(&ledger, i)->count != NONE)
            ledger.explained[snap->shares.v[i].node] += amount(&ledger, i);
    }
    /* Jobs on one node leave no doubt, and so narrow the guess for the others. */
    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].share_count == 1)
            estimate(&ledger, &snap->jobs.v[i], &open);
    }
    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].share_count > 1)
            estimate(&ledger, &snap->jobs.v[i], &open);
    }
    for (int i = 0; i < snap->nodes.n; i++)
        settle_node(&ledger, i);
    free(open.v);
    free(ledger.explained);
}

void usage_settle(struct snapshot *snap, bool size_nodes)
{
    settle(snap, false, size_nodes);
    settle(snap, true, size_nodes);
}
