/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nothing that libslurm returns is freed here: the process is about to end, and taking a
 * large reply apart costs a third as much as loading it. */
#include "read/libslurm/query.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "read/libslurm/compat.h"
#include "read/libslurm/job_resources.h"
#include "read/libslurm/qos.h"
#include "read/libslurm/record_pipe.h"
#include "read/slurm/gres.h"
#include "read/slurm/settings.h"
#include "util/hugepages.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* Names by id. Each look-up may be a query to a directory server. */
struct directory {
    struct strtab ids;
    struct names names;
};

struct session {
    struct strbuf out, scratch;
    struct directory users, groups;
    slurm_conf_t *conf;
    job_info_msg_t *jobs;
    node_info_msg_t *nodes;
    partition_info_msg_t *partitions;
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

static const char *name_of(struct session *session, struct directory *directory, uint32_t id)
{
    int index;

    strbuf_truncate(&session->scratch, 0);
    strbuf_number(&session->scratch, id, 0);
    index = strtab_add(&directory->ids, session->scratch.data);
    if (index == directory->names.n) {
        const struct passwd *user = directory == &session->users ? getpwuid(id) : NULL;
        const struct group *group = directory == &session->groups ? getgrgid(id) : NULL;
        const char *name = user ? user->pw_name : group ? group->gr_name : session->scratch.data;

        vec_push(&directory->names, xstrdup(name));
    }
    return directory->names.v[index];
}

/* Slurm's 32-bit NO_VAL and INFINITE are its two largest values. */
static int64_t known(uint32_t value)
{
    return value >= NO_VAL ? NONE : (int64_t)value;
}

static const char *hint_for(int code)
{
    switch (code) {
    case SLURM_PROTOCOL_AUTHENTICATION_ERROR:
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

static void report(struct session *session, enum record_pipe_note note, const char *what)
{
    int code = errno;
    struct error text;

    error_format(&text, "cannot get the %s from slurmctld with libslurm %s: %s%s", what,
                 query_slurm_version(), slurm_strerror(code), hint_for(code));
    record_pipe_put_note(&session->out, note, text.text);
}

/* Jobs come before nodes, so that a job is never on a node that was added in between. */
static int load(struct session *session)
{
    const uint16_t flags = SHOW_ALL | SHOW_DETAIL | SHOW_LOCAL;
    const char *failed = NULL;

    if (slurm_load_ctl_conf(0, &session->conf) != SLURM_SUCCESS)
        failed = "configuration";
    else if (slurm_load_jobs(0, &session->jobs, flags) != SLURM_SUCCESS)
        failed = "jobs";
    else if (slurm_load_node(0, &session->nodes, flags | SHOW_MIXED) != SLURM_SUCCESS)
        failed = "nodes";
    if (failed) {
        report(session, PIPE_FAILURE, failed);
        return -1;
    }
    if (slurm_load_partitions(0, &session->partitions, SHOW_ALL | SHOW_LOCAL) == SLURM_SUCCESS) {
        slurm_populate_node_partitions(session->nodes, session->partitions);
        return 0;
    }
    session->partitions = NULL;
    failed = errno == ESLURM_ACCESS_DENIED ? NULL : "partitions";
    report(session, failed ? PIPE_FAILURE : PIPE_WARNING, "partitions");
    return failed ? -1 : 0;
}

static void send_cluster(struct session *session)
{
    const slurm_conf_t *conf = session->conf;
    struct cluster cluster;

    record_init(KIND_CLUSTER, &cluster);
    cluster.name = conf->cluster_name;
    cluster.time = timestamp_from_epoch(time(NULL));
    cluster.slurm_version = conf->version;
    cluster.tree_width = conf->tree_width;
    cluster.preempt_mode = slurm_preempt_mode_string(conf->preempt_mode);
    cluster.private_data = conf->private_data & PRIVATE_DATA_JOBS ? "jobs" : NULL;
    settings_apply(&(struct settings){ .route_plugin = compat_route_plugin(conf),
                                       .topology_plugin = conf->topology_plugin,
                                       .topology_param = conf->topology_param,
                                       .preempt_type = conf->preempt_type,
                                       .preempt_params = compat_preempt_params(conf) },
                   &cluster);
    record_pipe_put(&session->out, KIND_CLUSTER, &cluster);
}

static void send_node(struct session *session, node_info_t *info)
{
    struct node node;

    record_init(KIND_NODE, &node);
    node.name = info->name;
    node.state = slurm_node_state_string_complete(info->node_state);
    node.reason = info->reason;
    if (info->reason && info->reason_time) {
        node.reason_user = name_of(session, &session->users, info->reason_uid);
        node.reason_time = timestamp_from_epoch(info->reason_time);
    }
    node.cpus = info->cpus;
    node.cores = (int64_t)info->sockets * info->cores;
    node.threads = info->threads;
    node.gpus = gres_count(info->gres);
    node.mem_mib = (int64_t)info->real_memory;
    node.free_mem_mib = info->free_mem >= NO_VAL64 ? NONE : (int64_t)info->free_mem;
    node.load_percent = known(info->cpu_load);
    node.features = info->features;
    node.partitions = info->partitions;
    node.used_cpus = compat_used_cpus(info);
    node.used_gpus = gres_count(info->gres_used);
    record_pipe_put(&session->out, KIND_NODE, &node);
}

static const char *decimal(char *text, size_t size, uint32_t value)
{
    snprintf(text, size, "%u", value);
    return text;
}

static void send_job(struct session *session, const slurm_job_info_t *info, const char *alloc)
{
    char id[12], array_id[12], task[12], het_id[12];
    struct job job;

    record_init(KIND_JOB, &job);
    job.id = decimal(id, sizeof id, compat_job_id(info));
    if (info->array_job_id) {
        job.array_id = decimal(array_id, sizeof array_id, info->array_job_id);
        job.array_tasks =
            text_or(info->array_task_str, decimal(task, sizeof task, info->array_task_id));
    } else if (info->het_job_id) {
        job.het_id = decimal(het_id, sizeof het_id, info->het_job_id);
        job.het_offset = info->het_job_offset;
    }
    job.name = info->name;
    job.owner = name_of(session, &session->users, info->user_id);
    job.group = name_of(session, &session->groups, info->group_id);
    job.account = info->account;
    job.qos = info->qos;
    job.partition = info->partition;
    job.state = slurm_job_state_string(info->job_state);
    job.reason = text_or(info->state_desc, slurm_job_state_reason_string(info->state_reason));
    job.priority = info->priority;
    job.limit_s = known(info->time_limit) < 0 ? NONE : (int64_t)info->time_limit * 60;
    job.submit_time = timestamp_from_epoch(info->submit_time);
    job.start_time = timestamp_from_epoch(info->start_time);
    if ((info->job_state & JOB_STATE_BASE) > JOB_SUSPENDED || info->job_state & JOB_COMPLETING)
        job.end_time = timestamp_from_epoch(info->end_time);
    job.preemptable_time = timestamp_from_epoch(info->preemptable_time);
    job.node_count = known(info->num_nodes);
    job.cpus = known(info->num_cpus);
    job.gpus = gres_count_job(text_or(info->tres_alloc_str, info->tres_req_str), info->tres_per_job,
                              info->tres_per_node, job.node_count);
    job.nodelist = info->nodes;
    job.alloc = alloc;
    job.reservation = info->resv_name;
    job.features = info->features;
    job.licenses = info->licenses;
    job.required = info->req_nodes;
    job.excluded = info->exc_nodes;
    record_pipe_put(&session->out, KIND_JOB, &job);
}

static void send_jobs(struct session *session, bool with_cpus)
{
    struct cores *cores = with_cpus ? cores_create(session->nodes) : NULL;
    struct error why;

    for (uint32_t i = 0; i < session->jobs->record_count; i++) {
        const slurm_job_info_t *info = &session->jobs->job_array[i];
        const char *alloc = cores ? cores_alloc(cores, info, &why) : "";

        if (!alloc) {
            record_pipe_put_note(&session->out, PIPE_NO_CPUS, why.text);
            cores = NULL;
        }
        send_job(session, info, alloc);
    }
}

static void send_partition(struct session *session, const partition_info_t *info)
{
    struct partition partition;

    record_init(KIND_PARTITION, &partition);
    partition.name = info->name;
    partition.state = info->state_up == PARTITION_UP      ? "UP"
                      : info->state_up == PARTITION_DOWN  ? "DOWN"
                      : info->state_up == PARTITION_DRAIN ? "DRAIN"
                                                          : "INACTIVE";
    partition.nodes = info->nodes;
    partition.preempt_mode = slurm_preempt_mode_string(
        info->preempt_mode == NO_VAL16 ? session->conf->preempt_mode : info->preempt_mode);
    partition.tier = info->priority_tier;
    partition.grace_s = known(info->grace_time);
    record_pipe_put(&session->out, KIND_PARTITION, &partition);
}

#if SLURM_SINCE(23, 11)
/* The records are opaque now, and the plugins that print them do not load, or crash. */
static void send_topology(struct session *session)
{
    record_pipe_put_note(&session->out, PIPE_NO_TOPOLOGY, NULL);
}
#else
static void send_topology(struct session *session)
{
    topo_info_response_msg_t *topology;

    if (slurm_load_topo(&topology) != SLURM_SUCCESS) {
        report(session, PIPE_WARNING, "topology");
        return;
    }
    strbuf_truncate(&session->scratch, 0);
    for (uint32_t i = 0; i < topology->record_count; i++) {
        const topo_info_t *sw = &topology->topo_array[i];

        strbuf_puts(&session->scratch, "SwitchName=\"");
        for (const char *c = sw->name; *c; c++)
            strbuf_printf(&session->scratch, *c == '#' ? "\\%c" : "%c", *c);
        strbuf_printf(&session->scratch, "\" LinkSpeed=%u %s=\"%s\"\n", sw->link_speed,
                      sw->switches ? "Switches" : "Nodes",
                      text_or(sw->switches, text_or(sw->nodes, "")));
    }
    record_pipe_put_note(&session->out, PIPE_TOPOLOGY, session->scratch.data);
}
#endif

static int send_state(struct session *session, const struct query *query)
{
    if (load(session) < 0)
        return -1;
    send_cluster(session);
    for (uint32_t i = 0; i < session->nodes->record_count; i++) {
        if (session->nodes->node_array[i].name) /* hidden, future and deleted ones have none */
            send_node(session, &session->nodes->node_array[i]);
    }
    send_jobs(session, query->cpus);
    for (uint32_t i = 0; session->partitions && i < session->partitions->record_count; i++)
        send_partition(session, &session->partitions->partition_array[i]);
    if (text_equal(session->conf->preempt_type, "preempt/qos") && qos_send(&session->out) < 0)
        report(session, PIPE_WARNING, "QOS");
    if (query->topology)
        send_topology(session);
    return 0;
}

int query_run(const void *query)
{
    static struct session session;
    int rc;

    setenv("SLURM_BITSTR_LEN", "0", 1); /* or libslurm cuts lists of array tasks short */
    tzset();
    hugepages_prepare_heap();
    slurm_init(NULL);
    rc = send_state(&session, query);
    record_pipe_put_note(&session.out, PIPE_END, NULL);
    return rc < 0;
}
