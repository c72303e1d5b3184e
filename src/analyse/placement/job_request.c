/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/placement/job_request.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/placement/resolved_request.h"
#include "model/filter.h"
#include "model/job.h"
#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

enum {
    DEFAULT_MAX_SWITCH_WAIT_S = 300
};

static const struct job *find_pending_job(const struct snapshot *snap, const char *id,
                                          struct error *err)
{
    struct ints found = { 0 };
    const struct job *job;

    if (filter_find_jobs(snap, id, &found, err) < 0)
        return NULL;
    job = &snap->jobs.v[found.v[0]];
    for (int i = 1; i < found.n && job->state.phase != JOB_WAITING; i++)
        job = &snap->jobs.v[found.v[i]];
    free(found.v);
    if (job->state.phase != JOB_WAITING) {
        error_format(err, "job %s is %s, not pending", id, job->state.text);
        return NULL;
    }
    return job;
}

static void take_components(struct job_request *request, const struct snapshot *snap,
                            const struct job *job)
{
    request->waiting = job;
    if (!job->het_id)
        vec_push(&request->components, *job);
    for (int i = 0; i < snap->jobs.n && job->het_id; i++) {
        if (text_equal(snap->jobs.v[i].het_id, job->het_id))
            vec_push(&request->components, snap->jobs.v[i]);
    }
}

int job_request_as_listed(struct job_request *request, const struct snapshot *snap,
                          const struct job *job, struct error *err)
{
    take_components(request, snap, job);
    request->named_id = job->label;
    request->is_accepted = true;
    return job_request_complete(request, snap, err);
}

int job_request_of_job(struct job_request *request, const struct snapshot *snap, const char *id,
                       struct error *err)
{
    const struct job *job = find_pending_job(snap, id, err);

    if (!job)
        return -1;
    take_components(request, snap, job);
    request->named_id = id;
    return 0;
}

void job_request_partitions(const struct job_request *request, struct strtab *names)
{
    strtab_add_items(names, request->components.v[0].partition);
}

char *job_request_partition_of(const struct job_request *request, int component, const char *first)
{
    const char *list = request->components.v[component].partition;

    if (text_in_list(list, ',', first))
        return xstrdup(first);
    list += strspn(list, ",");
    return xstrndup(list, strcspn(list, ","));
}

static const char *default_partition(const struct snapshot *snap)
{
    for (int i = 0; i < snap->partitions.n; i++) {
        if (snap->partitions.v[i].flags & PARTITION_IS_DEFAULT)
            return snap->partitions.v[i].name;
    }
    return NULL;
}

/* An input without records of partitions still has their names in the records of nodes. */
static bool is_known_partition(const struct snapshot *snap, const char *name)
{
    if (snapshot_lookup(snap, KIND_PARTITION, name))
        return true;
    for (int i = 0; i < snap->nodes.n; i++) {
        if (text_in_list(snap->nodes.v[i].partitions, ',', name))
            return true;
    }
    return false;
}

static int check_partitions(const char *list, const struct snapshot *snap, struct error *err)
{
    const char *hint = snap->partitions.n ? "" : "; add the output of \"scontrol show partition\"";
    struct strtab names = { 0 };
    int rc = 0;

    strtab_add_items(&names, list);
    if (names.strings.n == 0)
        rc = error_set(err, "no partition is named, and none is the default; give one with -p");
    for (int i = 0; i < names.strings.n && rc == 0; i++) {
        if (!is_known_partition(snap, names.strings.v[i]))
            rc = error_set(err, "unknown partition \"%s\"%s", names.strings.v[i], hint);
    }
    strtab_release(&names);
    return rc;
}

static int check_required_nodes(const char *list, const struct snapshot *snap, struct error *err)
{
    struct ints nodes = { 0 };
    struct strtab unknown = { 0 };
    int rc = 0;

    if (hostlist_count(list, err) < 0)
        return -1;
    if (!snapshot_find_hosts(snap, list, &nodes, &unknown))
        rc = error_set(err, "unknown node \"%s\"", unknown.strings.v[0]);
    free(nodes.v);
    strtab_release(&unknown);
    return rc;
}

/* Slurm takes the name of a QOS in any case. */
static const char *qos_as_listed(const struct snapshot *snap, const char *name)
{
    if (!name || snapshot_lookup(snap, KIND_QOS, name) ||
        snapshot_lookup(snap, KIND_QOS_LIMITS, name))
        return name;
    for (int i = 0; i < snap->qos.n; i++) {
        if (strcasecmp(snap->qos.v[i].name, name) == 0)
            return snap->qos.v[i].name;
    }
    for (int i = 0; i < snap->qos_limits.n; i++) {
        if (strcasecmp(snap->qos_limits.v[i].name, name) == 0)
            return snap->qos_limits.v[i].name;
    }
    return name;
}

static int check_component(const struct job *job, const struct snapshot *snap, struct error *err)
{
    if (check_partitions(job->partition, snap, err) < 0)
        return -1;
    if (hostlist_count(job->request.excluded, err) < 0)
        return error_at(err, "excluded nodes");
    if (check_required_nodes(job->request.required, snap, err) < 0)
        return error_at(err, "required nodes");
    if (job->qos && snap->qos.n > 0 && !snapshot_lookup(snap, KIND_QOS, job->qos))
        return error_set(err, "unknown QOS \"%s\"; name one with --qos", job->qos);
    return 0;
}

static int check_reservations(const char *list, const struct snapshot *snap, struct error *err)
{
    struct strtab names = { 0 };
    int rc = 0;

    if (snapshot_lists(snap, KIND_RESERVATION))
        strtab_add_items(&names, list);
    for (int i = 0; i < names.strings.n && rc == 0; i++) {
        if (!snapshot_lookup(snap, KIND_RESERVATION, names.strings.v[i]))
            rc = error_set(err, "unknown reservation \"%s\"", names.strings.v[i]);
    }
    strtab_release(&names);
    return rc;
}

static int check_size(const struct job_request *request, const struct snapshot *snap,
                      struct error *err)
{
    struct strtab partitions = { 0 };
    int64_t tries;

    job_request_partitions(request, &partitions);
    tries = (int64_t)partitions.strings.n * request->components.n;
    strtab_release(&partitions);
    if (tries > MAX_TRIES)
        return error_set(
            err, "the job's partitions, times its components, are over the limit of %d", MAX_TRIES);
    if (tries * snap->nodes.n > MAX_NODES_TO_TRY)
        return error_set(
            err, "the nodes, times the job's partitions and components, are over the limit of %d",
            MAX_NODES_TO_TRY);
    return 0;
}

int job_request_complete(struct job_request *request, const struct snapshot *snap,
                         struct error *err)
{
    if (snapshot_require(snap, KIND_PARTITION, err) < 0)
        return -1;
    if (snapshot_require(snap, KIND_RESERVATION, err) < 0)
        return -1;
    for (int i = 0; i < request->components.n; i++) {
        struct job *job = &request->components.v[i];

        job->partition = text_or(job->partition, default_partition(snap));
        job->qos = qos_as_listed(snap, job->qos);
        if (check_component(job, snap, err) < 0)
            return -1;
        /* The reservation of a submitted job may be hidden from us. */
        if (!request->waiting && check_reservations(job->reservation, snap, err) < 0)
            return -1;
    }
    return check_size(request, snap, err);
}

int64_t job_request_switch_wait_s(const struct job_request *request, const struct snapshot *snap)
{
    const struct request *asked = &request->components.v[0].request;
    int64_t most_s = snap->cluster.max_switch_wait_s;

    if (asked->switches == NONE || snap->network.switches.n == 0 ||
        network_has_blocks(&snap->network))
        return NONE;
    if (most_s == NONE)
        most_s = DEFAULT_MAX_SWITCH_WAIT_S;
    if (asked->switch_wait_s == NONE)
        return most_s;
    return request->waiting ? asked->switch_wait_s : MIN(asked->switch_wait_s, most_s);
}

/* Slurm lists counts of CPUs that it has worked out from other options, and sbatch would refuse
 * some of these counts beside those options. Where Slurm lists no tasks, only the CPUs tell the
 * job's size. */
static void restate_tasks_and_cpus(struct request *request, const struct job *listed)
{
    int64_t cpus = resources_at_least(listed->total, RESOURCE_CPU);
    int64_t cpus_per_task = MAX(request->cpus_per_task, 1);

    if (request->tasks == NONE && request->tasks_per_node == NONE && cpus >= cpus_per_task)
        request->tasks = cpus / cpus_per_task;
    if (howmany(request->cpus_per_node, cpus_per_task) <= MAX(request->tasks_per_node, 1))
        request->cpus_per_node = NONE;
    if (request->cpus_per_gpu > 0)
        request->cpus_per_task = NONE;
    if (request->tasks_per_gpu > 0)
        request->tasks_per_node = NONE;
}

/* Slurm may list a minimum of nodes and no maximum, but -N 2 means exactly two. So -N is left out
 * where other options imply the minimum, and otherwise becomes a range up to the most nodes that
 * the job could spread over. */
static void restate_nodes(struct request *request, const struct partition *partition)
{
    struct error ignored;
    int64_t implied = MAX(hostlist_count(request->required, &ignored), 1);
    int64_t most = request->tasks;

    request->min_nodes = MAX(request->min_nodes, 1);
    if (request->max_nodes != NONE)
        return;
    if (request->tasks_per_node > 0) {
        implied = MAX(implied, howmany(request->tasks, request->tasks_per_node));
        most = MAX(implied, resources_at_least(request->per_job, RESOURCE_GPU));
    }
    if (partition && partition->max_nodes != NONE)
        most = MIN(most, partition->max_nodes);
    if (request->min_nodes <= implied)
        request->min_nodes = NONE;
    else
        request->max_nodes = MAX(request->min_nodes, most);
}

/* Whether -N and --ntasks-per-node say all that -n would. */
static bool are_tasks_implied(const struct request *request)
{
    int64_t per_node = MAX(request->tasks_per_node, 1);

    if (request->per_job || request->per_task || request->tasks_per_gpu > 0)
        return false;
    if (request->min_nodes == NONE || request->min_nodes != request->max_nodes)
        return false;
    return request->tasks % per_node == 0 && request->tasks / per_node == request->min_nodes;
}

struct job job_resubmitted(const struct job *listed, const struct snapshot *snap)
{
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, listed->partition);
    struct job job = *listed;

    if (!listed->id)
        return job;
    job.id = NULL;
    job.reason = NULL;
    job.request.mcs_label = NULL;
    job.request.options &= ~REQUEST_TIME_MIN; /* a snapshot does not keep its value */
    restate_tasks_and_cpus(&job.request, listed);
    restate_nodes(&job.request, partition);
    if (are_tasks_implied(&job.request))
        job.request.tasks = NONE;
    /* Without --time, a job that has no limit would get the partition's default. */
    if (job.limit_s <= 0 && partition && partition->default_time_s > 0)
        job.limit_s = partition->max_time_s > 0 ? partition->max_time_s : YEAR_S;
    return job;
}

char *job_request_text(const struct job_request *request, const struct snapshot *snap)
{
    struct strbuf text = { 0 };

    for (int i = 0; i < request->components.n; i++) {
        struct job job = job_resubmitted(&request->components.v[i], snap);

        strbuf_separate(&text, " :");
        request_format(&text, &job);
    }
    return strbuf_detach(&text);
}

struct job_request job_request_copy(const struct job_request *request)
{
    struct job_request copy = *request;

    memset(&copy.components, 0, sizeof copy.components);
    for (int i = 0; i < request->components.n; i++)
        vec_push(&copy.components, request->components.v[i]);
    return copy;
}

void job_request_release(struct job_request *request)
{
    free(request->components.v);
}
