/* SPDX-License-Identifier: GPL-2.0-or-later */
/* As in replies.h, nothing that libslurm returns is freed. */
#include "read/libslurm/query.h"

#include <stdlib.h>
#include <time.h>

#include "read/libslurm/compat.h"
#include "read/libslurm/convert.h"
#include "read/libslurm/id_names.h"
#include "read/libslurm/replies.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/xalloc.h"

const char *query_slurm_version(void)
{
    return compat_slurm_version();
}

bool query_has_named_topologies(void)
{
    return SLURM_SINCE(25, 5);
}

static void send_nodes(struct pipe_writer *pipe, node_info_msg_t *nodes, enum state_part part)
{
    for (uint32_t i = 0; i < nodes->record_count; i++) {
        if (!nodes->node_array[i].name) /* hidden, future and deleted nodes have no name */
            continue;
        if (part == NODE_NAMES)
            convert_node_name(pipe, &nodes->node_array[i]);
        else
            convert_node(pipe, &nodes->node_array[i]);
    }
}

static void send_jobs(struct pipe_writer *pipe, const struct replies *replies, bool with_cpus)
{
    struct job_resources_reader *reader = job_resources_create(replies->nodes, &pipe->pool);
    struct allocation_groups groups = { 0 };

    for (int i = 0; i < replies->jobs.n; i++) {
        const slurm_job_info_t *info = replies->jobs.v[i];
        struct error why;

        if (with_cpus && job_resources_read(reader, info, &groups, &why) < 0) {
            pipe_put_note(pipe, PIPE_NO_CPUS, why.text);
            with_cpus = false;
        }
        convert_job(pipe, info, &groups);
    }
    if (replies->has_all_jobs)
        convert_end_listing(pipe, KIND_JOB);
    free(groups.v);
}

static void send_partitions(struct pipe_writer *pipe, const struct replies *replies)
{
    for (uint32_t i = 0; i < replies->partitions->record_count; i++)
        convert_partition(pipe, &replies->partitions->partition_array[i], replies->conf);
    convert_end_listing(pipe, KIND_PARTITION);
}

/* Reservations, licences, QOS and switches each take an RPC of their own. Their functions return
 * -1, with errno set, if slurmctld does not give the records. */
static int send_reservations(struct pipe_writer *pipe)
{
    reserve_info_msg_t *reservations;

    if (slurm_load_reservations(0, &reservations) != SLURM_SUCCESS)
        return -1;
    for (uint32_t i = 0; i < reservations->record_count; i++)
        convert_reservation(pipe, &reservations->reservation_array[i]);
    convert_end_listing(pipe, KIND_RESERVATION);
    return 0;
}

static int send_licenses(struct pipe_writer *pipe)
{
    license_info_msg_t *licenses;

    if (slurm_load_licenses(0, &licenses, SHOW_ALL) != SLURM_SUCCESS)
        return -1;
    for (uint32_t i = 0; i < licenses->num_lic; i++)
        convert_license(pipe, &licenses->lic_array[i]);
    convert_end_listing(pipe, KIND_LICENSE);
    return 0;
}

/* The controller has a copy of the accounting data, so slurmdbd need not be asked. Unless user is
 * NULL, the reply has every account, but only the associations of that user. */
static int send_accounting(struct pipe_writer *pipe, bool with_preemption, bool with_limits,
                           const char *user)
{
    assoc_mgr_info_request_msg_t request = { .flags = ASSOC_MGR_INFO_FLAG_QOS };
    assoc_mgr_info_msg_t *reply;

    if (with_limits)
        request.flags |= ASSOC_MGR_INFO_FLAG_ASSOC;
    if (with_limits && user) {
        request.user_list = slurm_list_create(NULL);
        slurm_list_append(request.user_list, xstrdup(user));
    }
    if (slurm_load_assoc_mgr_info(&request, &reply) != SLURM_SUCCESS)
        return -1;
    if (with_preemption)
        convert_qos_list(pipe, reply);
    if (with_limits)
        convert_limits(pipe, reply);
    return 0;
}

#if SLURM_SINCE(23, 11)

/* The records of switches are opaque, and the plugins that print them do not load, or crash. */
static int send_topology(struct pipe_writer *pipe)
{
    pipe_put_note(pipe, PIPE_NO_TOPOLOGY, NULL);
    return 0;
}

#else

static int send_topology(struct pipe_writer *pipe)
{
    topo_info_response_msg_t *topology;

    if (slurm_load_topo(&topology) != SLURM_SUCCESS)
        return -1;
    for (uint32_t i = 0; i < topology->record_count; i++) {
        const topo_info_t *info = &topology->topo_array[i];
        struct netswitch sw;

        record_init(KIND_SWITCH, &sw);
        sw.name = info->name;
        sw.switchlist = info->switches;
        if (!info->switches) /* else info->nodes are the nodes of the children */
            sw.nodelist = info->nodes;
        if (info->link_speed > 1) /* 0 or 1 if none is configured */
            sw.link_speed = info->link_speed;
        sw.origin = "slurmctld's topology";
        pipe_put(pipe, KIND_SWITCH, &sw);
    }
    return 0;
}

#endif

/* NULL if the query names no job, or the replies lack that job. */
static const slurm_job_info_t *find_job(const struct query_user *user,
                                        const struct replies *replies)
{
    const char *digits = user->job_id;
    int64_t id = digits ? text_scan_number(&digits) : NONE;

    for (int i = 0; id > 0 && i < replies->jobs.n; i++) {
        const slurm_job_info_t *job = replies->jobs.v[i];

        if (compat_job_id(job) == id || job->array_job_id == id || job->het_job_id == id)
            return job;
    }
    return NULL;
}

static bool has_waiting_job(const struct replies *replies)
{
    for (int i = 0; i < replies->jobs.n; i++) {
        if ((replies->jobs.v[i]->job_state & JOB_STATE_BASE) == JOB_PENDING)
            return true;
    }
    return false;
}

static void send_groups(struct pipe_writer *pipe, const char *user)
{
    struct cluster cluster;

    record_init(KIND_CLUSTER, &cluster);
    cluster.user_groups = user_group_names(user);
    pipe_put(pipe, KIND_CLUSTER, &cluster);
}

/* The records that bear only on where jobs may go. The rest of the state is of use without these
 * records, so a failure is only a warning. */
static void send_policy(struct pipe_writer *pipe, const struct replies *replies,
                        const struct query *query)
{
    bool preempts_by_qos = text_equal(replies->conf->preempt_type, "preempt/qos");
    bool concerns_nobody = query->user.is_whoever_waits && !has_waiting_job(replies);
    bool with_limits = query->with_limits && !concerns_nobody;
    const slurm_job_info_t *job = find_job(&query->user, replies);
    const char *user = job ? user_name(job->user_id) : query->user.name;
    /* An association's priority counts by its share of the highest, and the fair share of others
     * tells why their jobs are ahead. */
    bool needs_others =
        query->user.needs_others || replies->conf->priority_weight_assoc > 0 ||
        (job && job->state_reason == WAIT_PRIORITY && replies->conf->priority_weight_fs > 0);

    if (user)
        send_groups(pipe, user);
    if ((preempts_by_qos || with_limits) &&
        send_accounting(pipe, preempts_by_qos, with_limits, needs_others ? NULL : user) < 0)
        replies_report_failure(pipe, PIPE_WARNING, with_limits ? "associations and QOS" : "QOS");
    if (send_reservations(pipe) < 0)
        replies_report_failure(pipe, PIPE_WARNING, "reservations");
    if (send_licenses(pipe) < 0)
        replies_report_failure(pipe, PIPE_WARNING, "licenses");
}

static int send_state(struct pipe_writer *pipe, const struct query *query)
{
    struct replies replies = { 0 };

    if (replies_load_state(&replies, pipe, &query->needs) < 0)
        return -1;
    convert_cluster(pipe, replies.conf, replies.has_all_jobs);
    send_nodes(pipe, replies.nodes, query->needs.part);
    send_jobs(pipe, &replies, query->with_cpus && query->needs.part <= NODES_AND_USE);
    if (replies.partitions)
        send_partitions(pipe, &replies);
    if (query->needs.part == WHOLE_STATE)
        send_policy(pipe, &replies, query);
    if (query->with_topology && send_topology(pipe) < 0)
        replies_report_failure(pipe, PIPE_TOPOLOGY_FAILURE, "topology");
    return 0;
}

static int send_own_jobs(struct pipe_writer *pipe)
{
    const struct allocation_groups unknown = { 0 };
    struct replies replies = { 0 };

    if (replies_load_own_jobs(&replies, pipe) < 0)
        return -1;
    for (int i = 0; i < replies.jobs.n; i++)
        convert_job(pipe, replies.jobs.v[i], &unknown);
    return 0;
}

static int send_named_jobs(struct pipe_writer *pipe, const char *ids)
{
    const struct allocation_groups unknown = { 0 };
    struct replies replies = { 0 };
    struct strtab hosts = { 0 };
    struct error malformed; /* the builder will say so */
    struct node node;

    if (replies_load_named_jobs(&replies, pipe, ids) < 0)
        return -1;
    /* Only the configuration tells that a job may be missing because of PrivateData. */
    if (replies.jobs.n == 0 && slurm_load_ctl_conf(0, &replies.conf) == SLURM_SUCCESS)
        convert_cluster(pipe, replies.conf, false);
    for (int i = 0; i < replies.jobs.n; i++) {
        convert_job(pipe, replies.jobs.v[i], &unknown);
        if (hostlist_count(replies.jobs.v[i]->nodes, &malformed) > 0)
            hostlist_expand(replies.jobs.v[i]->nodes, &hosts);
    }
    record_init(KIND_NODE, &node);
    for (int i = 0; i < hosts.strings.n; i++) {
        node.name = hosts.strings.v[i];
        pipe_put(pipe, KIND_NODE, &node);
    }
    return 0;
}

static int send_part(struct pipe_writer *pipe, const struct query *query)
{
    if (query->needs.part == OWN_JOBS_ALONE)
        return send_own_jobs(pipe);
    if (query->needs.part == JOBS_ALONE)
        return send_named_jobs(pipe, query->needs.job_ids);
    return send_state(pipe, query);
}

int query_run(const void *arg)
{
    static struct pipe_writer pipe;
    const struct query *query = arg;
    int rc;

    setenv("SLURM_BITSTR_LEN", "0", 1); /* or libslurm cuts lists of array tasks short */
    tzset();
    slurm_init(NULL);
    rc = send_part(&pipe, query);
    pipe_put_note(&pipe, PIPE_END, NULL);
    return rc < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
