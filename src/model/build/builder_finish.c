/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From the records that a builder has taken to a snapshot. */
#include "model/build/builder_private.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/xalloc.h"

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

/* For each of the sorted jobs, a loan of its groups. The caller frees the array. */
static struct allocation_groups *groups_by_job(const struct builder *builder)
{
    const struct record_table *jobs = &builder->store->tables[KIND_JOB];
    struct allocation_groups *groups = xcalloc((size_t)jobs->n, sizeof *groups);

    for (int added = 0; added < jobs->n; added++) {
        struct slice slice = builder->job_groups.v[added];
        struct allocation_groups *own = &groups[jobs->index_of_key.v[added]];

        own->v = slice.count > 0 ? builder->groups.v + slice.first : NULL;
        own->n = slice.count;
    }
    return groups;
}

/* Call this only once the inferred nodes have their sizes. */
static int check_cluster_size(const struct builder *builder, struct error *err)
{
    int64_t total = 0;

    for (int i = 0; i < builder_count(builder, KIND_NODE); i++) {
        const struct node *node = builder_record(builder, KIND_NODE, i);

        total += node_total(node, RESOURCE_CPU) + node_total(node, RESOURCE_GPU);
    }
    if (total > MAX_CLUSTER_CPUS && builder_limits_totals(builder))
        return error_set(err, "the nodes are over the limit of %d CPUs and GPUs in all",
                         MAX_CLUSTER_CPUS);
    return 0;
}

/* Whether Slurm has given the job memory, and the input does not say on which nodes. */
static bool has_unplaced_memory(const struct store *store, const struct job *job)
{
    if (!(store->cluster.terms.select_parameters & SELECT_WITH_MEMORY) || !job_is_on_nodes(job))
        return false;
    for (int i = 0; i < job->allocations.n; i++) {
        if (resources_at_least(job->allocations.v[i].resources, RESOURCE_MEMORY) > 0)
            return false;
    }
    return resources_at_least(job->total, RESOURCE_MEMORY) > 0;
}

static void mark_unknown(struct node *node, enum resource_kind kind)
{
    if (node_total(node, kind) > 0)
        node->unknown_use |= KIND_BIT(kind);
}

/* A snapshot leaves out what is 0, so a key that was lost shows only as a contradiction. */
static void mark_contradictions(struct store *store)
{
    for (int i = 0; i < store_count(store, KIND_JOB); i++) {
        const struct job *job = store_job(store, i);

        if (!has_unplaced_memory(store, job))
            continue;
        for (int k = 0; k < job->allocations.n; k++)
            mark_unknown(store_node(store, job->allocations.v[k].node), RESOURCE_MEMORY);
    }
    for (int i = 0; i < store_count(store, KIND_NODE); i++) {
        struct node *node = store_node(store, i);

        if (!node_state_is_busy(&node->state) || node->allocations.n > 0 ||
            resources_length(node->hidden) > 0)
            continue;
        for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++)
            mark_unknown(node, kind);
    }
}

/* A listing takes seconds to print, and no zone moves its clocks by less than half an hour. */
enum {
    TOLERANCE_S = 15 * 60,
    PRINTING_S = 60,
    CLOCK_CHANGE_S = 60 * 60
};

static void correct_run_time(struct job *job, struct moment now)
{
    int64_t by_dates_s = job_run_time_s(job, now);

    if (job->listed_run_s == NONE || by_dates_s == NONE)
        return;
    if (llabs(by_dates_s - job->listed_run_s) <= TOLERANCE_S)
        return;
    job->run_time = job->state.phase == JOB_ENDED ? job->end_time : now;
    job->run_s = job->listed_run_s;
}

/* The listing's time is the latest start plus run time of its jobs. That sum is an hour ahead for a
 * job that has run since before the clocks were put back. The job that started last tells the time
 * better. */
static void undo_clock_change(struct store *store)
{
    const struct job *newest = NULL;
    struct moment now;

    for (int i = 0; i < store_count(store, KIND_JOB); i++) {
        const struct job *job = store_job(store, i);

        if (job->state.phase != JOB_ACTIVE || job->listed_run_s == NONE ||
            moment_is_known(job->run_time) || !moment_is_known(job->start_time))
            continue;
        if (!newest || moment_minus(job->start_time, newest->start_time) > 0)
            newest = job;
    }
    if (!newest)
        return;
    now = moment_plus(newest->start_time, newest->listed_run_s);
    if (llabs(moment_minus(store->cluster.time, now) - CLOCK_CHANGE_S) <= PRINTING_S)
        store->cluster.time = now;
}

/* scontrol's dates have no zone, so their difference is an hour off across a change of daylight
 * saving time. The run time that scontrol prints is right, and is kept where the dates disagree. */
static void correct_run_times(struct store *store)
{
    /* A time with a zone is not from the listing's own clock, or needs no correction. */
    if (store->cluster.time.epoch >= 0)
        return;
    undo_clock_change(store);
    for (int i = 0; i < store_count(store, KIND_JOB); i++)
        correct_run_time(store_job(store, i), store->cluster.time);
}

/* A listing is unknown if one of its records is unreadable. The cause quotes original names, and so
 * is left out of an anonymous snapshot. */
static void note_unreadable(struct store *store, bool is_anonymous)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (!store->faults[kind])
            continue;
        if (is_anonymous)
            store->faults[kind] = "a run without --anonymize tells the cause";
        store->cluster.listings &= ~(int64_t)record_types[kind].listing;
        notes_add(&store->warnings, "not all %s can be read: %s", record_types[kind].plural,
                  store->faults[kind]);
    }
}

static void mark_partitions_in_use(struct store *store)
{
    const struct record_table *partitions = &store->tables[KIND_PARTITION];

    for (int i = 0; i < store_count(store, KIND_JOB); i++) {
        const struct job *job = store_job(store, i);
        struct partition *partition;
        int index;

        if (job->state.phase != JOB_ACTIVE)
            continue;
        index = record_table_find(partitions, job->partition);
        if (index < 0)
            continue;
        partition = record_table_at(partitions, index);
        partition->has_active_job = true;
    }
}

struct snapshot *builder_finish(struct builder *builder, struct aliases *aliases, struct error *err)
{
    struct store *store = builder->store;
    bool nodes_are_inferred = store_count(store, KIND_NODE) == 0;
    struct allocation_groups *groups;
    struct snapshot *snap;
    unsigned withheld;

    if (builder->given_up & KIND_BIT(KIND_JOB)) {
        record_table_clear(&store->tables[KIND_JOB]);
        store->cluster.listings &= ~(int64_t)LISTING_JOBS;
    }
    builder_date_current_jobs(builder);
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
    if (!builder->current_owner) /* else the nodes are older than some jobs */
        mark_contradictions(store);
    correct_run_times(store);
    for (int i = 0; i < store_count(store, KIND_RESERVATION); i++)
        normalize_reservation(record_table_at(&store->tables[KIND_RESERVATION], i),
                              store->cluster.time, &store->pool);
    withheld = privacy_withhold(store, &builder->audience);
    mark_partitions_in_use(store);
    note_unreadable(store, aliases != NULL);
    if (aliases)
        anonymize(store, aliases);
    builder->store = NULL;
    snap = snapshot_create(store);
    snap->withheld = withheld;
    return snap;
}
