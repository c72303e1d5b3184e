/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs, which come to the builder with what they hold, and may come from two sources. */
#include "model/build/builder_private.h"

#include "model/build/normalize.h"
#include "util/bounds.h"
#include "util/text.h"

/* Keep the groups, and check them. Returns how many hosts they name. */
static int keep_groups(struct builder *builder, const struct allocation_groups *groups,
                       struct error *err)
{
    int total = 0;

    for (int i = 0; i < groups->n; i++) {
        struct allocation_group group = groups->v[i];
        int count;

        group.hosts = pool_text(builder_pool(builder), group.hosts);
        count = group.hosts ? builder_count_hosts(builder, group.hosts, err) : 0;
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
    const struct job *job = &record->job;
    struct slice own = { .first = builder->groups.n };
    int listed = builder_count_hosts(builder, job->nodelist, err);
    struct allocation_groups kept;
    int repeated;

    if (listed < 0)
        return -1;
    if (groups && groups->n > 0 && job_may_hold_resources(job)) {
        int hosts = keep_groups(builder, groups, err);

        if (hosts < 0 || builder_add_mentions(builder, MAX(hosts - listed, 0), err) < 0)
            return -1;
        own.count = groups->n;
    }
    if (builder_insert(builder, KIND_JOB, record, &repeated, err) < 0)
        return -1;
    if (repeated >= 0)
        return repeat_job(builder, repeated, job, own, err);
    vec_push(&builder->job_groups, own);
    if (!job_may_hold_resources(job) || !builder_limits_totals(builder))
        return 0;
    kept = builder_groups(builder, own);
    return job_limits_add(&builder->job_totals, job, listed, &kept, err);
}

void builder_mark_jobs_current(struct builder *builder, const char *owner)
{
    builder->current_jobs = builder_count(builder, KIND_JOB);
    builder->current_owner = pool_text(builder_pool(builder), owner);
}

/* A job that ran when the older state was taken, and is not in that state, was hidden from it. */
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
    struct job *current = twin < 0 ? NULL : store_job(builder->store, twin);

    if (!current)
        return 0;
    current->is_from_snapshot = true;
    if (!groups || current->state.phase != JOB_ACTIVE)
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

    if (builder_copy_record(builder, KIND_JOB, job, &copy, err) < 0)
        return -1;
    normalize_job(&copy.job, builder_pool(builder));
    if (is_outdated(builder, &copy.job))
        return inherit_groups(builder, &copy.job, groups, err);
    if (insert_job(builder, &copy, groups, err) < 0)
        return record_fail(KIND_JOB, &copy, err);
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
