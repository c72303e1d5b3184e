/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/replies.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "util/strtab.h"
#include "util/text.h"

#define SHOW_FLAGS (SHOW_ALL | SHOW_LOCAL)

enum {
    MAX_NAMED_JOBS = 16 /* each takes an RPC, so for more the list of all jobs is cheaper */
};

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

int replies_report_failure(struct pipe_writer *pipe, enum pipe_note severity, const char *what)
{
    int code = errno;
    struct error line;

    error_format(&line, "cannot get the %s from slurmctld with libslurm %s: %s%s", what,
                 compat_slurm_version(), slurm_strerror(code), advice_for(code));
    pipe_put_note(pipe, severity, line.text);
    return severity == PIPE_FAILURE ? -1 : 0;
}

static void add_jobs(struct replies *replies, const job_info_msg_t *jobs)
{
    for (uint32_t i = 0; i < jobs->record_count; i++)
        vec_push(&replies->jobs, &jobs->job_array[i]);
}

static int load_all_jobs(struct replies *replies, struct pipe_writer *pipe)
{
    job_info_msg_t *jobs;

    if (slurm_load_jobs(0, &jobs, SHOW_FLAGS | SHOW_DETAIL) != SLURM_SUCCESS)
        return replies_report_failure(pipe, PIPE_FAILURE, "jobs");
    replies->jobs.n = 0;
    add_jobs(replies, jobs);
    replies->has_all_jobs = true;
    return 0;
}

static int compare_ids(const void *a, const void *b)
{
    const slurm_job_info_t *const *x = a, *const *y = b;

    return ORDER(compat_job_id(*x), compat_job_id(*y));
}

/* Two ids may name the same record, as those of an array and of one of its tasks do. */
static void drop_repeated_jobs(struct replies *replies)
{
    int kept = 0;

    vec_sort(&replies->jobs, compare_ids);
    for (int i = 0; i < replies->jobs.n; i++) {
        if (kept == 0 || compare_ids(&replies->jobs.v[kept - 1], &replies->jobs.v[i]) != 0)
            replies->jobs.v[kept++] = replies->jobs.v[i];
    }
    replies->jobs.n = kept;
}

/* The number in "7_3" or "7+1" brings all of that array or heterogeneous job. */
int replies_load_named_jobs(struct replies *replies, struct pipe_writer *pipe, const char *list)
{
    struct strtab ids = { 0 };

    strtab_add_items(&ids, list);
    if (ids.strings.n > MAX_NAMED_JOBS)
        return load_all_jobs(replies, pipe);
    for (int i = 0; i < ids.strings.n; i++) {
        const char *digits = ids.strings.v[i];
        int64_t id = text_scan_number(&digits);
        job_info_msg_t *jobs;

        if (id <= 0 || id >= NO_VAL)
            continue;
        if (compat_load_job(&jobs, (uint32_t)id, SHOW_FLAGS | SHOW_DETAIL) == SLURM_SUCCESS)
            add_jobs(replies, jobs);
        else if (errno != ESLURM_INVALID_JOB_ID)
            return replies_report_failure(pipe, PIPE_FAILURE, "jobs");
    }
    drop_repeated_jobs(replies);
    return 0;
}

int replies_load_own_jobs(struct replies *replies, struct pipe_writer *pipe)
{
    job_info_msg_t *jobs;

    if (slurm_load_job_user(&jobs, getuid(), SHOW_FLAGS) != SLURM_SUCCESS)
        return replies_report_failure(pipe, PIPE_FAILURE, "jobs");
    add_jobs(replies, jobs);
    return 0;
}

/* Jobs come before nodes, so that a job is never on a node that was added in between. */
static int load_jobs_and_nodes(struct replies *replies, struct pipe_writer *pipe,
                               const struct query_needs *needs)
{
    int rc = needs->part < NODES_AND_USE ? load_all_jobs(replies, pipe)
                                         : replies_load_named_jobs(replies, pipe, needs->job_ids);

    if (rc < 0)
        return -1;
    if (slurm_load_node(0, &replies->nodes, SHOW_FLAGS | SHOW_DETAIL | SHOW_MIXED) != SLURM_SUCCESS)
        return replies_report_failure(pipe, PIPE_FAILURE, "nodes");
    return 0;
}

/* A node does not say which GPUs the shards or MPS shares in use lie on. Under select/linear, a
 * node does not count its GPUs in use either. */
static bool nodes_tell_their_use(const struct replies *replies)
{
    for (uint32_t i = 0; i < replies->nodes->record_count; i++) {
        const char *gres = text_or(replies->nodes->node_array[i].gres, "");

        if (strstr(gres, "shard:") || strstr(gres, "mps:"))
            return false;
    }
    return text_after(replies->conf->select_type, "select/cons_") != NULL;
}

int replies_load_state(struct replies *replies, struct pipe_writer *pipe,
                       const struct query_needs *needs)
{
    const struct query_needs with_all_jobs = { .part = NODES_AND_JOBS };

    if (slurm_load_ctl_conf(0, &replies->conf) != SLURM_SUCCESS)
        return replies_report_failure(pipe, PIPE_FAILURE, "configuration");
    if (load_jobs_and_nodes(replies, pipe, needs) < 0)
        return -1;
    if (needs->part == NODES_AND_USE && !nodes_tell_their_use(replies) &&
        load_jobs_and_nodes(replies, pipe, &with_all_jobs) < 0)
        return -1;
    if (slurm_load_partitions(0, &replies->partitions, SHOW_FLAGS) != SLURM_SUCCESS) {
        enum pipe_note severity = errno == ESLURM_ACCESS_DENIED ? PIPE_WARNING : PIPE_FAILURE;

        replies->partitions = NULL;
        return replies_report_failure(pipe, severity, "partitions");
    }
    slurm_populate_node_partitions(replies->nodes, replies->partitions);
    return 0;
}
