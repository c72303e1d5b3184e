/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nothing that libslurm returns is freed here: the process is about to end, and taking a
 * large reply apart costs a third as much as loading it. */
#include "read/libslurm/query.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "read/libslurm/auth_hint.h"
#include "read/libslurm/compat.h"
#include "read/libslurm/convert.h"
#include "read/libslurm/convert_job.h"
#include "read/libslurm/job_resources.h"
#include "read/libslurm/qos.h"
#include "read/libslurm/topology.h"
#include "util/text.h"

struct replies {
    slurm_conf_t *conf;
    job_info_msg_t *jobs;
    node_info_msg_t *nodes;
    partition_info_msg_t *partitions; /* NULL if the site hides them */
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

static const char *hint_for(int code)
{
    switch (code) {
    case SLURM_PROTOCOL_AUTHENTICATION_ERROR:
        return auth_hint();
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

/* Tell the parent why the last call failed. Returns -1 for a failure, and 0 for less. */
static int report(struct pipe_writer *pipe, enum pipe_note severity, const char *what)
{
    int code = errno;
    struct error line;

    error_format(&line, "cannot get the %s from slurmctld with libslurm %s: %s%s", what,
                 query_slurm_version(), slurm_strerror(code), hint_for(code));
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
        if (nodes->node_array[i].name) /* hidden, future and deleted ones have none */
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

/* What bears only on where jobs may go. The rest of the state is of use without it. */
static void send_policy(struct pipe_writer *pipe, const slurm_conf_t *conf)
{
    if (text_equal(conf->preempt_type, "preempt/qos") && qos_send(pipe) < 0)
        report(pipe, PIPE_WARNING, "QOS");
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
        send_policy(pipe, replies.conf);
    if (query->with_topology && topology_send(pipe) < 0)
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
