/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/build/privacy.h"

#include "model/held.h"
#include "model/store.h"
#include "util/text.h"
#include "util/xalloc.h"

/* A listing that counts as unknown may still have the records that could be read. */
static bool has_listing(const struct store *store, enum kind kind)
{
    return (store->cluster.listings & record_types[kind].listing) || store_count(store, kind) > 0;
}

static unsigned kinds_in(const struct store *store)
{
    unsigned kinds = 0;

    if (has_listing(store, KIND_JOB))
        kinds |= PRIVATE_JOBS;
    if (has_listing(store, KIND_PARTITION))
        kinds |= PRIVATE_PARTITIONS;
    if (has_listing(store, KIND_RESERVATION))
        kinds |= PRIVATE_RESERVATIONS;
    if (has_listing(store, KIND_ASSOCIATION))
        kinds |= PRIVATE_USAGE;
    for (int i = 0; i < store_count(store, KIND_NODE); i++) {
        const struct node *node = store_node(store, i);

        if (node->state.base != NODE_BASE_UNKNOWN)
            kinds |= PRIVATE_NODES;
        if (node->partitions)
            kinds |= PRIVATE_PARTITIONS;
    }
    return kinds;
}

/* The kinds that tell of persons, and of which the state does not say whether they are private. */
static unsigned personal_kinds_in_doubt(const struct cluster *cluster)
{
    const struct field *other_kinds = field_find(KIND_CLUSTER, "private_state");

    if (!(cluster->listings & LISTING_CONFIG))
        return PRIVATE_JOBS | PRIVATE_RESERVATIONS | PRIVATE_USAGE;
    if (cluster->state_format != NONE && cluster->state_format < other_kinds->since)
        return PRIVATE_RESERVATIONS | PRIVATE_USAGE;
    return 0;
}

void privacy_presume(struct store *store, struct input_access access)
{
    unsigned in_doubt = personal_kinds_in_doubt(&store->cluster);

    store->cluster.is_presumed_private = access.has_closed_file && in_doubt;
    store->readers_are_unknown = access.has_pipe && (in_doubt & PRIVATE_JOBS);
}

/* The kinds that are private, and that the store holds. */
static unsigned private_kinds_in(const struct store *store)
{
    unsigned kinds = (unsigned)store->cluster.private_data;
    unsigned held;

    if (store->cluster.is_presumed_private)
        kinds |= personal_kinds_in_doubt(&store->cluster);
    if (!kinds)
        return 0;
    held = kinds_in(store);
    if ((kinds & PRIVATE_JOBS) && store->allocations.n > 0) /* even without records of nodes */
        held |= PRIVATE_NODES;
    return kinds & held;
}

unsigned privacy_kinds_held(const struct snapshot *snap)
{
    return private_kinds_in(snap->store);
}

unsigned privacy_kinds_in_groups(const struct cluster *cluster)
{
    if (text_equal(cluster->group_by, "partition"))
        return PRIVATE_PARTITIONS;
    return text_after(cluster->group_by, "feature:") ? PRIVATE_NODES : 0;
}

bool privacy_of_jobs_is_unknown(const struct snapshot *snap)
{
    return snap->jobs.n > 0 && snap->store->readers_are_unknown;
}

void privacy_format_kinds(struct strbuf *out, unsigned kinds)
{
    /* From the lowest bit of enum private_data. */
    static const char *const nouns[] = { "jobs", "nodes", "partitions", "reservations",
                                         "associations" };
    const char *separator = "";

    for (int bit = 0; bit < ARRAY_LEN(nouns); bit++) {
        unsigned later_kinds = kinds >> (bit + 1);

        if (!(kinds & (1U << bit)))
            continue;
        strbuf_printf(out, "%s%s", separator, nouns[bit]);
        separator = __builtin_popcount(later_kinds) == 1 ? " and " : ", ";
    }
}

static void drop_listing(struct store *store, enum kind kind)
{
    record_table_clear(&store->tables[kind]);
    store->faults[kind] = NULL;
    store->cluster.listings &= ~(int64_t)record_types[kind].listing;
}

static bool is_job_of(const struct job *job, const char *user)
{
    return user && text_equal(job->owner, user);
}

struct own_jobs {
    const struct store *store;
    const char *user;
    struct held_counter counter;
};

/* How much of a resource on a node is held only by jobs that are not the user's. */
static int64_t held_by_others(const struct node *node, const struct resource *pattern, void *arg)
{
    struct own_jobs *own = arg;
    int64_t by_all = held_on_node(&own->counter, node, pattern);

    held_begin(&own->counter, node, pattern);
    for (int i = 0; i < node->allocations.n; i++) {
        if (is_job_of(store_job(own->store, node->allocations.v[i].job), own->user))
            held_add(&own->counter, node->allocations.v[i].resources);
    }
    return MIN(by_all, resources_sum(node->configured, pattern)) - held_total(&own->counter);
}

/* Remove all other users' jobs. Jobs and allocations are in the same order, so an allocation only
 * ever moves towards the front of the array. */
static void keep_jobs_of(struct store *store, const char *user)
{
    struct record_table all = store->tables[KIND_JOB];
    struct record_table *kept = &store->tables[KIND_JOB];

    *kept = (struct record_table){ .record_size = all.record_size };
    store->allocations.n = 0;
    for (int i = 0; i < all.n; i++) {
        struct job *job = record_table_at(&all, i);
        const struct allocation *before = job->allocations.v;

        if (!is_job_of(job, user))
            continue;
        if (job->allocations.n > 0)
            job->allocations.v = store->allocations.v + store->allocations.n;
        for (int a = 0; a < job->allocations.n; a++)
            vec_push(&store->allocations,
                     (struct allocation){ kept->n, before[a].node, before[a].resources });
        record_table_add(kept, job);
    }
    record_table_clear(&all);
    store_list_allocations_by_node(store);
}

static void withhold_jobs(struct store *store, const char *user)
{
    struct own_jobs own = { .store = store, .user = user };

    for (int i = 0; i < store_count(store, KIND_NODE); i++) {
        struct node *node = store_node(store, i);

        held_add_by_type(&store->pool, &node->hidden, node, held_by_others, &own);
    }
    held_release(&own.counter);
    keep_jobs_of(store, user);
    if (!user)
        drop_listing(store, KIND_JOB);
}

/* A node keeps what slurm.conf and topology.conf tell every user. */
static void withhold_node_states(struct store *store)
{
    for (int i = 0; i < store_count(store, KIND_NODE); i++) {
        struct node *node = store_node(store, i);
        struct node whole = *node;

        record_init(KIND_NODE, node);
        node->name = whole.name;
        node->hostname = whole.hostname;
        node->topology = whole.topology;
        node->sockets = whole.sockets;
        node->cores = whole.cores;
        node->threads = whole.threads;
        node->configured = whole.configured;
        node->allocations = whole.allocations;
        node->state = node_state_parse("UNKNOWN");
        node->condition = node_condition_of(&node->state, false);
    }
}

static void withhold_partitions(struct store *store)
{
    drop_listing(store, KIND_PARTITION);
    for (int i = 0; i < store_count(store, KIND_NODE); i++)
        store_node(store, i)->partitions = NULL;
}

unsigned privacy_withhold(struct store *store, const struct audience *audience)
{
    unsigned private_kinds = private_kinds_in(store);
    unsigned kinds = audience->barred & private_kinds;

    if (audience->sees_groups)
        kinds |= private_kinds & privacy_kinds_in_groups(&store->cluster);
    if (kinds & PRIVATE_NODES) /* the jobs would tell the use of the nodes */
        kinds |= private_kinds & PRIVATE_JOBS;
    if (kinds & PRIVATE_JOBS)
        withhold_jobs(store, audience->user);
    if (kinds & PRIVATE_NODES)
        withhold_node_states(store);
    if (kinds & PRIVATE_PARTITIONS)
        withhold_partitions(store);
    if (kinds & PRIVATE_RESERVATIONS)
        drop_listing(store, KIND_RESERVATION);
    if (kinds & PRIVATE_USAGE)
        drop_listing(store, KIND_ASSOCIATION);
    return kinds;
}
