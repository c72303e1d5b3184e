/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/raw.h"

#include <stdlib.h>
#include <string.h>

#include "read/lml/raw_hosts.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* The adapters write "-" or "?" for what they lack. */
static const char *get(const struct info *info, const char *key)
{
    const char *value = info_get(info, key);

    return value && !text_in_list(" - ? (null)", ' ', value) ? value : NULL;
}

static int64_t parse_mib(const char *text)
{
    int64_t amount = text ? text_scan_number(&text) : NONE;

    if (amount < 0 || text_after_nocase(text, "m"))
        return amount;
    if (text_after_nocase(text, "k"))
        return amount / 1024;
    if (text_after_nocase(text, "g") && amount <= INT32_MAX)
        return amount * 1024;
    return NONE;
}

static int64_t parse_system_time(const char *text)
{
    char *iso;
    int64_t time;

    if (!text || strlen(text) != strlen("MM/DD/YY-HH:MM:SS"))
        return NONE;
    iso = xasprintf("20%.2s-%.2s-%.2s %s", text + strlen("MM/DD/"), text, text + strlen("MM/"),
                    text + strlen("MM/DD/YY-"));
    time = timestamp_parse(iso);
    free(iso);
    return time;
}

static int read_system(struct builder *builder, const struct info *info, struct error *err)
{
    struct cluster cluster;

    record_init(KIND_CLUSTER, &cluster);
    cluster.name = get(info, "hostname");
    cluster.listings = LISTING_JOBS;
    cluster.time.local = parse_system_time(get(info, "system_time"));
    return builder_add(builder, KIND_CLUSTER, &cluster, err);
}

static const char *node_state(const struct info *info)
{
    static const struct {
        const char *raw, *slurm;
    } states[] = {
        { "Idle", "IDLE" }, { "Running", "ALLOCATED" }, { "Busy", "ALLOCATED" },
        { "Down", "DOWN" }, { "Drain", "IDLE+DRAIN" },  { "Maint", "IDLE+MAINTENANCE" },
    };
    const char *raw = text_or(get(info, "state"), "");

    for (int i = 0; i < ARRAY_LEN(states); i++) {
        if (text_after_nocase(raw, states[i].raw))
            return states[i].slurm;
    }
    return NULL;
}

static int read_node(struct builder *builder, const struct info *info, struct error *err)
{
    struct pool *pool = builder_pool(builder);
    struct node node;

    record_init(KIND_NODE, &node);
    node.name = get(info, "id");
    node.state.text = node_state(info);
    resources_put_count(pool, &node.configured, RESOURCE_CPU, text_number(get(info, "ncores")));
    resources_put_count(pool, &node.configured, RESOURCE_GPU, text_number(get(info, "gpus")));
    resources_put_count(pool, &node.configured, RESOURCE_MEMORY, parse_mib(get(info, "physmem")));
    node.free_mem_mib = parse_mib(get(info, "availmem"));
    return builder_add(builder, KIND_NODE, &node, err);
}

static const char *job_state(const struct info *info)
{
    const char *status = get(info, "status");
    const char *detail = get(info, "detailedstatus");

    if (text_equal(status, "RUNNING") || text_equal(status, "SUSPENDED"))
        return status;
    if (!text_equal(status, "COMPLETED"))
        return "PENDING";
    if (text_equal(detail, "CANCELED"))
        return "CANCELLED";
    return text_equal(detail, "FAILED") ? "FAILED" : "COMPLETED";
}

/* Slurm's adapter leaves the number on: "alice(1000)". */
static const char *person(struct pool *pool, const char *text)
{
    return text ? pool_text_n(pool, text, strcspn(text, "(")) : NULL;
}

/* nodelist names each core. vnodelist counts them, and wins, as it does in PTP. */
static int read_hosts(struct raw_hosts *hosts, const struct info *info, struct error *err)
{
    enum raw_list cpus = get(info, "vnodelist") ? RAW_VNODELIST : RAW_NODELIST;

    if (raw_hosts_add(hosts, cpus, get(info, raw_list_key(cpus)), err) < 0)
        return -1;
    return raw_hosts_add(hosts, RAW_GPULIST, get(info, raw_list_key(RAW_GPULIST)), err);
}

static int add_running_job(struct builder *builder, const struct info *info, struct job *job,
                           struct error *err)
{
    struct raw_hosts hosts = { 0 };
    struct allocation_groups groups = { 0 };
    struct strbuf nodelist = { 0 };
    int rc = -1;

    if (read_hosts(&hosts, info, err) < 0) {
        error_prepend(err, "job %.80s", text_or(job->id, "?"));
        goto done;
    }
    if (raw_hosts_to_groups(&hosts, &groups, builder_pool(builder), err) < 0) {
        record_fail(KIND_JOB, job, err);
        goto done;
    }
    hostlist_format(&nodelist, &hosts.names.strings);
    job->nodelist = nodelist.data;
    rc = builder_add_job(builder, job, &groups, err);
done:
    strbuf_release(&nodelist);
    free(groups.v);
    raw_hosts_release(&hosts);
    return rc;
}

static int read_job(struct builder *builder, const struct info *info, struct error *err)
{
    struct pool *pool = builder_pool(builder);
    struct job job;

    record_init(KIND_JOB, &job);
    job.id = get(info, "step");
    job.name = get(info, "name");
    job.owner = person(pool, get(info, "owner"));
    job.group = person(pool, get(info, "group"));
    job.account = get(info, "account");
    job.partition = get(info, "queue");
    job.state = job_state_parse(job_state(info));
    job.limit_s = text_number(get(info, "wall"));
    job.submit_time.local = timestamp_parse(get(info, "queuedate"));
    job.start_time.local = timestamp_parse(get(info, "dispatchdate"));
    resources_put_count(pool, &job.total, RESOURCE_CPU, text_number(get(info, "totalcores")));
    resources_put_count(pool, &job.total, RESOURCE_GPU, text_number(get(info, "totalgpus")));
    if (job.state.phase == JOB_ACTIVE)
        return add_running_job(builder, info, &job, err);
    return builder_add(builder, KIND_JOB, &job, err);
}

int raw_lml_read_info(struct builder *builder, enum kind kind, const struct info *info,
                      struct error *err)
{
    switch (kind) {
    case KIND_CLUSTER:
        return read_system(builder, info, err);
    case KIND_NODE:
        return read_node(builder, info, err);
    case KIND_JOB:
        return read_job(builder, info, err);
    default:
        return 0;
    }
}
