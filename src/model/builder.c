/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/builder.h"

#include <stdlib.h>
#include <string.h>

#include "model/job_limits.h"
#include "model/link_allocations.h"
#include "model/link_cables.h"
#include "model/link_network.h"
#include "model/normalize.h"
#include "model/run_times.h"
#include "model/store.h"
#include "model/switch_limits.h"
#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Some consecutive allocation groups. */
struct slice {
    int first, count;
};

struct builder {
    struct store *store;
    struct allocation_groups groups;        /* of all jobs */
    struct VEC_OF(struct slice) job_groups; /* for each job, in the order of adding */
    struct strtab gpu_types;
    int64_t mentions;
    struct switch_totals switch_totals;
    struct job_totals job_totals;
    int repeats;
    int current_jobs; /* so many jobs, the first ones, are newer than the rest of the input */
    const char *current_owner;
};

struct builder *builder_create(void)
{
    struct builder *builder = xcalloc(1, sizeof *builder);

    builder->store = store_create();
    return builder;
}

void builder_destroy(struct builder *builder)
{
    if (!builder)
        return;
    store_destroy(builder->store);
    strtab_release(&builder->gpu_types);
    free(builder->groups.v);
    free(builder->job_groups.v);
    free(builder);
}

struct pool *builder_pool(struct builder *builder)
{
    return &builder->store->pool;
}

struct notes *builder_warnings(struct builder *builder)
{
    return &builder->store->warnings;
}

int builder_count(const struct builder *builder, enum kind kind)
{
    return store_count(builder->store, kind);
}

const void *builder_record(const struct builder *builder, enum kind kind, int index)
{
    return record_table_at(&builder->store->tables[kind], index);
}

int64_t builder_mentions(const struct builder *builder)
{
    return builder->mentions;
}

struct cluster *builder_cluster(struct builder *builder)
{
    return &builder->store->cluster;
}

/* Copy the record, with its text in the pool. */
static int copy_record(struct builder *builder, enum kind kind, const void *record,
                       union record *copy, struct error *err)
{
    memcpy(copy, record, record_types[kind].size);
    FOR_EACH_FIELD (field, kind) {
        if (field_is_text(field) && field_text(field, copy))
            field_set_text(field, copy, pool_text(builder_pool(builder), field_text(field, copy)));
        if (field->type == FIELD_GRES &&
            normalize_check_length(field_resources(field, copy), err) < 0)
            return record_fail(kind, record, err);
    }
    if (kind != KIND_CLUSTER && !record_key(copy))
        return error_set(err, "a %s has no name", record_types[kind].noun);
    return 0;
}

/* Later text replaces earlier, flags add up, and of two numbers or times the higher stays. */
static void merge_cluster(struct builder *builder, const struct cluster *from)
{
    struct cluster *into = builder_cluster(builder);
    struct moment time = moment_latest(into->time, from->time);

    FOR_EACH_FIELD (field, KIND_CLUSTER) {
        if (!field_is_set(field, from))
            continue;
        if (field->flags & FIELD_OF_CONFIG)
            into->listings |= LISTING_CONFIG;
        if (field_is_text(field))
            field_set_text(field, into, field_text(field, from));
        else if (field->type == FIELD_FLAGS)
            field_set_number(field, into, field_number(field, into) | field_number(field, from),
                             NULL);
        else
            field_set_number(field, into, MAX(field_number(field, into), field_number(field, from)),
                             NULL);
    }
    into->time = time;
}

static int add_mentions(struct builder *builder, int count, struct error *err)
{
    builder->mentions += count;
    if (builder->mentions > MAX_MENTIONS)
        return error_set(err, "jobs and switches are over the limit of %d host names in all",
                         MAX_MENTIONS);
    return 0;
}

/* Whether linking will expand the record's host lists. */
static bool is_expanded(enum kind kind, const union record *record)
{
    if (kind == KIND_JOB)
        return job_may_hold_resources(&record->job);
    return kind != KIND_PARTITION;
}

static int check_host_lists(struct builder *builder, enum kind kind, const union record *record,
                            struct error *err)
{
    FOR_EACH_FIELD (field, kind) {
        int count;

        if (field->type != FIELD_HOSTS)
            continue;
        count = hostlist_count(field_text(field, record), err);
        if (count < 0)
            return -1;
        if (is_expanded(kind, record) && add_mentions(builder, count, err) < 0)
            return -1;
    }
    return 0;
}

static int check_room(const struct builder *builder, enum kind kind, const char *key,
                      struct error *err)
{
    const struct record_table *table = &builder->store->tables[kind];
    int limit = kind == KIND_JOB ? MAX_JOBS : MAX_NODES;

    if (table->n < limit || record_table_find(table, key) >= 0)
        return 0;
    if (kind == KIND_NODE || kind == KIND_JOB)
        return error_set(err, "over the limit of %d %s", limit, record_types[kind].plural);
    return error_set(err, "over the limit of %d %s records", limit, record_types[kind].noun);
}

/* Whether a job is in both a snapshot and a listing, which tell of it in different detail. */
static bool differ_in_origin(enum kind kind, const void *a, const void *b)
{
    if (kind != KIND_JOB)
        return false;
    return ((const struct job *)a)->is_from_snapshot != ((const struct job *)b)->is_from_snapshot;
}

static int check_repeat(enum kind kind, const void *earlier, const void *record, struct error *err)
{
    if (kind == KIND_SWITCH || kind == KIND_PHYSICAL_SWITCH) {
        const struct netswitch *sw = earlier;

        return error_set(err, "duplicate; it is already defined at %s",
                         text_or(sw->origin, "another place"));
    }
    FOR_EACH_FIELD (field, kind) {
        if (field->since > 1 && differ_in_origin(kind, earlier, record))
            continue;
        if (!(field->flags & FIELD_DRIFTS) && !field_equal(field, earlier, record))
            return error_set(err, "listed twice, and its %s differs", field->key);
    }
    return 0;
}

/* Release 1.0.0 had no limits on totals, and what it wrote must still open. */
static bool has_limits_on_totals(const struct builder *builder)
{
    return builder->store->cluster.state_format != 1;
}

/* Put the record into its table, unless it repeats one. *repeated is then its index, else -1. */
static int insert(struct builder *builder, enum kind kind, const union record *record,
                  int *repeated, struct error *err)
{
    if (check_host_lists(builder, kind, record, err) < 0)
        return -1;
    if ((kind == KIND_SWITCH || kind == KIND_PHYSICAL_SWITCH) && has_limits_on_totals(builder)) {
        if (switch_limits_add(&builder->switch_totals, &record->netswitch, err) < 0)
            return -1;
    }
    if (check_room(builder, kind, record_key(record), err) < 0)
        return -1;
    builder_cluster(builder)->listings |= record_types[kind].listing;
    *repeated = record_table_add(&builder->store->tables[kind], record);
    if (*repeated < 0)
        return 0;
    builder->repeats++;
    return check_repeat(kind, builder_record(builder, kind, *repeated), record, err);
}

/* Keep the groups, and check them. Returns how many hosts they name. */
static int keep_groups(struct builder *builder, const struct allocation_groups *groups,
                       struct error *err)
{
    int total = 0;

    for (int i = 0; i < groups->n; i++) {
        struct allocation_group group = groups->v[i];
        int count;

        group.hosts = pool_text(builder_pool(builder), group.hosts);
        count = hostlist_count(group.hosts, err);
        if (count < 0 || normalize_check_limits(group.resources, err) < 0)
            return -1;
        if (normalize_check_length(group.resources, err) < 0)
            return -1;
        total += count;
        if (total > MAX_NODES * RESOURCE_KIND_COUNT)
            return error_set(err, "its CPUs are on more than the limit of %d nodes", MAX_NODES);
        vec_push(&builder->groups, group);
    }
    return total;
}

static bool same_groups(const struct builder *builder, struct slice a, struct slice b)
{
    if (a.count != b.count)
        return false;
    for (int i = 0; i < a.count; i++) {
        const struct allocation_group *x = &builder->groups.v[a.first + i];
        const struct allocation_group *y = &builder->groups.v[b.first + i];

        if (x->hosts != y->hosts || x->resources != y->resources || x->cores != y->cores)
            return false;
    }
    return true;
}

static int repeat_job(struct builder *builder, int index, const struct job *job,
                      struct slice groups, struct error *err)
{
    struct job *earlier = store_job(builder->store, index);

    if (earlier->is_from_snapshot != job->is_from_snapshot)
        earlier->is_from_snapshot = true;
    else if (!same_groups(builder, builder->job_groups.v[index], groups))
        return error_set(err, "listed twice, and its alloc differs");
    builder->groups.n = groups.first;
    return 0;
}

static int insert_job(struct builder *builder, const union record *record,
                      const struct allocation_groups *groups, struct error *err)
{
    struct slice own = { .first = builder->groups.n };
    struct error malformed; /* insert() reports that */
    int repeated;

    if (groups && groups->n > 0 && job_may_hold_resources(&record->job)) {
        int hosts = keep_groups(builder, groups, err);
        int counted = MAX(hostlist_count(record->job.nodelist, &malformed), 0);

        if (hosts < 0)
            return -1;
        if (add_mentions(builder, MAX(hosts - counted, 0), err) < 0)
            return -1;
        own.count = groups->n;
    }
    if (insert(builder, KIND_JOB, record, &repeated, err) < 0)
        return -1;
    if (repeated >= 0)
        return repeat_job(builder, repeated, &record->job, own, err);
    vec_push(&builder->job_groups, own);
    if (!job_may_hold_resources(&record->job) || !has_limits_on_totals(builder))
        return 0;
    return job_limits_add(&builder->job_totals, &record->job,
                          groups ? groups : &(struct allocation_groups){ 0 }, err);
}

void builder_mark_jobs_current(struct builder *builder, const char *owner)
{
    builder->current_jobs = builder_count(builder, KIND_JOB);
    builder->current_owner = pool_text(builder_pool(builder), owner);
    for (int i = 0; i < builder->current_jobs; i++) /* they explain none of an older hidden use */
        store_job(builder->store, i)->is_from_snapshot = true;
}

static bool is_outdated(const struct builder *builder, const struct job *job)
{
    int twin;

    if (!builder->current_owner)
        return false;
    twin = record_table_find(&builder->store->tables[KIND_JOB], job->id);
    if (twin >= 0)
        return twin < builder->current_jobs;
    return text_equal(job->owner, builder->current_owner);
}

static int inherit_groups(struct builder *builder, const struct job *outdated,
                          const struct allocation_groups *groups, struct error *err)
{
    int twin = record_table_find(&builder->store->tables[KIND_JOB], outdated->id);
    const struct job *current = twin < 0 ? NULL : store_job(builder->store, twin);

    if (!current || !groups || current->state.phase != JOB_ACTIVE)
        return 0;
    if (!moment_equal(current->start_time, outdated->start_time))
        return 0;
    builder->job_groups.v[twin] = (struct slice){ builder->groups.n, groups->n };
    if (keep_groups(builder, groups, err) < 0)
        return record_fail(KIND_JOB, outdated, err);
    return 0;
}

int builder_add_job(struct builder *builder, const struct job *job,
                    const struct allocation_groups *groups, struct error *err)
{
    union record copy;

    if (copy_record(builder, KIND_JOB, job, &copy, err) < 0)
        return -1;
    normalize_job(&copy.job, builder_pool(builder));
    if (is_outdated(builder, &copy.job))
        return inherit_groups(builder, &copy.job, groups, err);
    if (insert_job(builder, &copy, groups, err) < 0)
        return record_fail(KIND_JOB, &copy, err);
    return 0;
}

static int prepare_node(struct builder *builder, struct node *node, struct error *err)
{
    if (normalize_node(node, builder_pool(builder), err) < 0)
        return -1;
    FOR_EACH_RESOURCE (resource, node->configured) {
        if (resource->kind == RESOURCE_GPU && resource->type)
            strtab_add(&builder->gpu_types, resource->type);
    }
    if (builder->gpu_types.strings.n > MAX_GPU_TYPES)
        return error_set(err, "over the limit of %d types of GPU", MAX_GPU_TYPES);
    return 0;
}

int builder_add(struct builder *builder, enum kind kind, const void *record, struct error *err)
{
    union record copy;
    int repeated;

    if (kind == KIND_JOB)
        return builder_add_job(builder, record, NULL, err);
    if (copy_record(builder, kind, record, &copy, err) < 0)
        return -1;
    if (kind == KIND_CLUSTER) {
        merge_cluster(builder, &copy.cluster);
        return 0;
    }
    if (kind == KIND_PARTITION)
        normalize_partition(&copy.partition);
    if (kind == KIND_NODE && prepare_node(builder, &copy.node, err) < 0)
        return record_fail(kind, &copy, err);
    if (insert(builder, kind, &copy, &repeated, err) < 0)
        return record_fail(kind, &copy, err);
    return 0;
}

void builder_add_cable(struct builder *builder, const struct cable *cable)
{
    link_cables_add(builder->store, cable);
}

void builder_drop_switches(struct builder *builder)
{
    builder->store->cables.n = 0;
    record_table_clear(&builder->store->tables[KIND_SWITCH]);
    record_table_clear(&builder->store->tables[KIND_PHYSICAL_SWITCH]);
    builder->switch_totals = (struct switch_totals){ 0 };
    builder_cluster(builder)->fabric_gaps = NULL;
    builder_cluster(builder)->topology = NULL;
    builder_cluster(builder)->block_sizes = NULL;
}

static int take_records(struct builder *builder, const struct builder *from, enum kind kind,
                        struct error *err)
{
    for (int i = 0; i < builder_count(from, kind); i++) {
        if (builder_add(builder, kind, builder_record(from, kind, i), err) < 0)
            return -1;
    }
    return 0;
}

int builder_take_switches(struct builder *builder, const struct builder *from, struct error *err)
{
    const struct cluster *theirs = &from->store->cluster;
    struct cluster *ours = builder_cluster(builder);

    if (take_records(builder, from, KIND_SWITCH, err) < 0)
        return -1;
    if (take_records(builder, from, KIND_PHYSICAL_SWITCH, err) < 0)
        return -1;
    for (int i = 0; i < from->store->cables.n; i++)
        builder_add_cable(builder, &from->store->cables.v[i]);
    notes_add_all(builder_warnings(builder), "", &from->store->warnings);
    ours->fabric_gaps = pool_text(builder_pool(builder), theirs->fabric_gaps);
    ours->topology = pool_text(builder_pool(builder), theirs->topology);
    ours->block_sizes = pool_text(builder_pool(builder), theirs->block_sizes);
    return 0;
}

static struct slice copy_groups(struct builder *builder, const struct builder *from,
                                struct slice theirs)
{
    struct slice ours = { builder->groups.n, theirs.count };

    for (int i = 0; i < theirs.count; i++) {
        struct allocation_group group = from->groups.v[theirs.first + i];

        group.hosts = pool_text(builder_pool(builder), group.hosts);
        group.resources = resources_copy(builder_pool(builder), group.resources);
        vec_push(&builder->groups, group);
    }
    return ours;
}

void builder_take_allocations(struct builder *builder, const struct builder *from)
{
    for (int i = 0; i < builder_count(builder, KIND_JOB); i++) {
        const struct job *job = store_job(builder->store, i);
        int twin = record_table_find(&from->store->tables[KIND_JOB], job->id);

        if (twin < 0 || !job_is_on_nodes(job))
            continue;
        if (moment_equal(store_job(from->store, twin)->start_time, job->start_time))
            builder->job_groups.v[i] = copy_groups(builder, from, from->job_groups.v[twin]);
    }
}

static int add_bare_nodes(struct builder *builder, const char *list, struct error *err)
{
    struct hostlist_walk walk;
    struct node node;

    record_init(KIND_NODE, &node);
    hostlist_begin(&walk, list);
    for (node.name = hostlist_next(&walk); node.name; node.name = hostlist_next(&walk)) {
        if (record_table_find(&builder->store->tables[KIND_NODE], node.name) >= 0)
            continue;
        if (builder_add(builder, KIND_NODE, &node, err) < 0)
            return -1;
    }
    return 0;
}

static int infer_nodes(struct builder *builder, struct error *err)
{
    for (int i = 0; i < builder_count(builder, KIND_SWITCH); i++) {
        const struct netswitch *sw = builder_record(builder, KIND_SWITCH, i);

        if (add_bare_nodes(builder, sw->nodelist, err) < 0)
            return -1;
    }
    for (int i = 0; i < builder_count(builder, KIND_JOB); i++) {
        const struct job *job = builder_record(builder, KIND_JOB, i);

        if (job_is_on_nodes(job) && add_bare_nodes(builder, job->nodelist, err) < 0)
            return -1;
    }
    return 0;
}

/* For each job, now that they are sorted, a loan of its groups. The caller frees the array. */
static struct allocation_groups *groups_by_job(const struct builder *builder)
{
    const struct record_table *jobs = &builder->store->tables[KIND_JOB];
    struct allocation_groups *groups = xcalloc((size_t)jobs->n, sizeof *groups);

    for (int added = 0; added < jobs->n; added++) {
        struct slice slice = builder->job_groups.v[added];
        struct allocation_groups *own = &groups[jobs->index_of_key.v[added]];

        own->v = slice.count ? builder->groups.v + slice.first : NULL;
        own->n = slice.count;
    }
    return groups;
}

/* Only once nodes that are inferred have their size. */
static int check_cluster_size(const struct builder *builder, struct error *err)
{
    int64_t total = 0;

    for (int i = 0; i < builder_count(builder, KIND_NODE); i++) {
        const struct node *node = builder_record(builder, KIND_NODE, i);

        total += node_total(node, RESOURCE_CPU) + node_total(node, RESOURCE_GPU);
    }
    if (total > MAX_CLUSTER_CPUS && has_limits_on_totals(builder))
        return error_set(err, "the nodes are over the limit of %d CPUs and GPUs in all",
                         MAX_CLUSTER_CPUS);
    return 0;
}

struct snapshot *builder_finish(struct builder *builder, struct aliases *aliases, struct error *err)
{
    struct store *store = builder->store;
    bool nodes_are_inferred = store_count(store, KIND_NODE) == 0;
    struct allocation_groups *groups;

    if (nodes_are_inferred && infer_nodes(builder, err) < 0)
        return NULL;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++)
        record_table_sort(&store->tables[kind]);
    if (link_network(store, err) < 0)
        return NULL;
    if (link_cables(store, err) < 0)
        return NULL;
    if (builder->repeats)
        builder_warn(builder, "%d repeated record%s read once", builder->repeats,
                     builder->repeats == 1 ? " was" : "s were");
    groups = groups_by_job(builder);
    link_allocations(store, groups, nodes_are_inferred);
    free(groups);
    if (check_cluster_size(builder, err) < 0)
        return NULL;
    run_times_correct(store);
    for (int i = 0; i < store_count(store, KIND_RESERVATION); i++)
        normalize_reservation(record_table_at(&store->tables[KIND_RESERVATION], i),
                              store->cluster.time);
    if (aliases)
        anonymize(store, aliases);
    builder->store = NULL;
    return snapshot_create(store);
}
