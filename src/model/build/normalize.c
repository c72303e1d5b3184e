/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Bringing single records into one form, so that equal states are equal whatever their source. */
#include "model/build/builder_private.h"

#include "model/fields.h"
#include "model/setting_table.h"
#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"

static int refuse_size(struct error *err)
{
    return error_set(err, "over the limit of %d CPUs or GPUs a node", MAX_CPUS);
}

int normalize_check_length(const struct resources *list, struct error *err)
{
    if (resources_length(list) > MAX_RESOURCES)
        return error_set(err, "over the limit of %d names and types of GRES", MAX_RESOURCES);
    return 0;
}

int normalize_check_limits(const struct resources *on_one_node, struct error *err)
{
    if (resources_count(on_one_node, RESOURCE_CPU) > MAX_CPUS)
        return refuse_size(err);
    if (resources_count(on_one_node, RESOURCE_GPU) > MAX_CPUS)
        return refuse_size(err);
    return 0;
}

/* Some sources say that there are no GPUs, and others say nothing. */
static void drop_zero_gres(struct pool *pool, const struct resources **list)
{
    const struct resources *before = *list;

    FOR_EACH_RESOURCE (resource, before) {
        if (resource->count == 0 && resource_is_gres(resource->kind))
            resources_remove(pool, list, resource);
    }
}

static void drop_zero_of(struct pool *pool, const struct resources **list, enum resource_kind kind)
{
    if (resources_count(*list, kind) == 0)
        resources_put_count(pool, list, kind, NONE);
}

/* A resource whose use the reader does not report may be in use. */
static void mark_unreported(struct node *node)
{
    for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++) {
        if (!resources_find(node->in_use, kind))
            node->unknown_use |= KIND_BIT(kind);
    }
}

static void normalize_resources(struct node *node, struct pool *pool)
{
    if (node_total(node, RESOURCE_CPU) == 0)
        resources_put_count(pool, &node->configured, RESOURCE_CPU, 1);
    drop_zero_gres(pool, &node->configured);
    drop_zero_of(pool, &node->system, RESOURCE_CPU);
    drop_zero_of(pool, &node->system, RESOURCE_MEMORY);
    gres_types_name_plain(pool, &node->in_use, node);
    gres_types_name_plain(pool, &node->hidden, node);
    if (!node->is_from_snapshot)
        mark_unreported(node);
}

int normalize_node(struct node *node, struct pool *pool, struct error *err)
{
    if (!hostlist_is_name(node->name))
        return error_set(err, "not a host name");
    if (node->cores > MAX_CPUS || node->threads > MAX_CPUS)
        return refuse_size(err);
    if (normalize_check_limits(node->configured, err) < 0)
        return -1;
    normalize_resources(node, pool);
    node->state = node_state_parse(text_or(node->state.text, "UNKNOWN"));
    if (strchr(node->state.text, '+') || node->state.base == NODE_BASE_UNKNOWN)
        setting_note(pool, &node->unmodelled, KIND_NODE, "State", node->state.text);
    if (node->tmp_disk_mib == 0)
        node->tmp_disk_mib = NONE;
    if (node->restricted_per_gpu <= 0 || !node->restricted_cores) {
        node->restricted_per_gpu = NONE;
        node->restricted_cores = NULL;
    }
    if (text_equal(node->hostname, node->name))
        node->hostname = NULL;
    if (!node->features || text_equal(node->active_features, node->features))
        node->active_features = NULL;
    if (!node->reason) {
        node->reason_user = NULL;
        node->reason_time = MOMENT_UNKNOWN;
    }
    return 0;
}

static const char *make_label(const struct job *job, struct pool *pool)
{
    struct strbuf label = { 0 };

    if (job->array_id && job->array_tasks) {
        bool is_one_task = text_number(job->array_tasks) >= 0;

        strbuf_printf(&label, is_one_task ? "%s_%s" : "%s_[%s]", job->array_id, job->array_tasks);
    } else if (job->het_id && job->het_offset >= 0) {
        strbuf_printf(&label, "%s+%lld", job->het_id, (long long)job->het_offset);
    } else {
        return job->id;
    }
    return pool_take_text(pool, &label);
}

static void forget_request(struct job *job)
{
    int64_t sharing = job->request.options & REQUEST_SHARING;
    const struct job *blank = record_blank(KIND_JOB);

    if (job_is_on_nodes(job) && job->request.licenses)
        job->held_licenses = job->request.licenses;
    job->request = blank->request;
    job->dependency = NULL;
    job->planned_nodes = NULL;
    if (job_is_on_nodes(job))
        job->request.options = sharing;
}

/* Slurm reports forecasts and leftovers in fields that mean nothing in the job's phase, such as the
 * end time of a running job. */
static void drop_out_of_phase(struct job *job, struct pool *pool)
{
    if (job->state.phase == JOB_WAITING) {
        if (moment_is_known(job->start_time))
            job->expected_start = job->start_time;
        job->start_time = MOMENT_UNKNOWN;
        job->run_time = MOMENT_UNKNOWN;
        job->nodelist = NULL;
        resources_put_count(pool, &job->total, RESOURCE_MEMORY, NONE);
    } else {
        forget_request(job);
    }
    if (!job_is_on_nodes(job))
        job->preemptable_time = MOMENT_UNKNOWN;
    if (job->state.phase != JOB_ENDED)
        job->end_time = MOMENT_UNKNOWN;
    if (!moment_is_known(job->run_time))
        job->run_s = NONE;
}

/* Slurm shows --overcommit only in that a job has fewer CPUs than its tasks would take. */
static void find_overcommit(struct job *job)
{
    struct request *request = &job->request;
    int64_t cpus = resources_at_least(job->total, RESOURCE_CPU);

    if (cpus > 0 && request->tasks > cpus / MAX(request->cpus_per_task, 1))
        request->options |= REQUEST_OVERCOMMIT;
}

void normalize_job(struct job *job, struct pool *pool)
{
    job->label = make_label(job, pool);
    job->state = job_state_parse(job->state.text);
    drop_out_of_phase(job, pool);
    drop_zero_gres(pool, &job->total);
    find_overcommit(job);
    if (text_equal(job->reason, "None"))
        job->reason = NULL;
}

/* Slurm has "ALL", and "NO", for what is not restricted. */
static void drop_word(const char **text, const char *word)
{
    if (text_equal(*text, word))
        *text = NULL;
}

void normalize_partition(struct partition *partition)
{
    drop_word(&partition->oversubscribe, "NO");
    drop_word(&partition->allow_groups, "ALL");
    drop_word(&partition->allow_accounts, "ALL");
    drop_word(&partition->allow_qos, "ALL");
    if (partition->allow_accounts) /* Slurm then ignores DenyAccounts */
        partition->deny_accounts = NULL;
    if (partition->allow_qos)
        partition->deny_qos = NULL;
    if (partition->min_nodes == 0)
        partition->min_nodes = NONE;
}

void normalize_reservation(struct reservation *reservation, struct moment now, struct pool *pool)
{
    struct moment start = reservation->start_time, end = reservation->end_time;

    setting_note(pool, &reservation->unmodelled, KIND_RESERVATION, "Flags", reservation->flags);
    if (reservation->state || !moment_is_known(now) || !moment_is_known(start) ||
        !moment_is_known(end))
        return;
    reservation->state =
        moment_minus(now, start) >= 0 && moment_minus(end, now) >= 0 ? "ACTIVE" : "INACTIVE";
}
