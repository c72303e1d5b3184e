/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Adding jobs, which come with their allocations, and may come from two sources. */
#include "model/build/builder_private.h"

#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"

/* How much one job holds, for the limits. Each of its host lists is counted once, into here. */
struct job_size {
    const char *nodelist; /* in the pool; NULL if the list was not counted */
    int listed_hosts;     /* in nodelist */
    int grouped_hosts;    /* in the lists of all groups, repeats included */
    int hosts_with_cpus;  /* in the lists of the groups that give CPUs */
    int64_t ids;          /* as in struct job_totals */
    int64_t further_ranges;
};

static int measure_group(struct job_size *size, const struct allocation_group *group,
                         struct error *err)
{
    int64_t hosts = MAX(size->listed_hosts, size->hosts_with_cpus); /* all of the job's hosts */

    if (group->hosts) {
        bool is_nodelist = group->hosts == size->nodelist;
        int count = is_nodelist ? size->listed_hosts : hostlist_count(group->hosts, err);

        if (count < 0)
            return -1;
        size->grouped_hosts += count;
        if (resources_find(group->resources, RESOURCE_CPU))
            size->hosts_with_cpus += count;
        hosts = count;
    }
    FOR_EACH_RESOURCE (resource, group->resources) {
        if (!resource->ids)
            continue;
        size->ids += hosts * resource->ids->count;
        size->further_ranges += hosts * MAX(resource->ids->range_count - 1, 0);
    }
    return 0;
}

/* Check the groups, add them to size, and append them to the builder's groups. */
static int keep_groups(struct builder *builder, const struct allocation_groups *groups,
                       struct job_size *size, struct error *err)
{
    for (int i = 0; i < groups->n; i++) {
        struct allocation_group group = groups->v[i];

        group.hosts = pool_text(builder_pool(builder), group.hosts);
        if (measure_group(size, &group, err) < 0)
            return -1;
        if (normalize_check_limits(group.resources, err) < 0)
            return -1;
        if (normalize_check_length(group.resources, err) < 0)
            return -1;
        if (size->grouped_hosts > MAX_NODES * RESOURCE_KIND_COUNT)
            return error_set(err, "its CPUs are on more than the limit of %d nodes", MAX_NODES);
        vec_push(&builder->groups, group);
    }
    return 0;
}

static int add_job_totals(struct job_totals *totals, const struct job_size *size, struct error *err)
{
    int nodes = MAX(size->listed_hosts, size->hosts_with_cpus);

    totals->further_nodes += MAX(nodes - 1, 0);
    totals->ids += size->ids;
    totals->further_ranges += size->further_ranges;
    if (totals->further_nodes > MAX_FURTHER_NODES)
        return error_set(err,
                         "the jobs are over the limit of %d nodes in all, beyond the first of each",
                         MAX_FURTHER_NODES);
    if (totals->ids > MAX_CLUSTER_CPUS)
        return error_set(err, "the jobs hold more than the limit of %d CPUs and GPUs in all",
                         MAX_CLUSTER_CPUS);
    if (totals->further_ranges > MAX_FURTHER_RANGES)
        return error_set(err,
                         "the jobs' CPUs and GPUs are over the limit of %d gaps in their numbers",
                         MAX_FURTHER_RANGES);
    return 0;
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
    const struct job *job = &record->job;
    struct job_size size = { .nodelist = job->nodelist,
                             .listed_hosts = hostlist_count(job->nodelist, err) };
    struct slice own = { .first = builder->groups.n };
    int repeated;

    if (size.listed_hosts < 0)
        return -1;
    if (job_may_hold_resources(job)) {
        if (groups && keep_groups(builder, groups, &size, err) < 0)
            return -1;
        if (builder_add_mentions(builder, MAX(size.listed_hosts, size.grouped_hosts), err) < 0)
            return -1;
        own.count = builder->groups.n - own.first;
    }
    if (builder_insert(builder, KIND_JOB, record, &repeated, err) < 0)
        return -1;
    if (repeated >= 0)
        return repeat_job(builder, repeated, job, own, err);
    vec_push(&builder->job_groups, own);
    if (!job_may_hold_resources(job) || !builder_limits_totals(builder))
        return 0;
    return add_job_totals(&builder->job_totals, &size, err);
}

void builder_mark_jobs_current(struct builder *builder, const char *owner)
{
    builder->current_jobs = builder_count(builder, KIND_JOB);
    builder->current_owner = pool_text(builder_pool(builder), owner);
}

/* A job that ran when the older state was taken, and is not in that state, was hidden from whoever
 * took the state. */
void builder_date_current_jobs(struct builder *builder)
{
    struct moment taken = builder->store->cluster.time;

    for (int i = 0; i < builder->current_jobs; i++) {
        struct job *job = store_job(builder->store, i);
        bool has_dates = moment_is_known(job->start_time) && moment_is_known(taken);

        if (!has_dates || moment_minus(job->start_time, taken) >= 0)
            job->is_from_snapshot = true;
    }
}

/* Whether the jobs of builder_mark_jobs_current() supersede this record. */
static bool is_outdated(const struct builder *builder, const struct job *job)
{
    int same_job;

    if (!builder->current_owner)
        return false;
    same_job = record_table_find(&builder->store->tables[KIND_JOB], job->id);
    if (same_job >= 0)
        return same_job < builder->current_jobs;
    return text_equal(job->owner, builder->current_owner);
}

static int inherit_groups(struct builder *builder, const struct job *outdated,
                          const struct allocation_groups *groups, struct error *err)
{
    int same_job = record_table_find(&builder->store->tables[KIND_JOB], outdated->id);
    struct job *current = same_job < 0 ? NULL : store_job(builder->store, same_job);
    struct job_size size = { 0 };

    if (!current)
        return 0;
    current->is_from_snapshot = true;
    if (!groups || current->state.phase != JOB_ACTIVE)
        return 0;
    if (!moment_equal(current->start_time, outdated->start_time))
        return 0;
    builder->job_groups.v[same_job] = (struct slice){ builder->groups.n, groups->n };
    if (keep_groups(builder, groups, &size, err) < 0)
        return record_fail(KIND_JOB, outdated, err);
    return 0;
}

static int add_job(struct builder *builder, const struct job *job,
                   const struct allocation_groups *groups, struct error *err)
{
    union record copy;

    if (builder_copy_record(builder, KIND_JOB, job, &copy, err) < 0)
        return -1;
    normalize_job(&copy.job, builder_pool(builder));
    if (is_outdated(builder, &copy.job))
        return inherit_groups(builder, &copy.job, groups, err);
    if (insert_job(builder, &copy, groups, err) < 0)
        return record_fail(KIND_JOB, &copy, err);
    return 0;
}

int builder_add_job(struct builder *builder, const struct job *job,
                    const struct allocation_groups *groups, struct error *err)
{
    if (builder->given_up & KIND_BIT(KIND_JOB))
        return 0;
    if (add_job(builder, job, groups, err) < 0)
        return builder_add_unreadable(builder, KIND_JOB, job->id, err);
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
        int same_job = record_table_find(&from->store->tables[KIND_JOB], job->id);

        if (same_job < 0 || !job_is_on_nodes(job))
            continue;
        if (moment_equal(store_job(from->store, same_job)->start_time, job->start_time))
            builder->job_groups.v[i] = copy_groups(builder, from, from->job_groups.v[same_job]);
    }
}
