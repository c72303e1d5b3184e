/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/backfill/backfill.h"

#include <stdlib.h>

#include "analyse/backfill/probe.h"
#include "analyse/placement/caveats.h"
#include "analyse/policy/policy.h"
#include "util/bounds.h"
#include "util/text.h"
#include "util/timestamp.h"

/* The search in one partition. */
struct search {
    const struct snapshot *snap;
    const struct partition *partition;
    struct probe_terms terms;
    bool has_gpus;
    unsigned bearings;
    unsigned unknowns;   /* that have mattered so far */
    struct notes doubts; /* what is not modelled, and could matter to a window so far */

    /* of all partitions together */
    struct notes *caveats;
    int64_t *looks_left; /* at one node for one window; below 0, the search has given up */
};

/* --- The lengths at which a window may end */

/* A reservation or a plan that begins in so many seconds leaves whole minutes to a job. */
static void add_minutes(struct ints *minutes, int64_t start_s, int64_t longest_s)
{
    if (start_s >= MINUTE_S && start_s < longest_s)
        vec_push(minutes, (int)(start_s / MINUTE_S));
}

/* Of the node's plans that the assumption heeds, only the first counts. */
static void add_minutes_of_node(struct ints *minutes, const struct search *search, int node,
                                int64_t longest_s)
{
    const struct timeline *timeline = search->terms.timeline;
    const struct node_reservations *reservations = &timeline->reservations_of[node];
    const struct ints *plans = &timeline->plans_of[node];
    int64_t first_s = longest_s;

    for (int i = 0; i < plans->n; i++) {
        const struct plan *plan = &timeline->plans.v[plans->v[i]];

        if (!(plan->unknown & search->terms.assumed_best) && plan_overlaps(plan, 0, first_s))
            first_s = plan->span.start_s;
    }
    add_minutes(minutes, first_s, longest_s);
    for (int i = 0; i < reservations->n; i++) {
        struct span span = timeline_reservation_at(timeline, reservations->v[i].reservation, 0);

        add_minutes(minutes, span.start_s, first_s);
    }
}

/* In rising order. A job that takes whole blocks must also end before a plan or a reservation
 * begins on a busy node of the block. */
static struct ints list_minutes(const struct search *search, struct probe **probes)
{
    const struct ints *members = &probes[PROBE_CPUS]->placer->own_nodes;
    int64_t max_time_s = search->partition->max_time_s;
    int64_t longest_s = max_time_s > 0 ? MIN(max_time_s, YEAR_S) : YEAR_S;
    struct ints minutes = { 0 }, claims_s = { 0 };

    for (enum probe_kind kind = 0; kind < PROBE_KIND_COUNT && probes[kind]; kind++) {
        for (int i = 0; i < probes[kind]->offers.n; i++)
            add_minutes_of_node(&minutes, search, probes[kind]->offers.v[i].node, longest_s);
    }
    for (int i = 0; i < members->n && search->partition->flags & PARTITION_EXCLUSIVE_TOPO; i++)
        add_minutes_of_node(&minutes, search, members->v[i], longest_s);
    queue_add_claim_starts(search->terms.queue, &claims_s);
    for (int i = 0; i < claims_s.n; i++)
        add_minutes(&minutes, claims_s.v[i], longest_s);
    vec_push(&minutes, (int)(longest_s / MINUTE_S));
    ints_sort_unique(&minutes);
    free(claims_s.v);
    return minutes;
}

/* --- One pass over those lengths, under one assumption */

static bool is_refused(const struct probe *probe, struct breach *breach)
{
    return placer_check_limits(probe->placer, breach) < 0;
}

static struct window measure(struct search *search, struct probe **probes, int64_t limit_s)
{
    struct window window = { .length_s = limit_s < YEAR_S ? limit_s : NONE };
    struct probe_size sizes[PROBE_KIND_COUNT] = { 0 };
    struct breach breach;

    for (enum probe_kind kind = 0; kind < PROBE_KIND_COUNT && probes[kind]; kind++) {
        sizes[kind] = probe_find_largest(probes[kind], limit_s);
        if (sizes[kind].nodes == 0)
            continue;
        caveats_add_unmodelled(&search->doubts, probes[kind]->placer, search->bearings);
        caveats_add_wrong_tree(&search->doubts, probes[kind]->placer);
    }
    window.nodes = sizes[PROBE_CPUS].nodes;
    window.cpus = sizes[PROBE_CPUS].amount;
    window.leaf = sizes[PROBE_CPUS].leaf;
    window.leaf_nodes = sizes[PROBE_CPUS].leaf_nodes;
    window.whole_nodes = sizes[PROBE_WHOLE_NODES].nodes;
    window.gpus = sizes[PROBE_GPUS].amount;
    if (probes[PROBE_GPUS] && is_refused(probes[PROBE_GPUS], &breach))
        window.gpus = NONE;
    return window;
}

static bool have_same_size(const struct window *a, const struct window *b)
{
    return a->nodes == b->nodes && a->cpus == b->cpus && a->whole_nodes == b->whole_nodes &&
           a->gpus == b->gpus && a->leaf_nodes == b->leaf_nodes;
}

static void tell_if_closed(const struct search *search, const struct probe *probe)
{
    struct breach breach;

    if (!placer_partitions_are_up(probe->placer))
        notes_add(search->caveats, "Partition %s is in the state %s.", search->partition->name,
                  search->partition->state);
    else if (is_refused(probe, &breach))
        notes_add(search->caveats, "%s", breach.why.text);
}

/* The caller frees the vector. */
static struct windows find_windows(struct search *search, unsigned assumed_best)
{
    struct probe *probes[PROBE_KIND_COUNT] = { 0 };
    struct windows windows = { 0 };
    struct ints minutes;

    search->terms.assumed_best = assumed_best;
    for (enum probe_kind kind = 0; kind < PROBE_KIND_COUNT; kind++) {
        if (kind != PROBE_GPUS || search->has_gpus)
            probes[kind] = probe_create(&search->terms, kind);
    }
    tell_if_closed(search, probes[PROBE_CPUS]);
    minutes = list_minutes(search, probes);
    *search->looks_left -= (int64_t)minutes.n * probes[PROBE_CPUS]->placer->own_nodes.n;
    for (int i = 0; i < minutes.n && *search->looks_left >= 0; i++) {
        struct window window = measure(search, probes, (int64_t)minutes.v[i] * MINUTE_S);

        if (window.nodes == 0 && window.gpus <= 0)
            break;
        if (windows.n > 0 && have_same_size(&windows.v[windows.n - 1], &window))
            windows.n--;
        vec_push(&windows, window);
    }
    if (component_has_hidden_nodes(probes[PROBE_CPUS]->placer->components.v))
        search->unknowns |= UNKNOWN_CLOUD_NODES;
    for (enum probe_kind kind = 0; kind < PROBE_KIND_COUNT && probes[kind]; kind++) {
        search->unknowns |= probes[kind]->placer->assumption.unknowns;
        probe_destroy(probes[kind]);
    }
    free(minutes.v);
    return windows;
}

/* --- What is unknown */

/* A number that grows with any amount, and with the length of any window. */
static int64_t area_of(const struct windows *windows)
{
    int64_t area = 0, before_s = 0;

    for (int i = 0; i < windows->n; i++) {
        const struct window *window = &windows->v[i];
        int64_t length_s = window->length_s == NONE ? YEAR_S : window->length_s;

        area += (length_s - before_s) * (window->nodes + window->cpus + window->whole_nodes +
                                         MAX(window->gpus, 0) + window->leaf_nodes);
        before_s = length_s;
    }
    return area;
}

static int64_t area_assuming(void *search, unsigned assumed_best)
{
    struct windows windows = find_windows(search, assumed_best);
    int64_t area = area_of(&windows);

    free(windows.v);
    return area;
}

/* The windows are those at worst. Returns the unknowns by which the windows may be larger. */
static unsigned weigh_unknowns(struct search *search, const struct windows *windows)
{
    const unsigned never_settled = UNKNOWN_SEARCH | UNKNOWN_CLOUD_NODES;
    unsigned open = search->unknowns & never_settled;
    int64_t at_worst = area_of(windows), at_best;

    if (search->unknowns == open)
        return open;
    at_best = area_assuming(search, ASSUME_BEST);
    if (at_best == at_worst)
        return open;
    return open | unknowns_that_matter(search->unknowns & ~never_settled, at_worst, at_best,
                                       area_assuming, search);
}

/* --- The partitions */

static void add_partition(struct backfill *backfill, struct search *search)
{
    struct job *job = &search->terms.job;
    struct job_request request = { .components = { job, .n = 1 } };
    struct partition_windows found = { .name = search->partition->name };

    job->partition = found.name;
    job->qos = partition_takes_qos(search->partition, DEFAULT_QOS) ? DEFAULT_QOS : NULL;
    search->bearings =
        BEARS_ON_ANY_START | BEARS_ON_SUBMISSION | queue_bearings(search->terms.queue, &request);
    found.windows = find_windows(search, ASSUME_WORST);
    notes_add_all(&found.doubts, "", &search->doubts);
    if (found.windows.n > 0)
        policy_note_hidden_records(search->snap, &found.doubts);
    if (found.windows.n > 0 && search->partition->qos)
        notes_add(search->caveats, "Partition %s has the limits of QOS %s, which may allow less.",
                  found.name, search->partition->qos);
    caveats_add_unknowns(&found.unknowns, weigh_unknowns(search, &found.windows), search->snap,
                         found.name);
    vec_push(&backfill->partitions, found);
    notes_release(&search->doubts);
}

/* Returns false if the partition has no chosen node. */
static bool survey_nodes(struct search *search, const struct selection *selection)
{
    struct ints nodes = { 0 };
    bool has_chosen = false;

    snapshot_partition_nodes(search->snap, search->partition->name, &nodes);
    for (int i = 0; i < nodes.n; i++) {
        if (!selection->has_node[nodes.v[i]])
            continue;
        has_chosen = true;
        search->has_gpus |= node_total(&search->snap->nodes.v[nodes.v[i]], RESOURCE_GPU) > 0;
    }
    free(nodes.v);
    return has_chosen;
}

/* The nodes that the filter leaves out, as for --exclude. The caller frees the text. */
static char *list_excluded(const struct snapshot *snap, const struct selection *selection)
{
    struct strbuf list = { 0 };
    struct ints nodes = { 0 };

    for (int node = 0; node < snap->nodes.n; node++) {
        if (!selection->has_node[node])
            vec_push(&nodes, node);
    }
    snapshot_format(snap, KIND_NODE, &nodes, &list);
    free(nodes.v);
    return strbuf_detach(&list);
}

static bool is_named(const char *partitions, const struct partition *partition)
{
    return !partitions || text_in_list(partitions, ',', partition->name);
}

static int check_input(const struct snapshot *snap, const char *partitions, struct error *err)
{
    int64_t count = 0;

    if (snapshot_require(snap, KIND_PARTITION, err) < 0)
        return -1;
    if (snapshot_require(snap, KIND_RESERVATION, err) < 0)
        return -1;
    for (int i = 0; i < snap->partitions.n; i++)
        count += is_named(partitions, &snap->partitions.v[i]);
    if (count > MAX_TRIES)
        return error_set(err, "the partitions are over the limit of %d; name some with -p",
                         MAX_TRIES);
    if (count * snap->nodes.n > MAX_NODES_TO_TRY)
        return error_set(err,
                         "the nodes, times the partitions, are over the limit of %d; name some "
                         "partitions with -p",
                         MAX_NODES_TO_TRY);
    return 0;
}

int backfill_find(struct backfill *backfill, const struct snapshot *snap,
                  const struct selection *selection, const char *partitions, struct error *err)
{
    int64_t looks_left = MAX_NODES_IN_WINDOWS;
    struct probe_terms terms = { 0 };
    char *excluded;

    if (check_input(snap, partitions, err) < 0)
        return -1;
    excluded = list_excluded(snap, selection);
    terms.scopes = scopes_create(snap);
    terms.timeline = timeline_create(snap);
    terms.queue = queue_create(terms.timeline);
    record_init(KIND_JOB, &terms.job);
    terms.job.request.excluded = excluded;
    for (int i = 0; i < snap->partitions.n && looks_left >= 0; i++) {
        struct search search = { snap, &snap->partitions.v[i], terms, .caveats = &backfill->caveats,
                                 .looks_left = &looks_left };

        if (is_named(partitions, search.partition) && survey_nodes(&search, selection))
            add_partition(backfill, &search);
        backfill->has_gpus |= search.has_gpus;
    }
    caveats_add_missing_listings(&backfill->caveats, snap);
    queue_destroy(terms.queue);
    timeline_destroy(terms.timeline);
    scopes_destroy(terms.scopes);
    free(excluded);
    if (looks_left < 0)
        return error_set(err,
                         "the windows, times their nodes, are over the limit of %d; choose "
                         "fewer partitions or nodes",
                         MAX_NODES_IN_WINDOWS);
    return 0;
}

void backfill_release(struct backfill *backfill)
{
    for (int i = 0; i < backfill->partitions.n; i++) {
        free(backfill->partitions.v[i].windows.v);
        notes_release(&backfill->partitions.v[i].doubts);
        notes_release(&backfill->partitions.v[i].unknowns);
    }
    free(backfill->partitions.v);
    notes_release(&backfill->caveats);
}
