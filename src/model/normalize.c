/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/normalize.h"

#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"

static int refuse_size(struct error *err)
{
    return error_set(err, "over the limit of %d CPUs or GPUs a node", MAX_CPUS);
}

int normalize_check_limits(const struct resources *on_one_node, struct error *err)
{
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++) {
        if (resources_count(on_one_node, kind) > MAX_CPUS)
            return refuse_size(err);
    }
    return 0;
}

/* Some sources say that there are no GPUs, and others say nothing. */
static void drop_zeros(struct pool *pool, const struct resources **list)
{
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++) {
        if (!resource_is_essential(kind) && resources_count(*list, kind) == 0)
            resources_put_count(pool, list, kind, NONE);
    }
}

int normalize_node(struct node *node, struct pool *pool, struct error *err)
{
    if (!hostlist_is_name(node->name))
        return error_set(err, "not a host name");
    if (node->cores > MAX_CPUS || node->threads > MAX_CPUS)
        return refuse_size(err);
    if (normalize_check_limits(node->configured, err) < 0)
        return -1;
    if (node_total(node, RESOURCE_CPU) == 0)
        resources_put_count(pool, &node->configured, RESOURCE_CPU, 1);
    drop_zeros(pool, &node->configured);
    node->state = node_state_parse(text_or(node->state.text, "UNKNOWN"));
    if (text_equal(node->hostname, node->name))
        node->hostname = NULL;
    if (!node->reason) {
        node->reason_user = NULL;
        node->reason_time = NONE;
    }
    return 0;
}

static const char *make_label(const struct job *job, struct pool *pool)
{
    struct strbuf label = { 0 };
    const char *pooled;

    if (job->array_id && job->array_tasks) {
        bool is_one_task = text_number(job->array_tasks) >= 0;

        strbuf_printf(&label, is_one_task ? "%s_%s" : "%s_[%s]", job->array_id, job->array_tasks);
    } else if (job->het_id && job->het_offset >= 0) {
        strbuf_printf(&label, "%s+%lld", job->het_id, (long long)job->het_offset);
    } else {
        return job->id;
    }
    pooled = pool_text(pool, label.data);
    strbuf_release(&label);
    return pooled;
}

/* Slurm reports forecasts and leftovers in what means nothing in the job's phase. */
static void drop_out_of_phase(struct job *job)
{
    if (job->state.phase == JOB_WAITING) {
        job->start_time = NONE;
        job->nodelist = NULL;
    } else {
        job->dependency = NULL;
        job->features = NULL;
        job->licenses = NULL;
        job->required = NULL;
        job->excluded = NULL;
    }
    if (!job_is_on_nodes(job))
        job->preemptable_time = NONE;
    if (job->state.phase != JOB_ENDED)
        job->end_time = NONE;
}

void normalize_job(struct job *job, struct pool *pool)
{
    job->label = make_label(job, pool);
    job->state = job_state_parse(job->state.text);
    drop_out_of_phase(job);
    drop_zeros(pool, &job->total);
    if (text_equal(job->reason, "None"))
        job->reason = NULL;
}
