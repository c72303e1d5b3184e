/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nothing that libslurm returns is freed here: the process is about to end, and freeing a large
 * reply costs a third as much as loading the reply. */
#include "read/libslurm/query.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "read/libslurm/compat.h"
#include "read/libslurm/convert.h"
#include "read/libslurm/id_names.h"
#include "util/text.h"
#include "util/xalloc.h"

struct replies {
    slurm_conf_t *conf;
    job_info_msg_t *jobs;
    node_info_msg_t *nodes;
    partition_info_msg_t *partitions; /* NULL if PrivateData hides the partitions */
};

const char *query_slurm_version(void)
{
    static char text[16];

    snprintf(text, sizeof text, "%d.%02d.%d", (int)SLURM_VERSION_MAJOR(SLURM_VERSION_NUMBER),
             (int)SLURM_VERSION_MINOR(SLURM_VERSION_NUMBER),
             (int)SLURM_VERSION_MICRO(SLURM_VERSION_NUMBER));
    return text;
}

bool query_has_named_topologies(void)
{
    return SLURM_SINCE(25, 5);
}

/* What libslurm has read from slurm.conf, and from variables such as SLURM_JWT. Every release
 * exports this variable, and none declares it. */
extern slurm_conf_t slurm_conf;

/* What to check after a failure with this errno, as the end of a message. */
static const char *advice_for(int code)
{
    switch (code) {
    case SLURM_PROTOCOL_AUTHENTICATION_ERROR:
        if (text_equal(slurm_conf.authtype, "auth/slurm"))
            return "; is sackd running?";
        if (text_equal(slurm_conf.authtype, "auth/jwt"))
            return "; is the token in SLURM_JWT valid?";
        return "; is munged running?";
    case ESLURM_ACCESS_DENIED:
        return "; the site's PrivateData hides them from this user";
    case SLURMCTLD_COMMUNICATIONS_CONNECTION_ERROR:
    case SLURM_PROTOCOL_SOCKET_IMPL_TIMEOUT:
        return "; is slurmctld running?";
    case SLURM_ERROR: /* another release's refusal is itself unreadable, in various ways */
    case SLURM_PROTOCOL_INSANE_MSG_LENGTH:
    case ESLURM_PROTOCOL_INCOMPLETE_PACKET:
    case SLURM_PROTOCOL_VERSION_ERROR:
    case SLURM_PROTOCOL_SOCKET_ZERO_BYTES_SENT:
        return "; if slurmctld runs another release of Slurm, rebuild lml_slurm against that";
    default:
        return "";
    }
}

/* Tell the parent why the last call of libslurm failed. Returns -1 for PIPE_FAILURE, else 0. */
static int report(struct pipe_writer *pipe, enum pipe_note severity, const char *what)
{
    int code = errno;
    struct error line;

    error_format(&line, "cannot get the %s from slurmctld with libslurm %s: %s%s", what,
                 query_slurm_version(), slurm_strerror(code), advice_for(code));
    pipe_put_note(pipe, severity, line.text);
    return severity == PIPE_FAILURE ? -1 : 0;
}

/* Jobs come before nodes, so that a job is never on a node that was added in between. */
static int load(struct pipe_writer *pipe, struct replies *replies)
{
    const uint16_t flags = SHOW_ALL | SHOW_LOCAL;

    if (slurm_load_ctl_conf(0, &replies->conf) != SLURM_SUCCESS)
        return report(pipe, PIPE_FAILURE, "configuration");
    if (slurm_load_jobs(0, &replies->jobs, flags | SHOW_DETAIL) != SLURM_SUCCESS)
        return report(pipe, PIPE_FAILURE, "jobs");
    if (slurm_load_node(0, &replies->nodes, flags | SHOW_DETAIL | SHOW_MIXED) != SLURM_SUCCESS)
        return report(pipe, PIPE_FAILURE, "nodes");
    if (slurm_load_partitions(0, &replies->partitions, flags) != SLURM_SUCCESS) {
        replies->partitions = NULL;
        return report(pipe, errno == ESLURM_ACCESS_DENIED ? PIPE_WARNING : PIPE_FAILURE,
                      "partitions");
    }
    slurm_populate_node_partitions(replies->nodes, replies->partitions);
    return 0;
}

static void send_nodes(struct pipe_writer *pipe, node_info_msg_t *nodes)
{
    for (uint32_t i = 0; i < nodes->record_count; i++) {
        if (nodes->node_array[i].name) /* hidden, future and deleted nodes have no name */
            convert_node(pipe, &nodes->node_array[i]);
    }
}

static void send_jobs(struct pipe_writer *pipe, const struct replies *replies, bool with_cpus)
{
    struct job_resources_reader *reader = job_resources_create(replies->nodes, &pipe->pool);
    struct allocation_groups groups = { 0 };

    for (uint32_t i = 0; i < replies->jobs->record_count; i++) {
        const slurm_job_info_t *info = &replies->jobs->job_array[i];
        struct error why;

        if (with_cpus && job_resources_read(reader, info, &groups, &why) < 0) {
            pipe_put_note(pipe, PIPE_NO_CPUS, why.text);
            with_cpus = false;
        }
        convert_job(pipe, info, &groups);
    }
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

/* NULL if the query names no job, or one that is not there. */
static const slurm_job_info_t *find_job(const struct query_user *user, const job_info_msg_t *jobs)
{
    const char *digits = user->job_id;
    int64_t id = digits ? text_scan_number(&digits) : NONE;

    for (uint32_t i = 0; id > 0 && i < jobs->record_count; i++) {
        const slurm_job_info_t *job = &jobs->job_array[i];

        if (compat_job_id(job) == id || job->array_job_id == id || job->het_job_id == id)
            return job;
    }
    return NULL;
}

static bool has_waiting_job(const job_info_msg_t *jobs)
{
    for (uint32_t i = 0; i < jobs->record_count; i++) {
        if ((jobs->job_array[i].job_state & JOB_STATE_BASE) == JOB_PENDING)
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
    bool concerns_nobody = query->user.is_whoever_waits && !has_waiting_job(replies->jobs);
    bool with_limits = query->with_limits && !concerns_nobody;
    const slurm_job_info_t *job = find_job(&query->user, replies->jobs);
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
        report(pipe, PIPE_WARNING, with_limits ? "associations and QOS" : "QOS");
    if (send_reservations(pipe) < 0)
        report(pipe, PIPE_WARNING, "reservations");
    if (send_licenses(pipe) < 0)
        report(pipe, PIPE_WARNING, "licenses");
}

static int send_state(struct pipe_writer *pipe, const struct query *query)
{
    struct replies replies = { 0 };

    if (load(pipe, &replies) < 0)
        return -1;
    convert_cluster(pipe, replies.conf);
    send_nodes(pipe, replies.nodes);
    send_jobs(pipe, &replies, query->with_cpus);
    if (replies.partitions)
        send_partitions(pipe, &replies);
    if (!query->for_display)
        send_policy(pipe, &replies, query);
    if (query->with_topology && send_topology(pipe) < 0)
        report(pipe, PIPE_TOPOLOGY_FAILURE, "topology");
    return 0;
}

static int send_own_jobs(struct pipe_writer *pipe)
{
    const struct allocation_groups unknown = { 0 };
    job_info_msg_t *jobs;

    if (slurm_load_job_user(&jobs, getuid(), SHOW_ALL | SHOW_LOCAL) != SLURM_SUCCESS)
        return report(pipe, PIPE_FAILURE, "jobs");
    for (uint32_t i = 0; i < jobs->record_count; i++)
        convert_job(pipe, &jobs->job_array[i], &unknown);
    return 0;
}

int query_run(const void *arg)
{
    static struct pipe_writer pipe;
    const struct query *query = arg;
    int rc;

    setenv("SLURM_BITSTR_LEN", "0", 1); /* or libslurm cuts lists of array tasks short */
    tzset();
    slurm_init(NULL);
    rc = query->only_own_jobs ? send_own_jobs(&pipe) : send_state(&pipe, query);
    pipe_put_note(&pipe, PIPE_END, NULL);
    return rc < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
