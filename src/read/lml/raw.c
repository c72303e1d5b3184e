/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The raw LML of PTP's Perl adapters, for Slurm, Torque, PBS, LSF and others. */
#include "read/lml/info.h"

#include <stdlib.h>
#include <string.h>

#include "util/hostlist.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

#define GPU_SUFFIX "-gpu"

enum {
    MAX_COUNT_DIGITS = 9
};

/* --- What a job holds, gathered from its lists of "(host,number)" */

enum raw_list {
    RAW_NODELIST,  /* the number is a core's id */
    RAW_VNODELIST, /* the number is a count of cores */
    RAW_GPULIST    /* the number is a GPU's id; the host may have "-gpu" added */
};

static const char *const list_keys[] = {
    [RAW_NODELIST] = "nodelist",
    [RAW_VNODELIST] = "vnodelist",
    [RAW_GPULIST] = "gpulist",
};

struct raw_host {
    struct strbuf ids[RESOURCE_KIND_COUNT]; /* with commas */
    int64_t counts[RESOURCE_KIND_COUNT];    /* for a kind without ids */
};

/* A zeroed struct is empty. */
struct raw_hosts {
    struct strtab names;
    struct VEC_OF(struct raw_host) hosts; /* for each name */
};

static void raw_hosts_release(struct raw_hosts *hosts)
{
    for (int i = 0; i < hosts->hosts.n; i++) {
        for (enum resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++)
            strbuf_release(&hosts->hosts.v[i].ids[kind]);
    }
    free(hosts->hosts.v);
    strtab_release(&hosts->names);
}

static struct raw_host *host_named(struct raw_hosts *hosts, const char *name)
{
    int index = strtab_add(&hosts->names, name);

    if (index == hosts->hosts.n)
        vec_push(&hosts->hosts, (struct raw_host){ 0 });
    return &hosts->hosts.v[index];
}

static void cut_gpu_suffix(char *name)
{
    size_t len = strlen(name);

    if (len > strlen(GPU_SUFFIX) && text_equal(name + len - strlen(GPU_SUFFIX), GPU_SUFFIX))
        name[len - strlen(GPU_SUFFIX)] = '\0';
}

static bool is_ids(const char *text)
{
    return text_is_digit(*text) && !text[strspn(text, "0123456789,-")];
}

/* pair is "host,number", or just "host". */
static int add_pair(struct raw_hosts *hosts, enum raw_list list, char *pair, struct error *err)
{
    char *name = strsep(&pair, ",");
    const char *number = text_or(pair, "0");
    enum resource_kind kind = list == RAW_GPULIST ? RESOURCE_GPU : RESOURCE_CPU;
    struct raw_host *host;

    if (list == RAW_GPULIST)
        cut_gpu_suffix(name);
    if (!hostlist_is_name(name) || !is_ids(number))
        return error_set(err, "%s has \"(%.60s,%.20s)\" for a host and a number", list_keys[list],
                         name, number);
    host = host_named(hosts, name);
    if (list == RAW_VNODELIST) {
        host->counts[kind] +=
            strlen(number) > MAX_COUNT_DIGITS ? INT32_MAX : text_scan_number(&number);
    } else {
        strbuf_separate(&host->ids[kind], ",");
        strbuf_puts(&host->ids[kind], number);
    }
    return 0;
}

/* Add the pairs of one list. text may be NULL. */
static int raw_hosts_add(struct raw_hosts *hosts, enum raw_list list, const char *text,
                         struct error *err)
{
    char *copy = xstrdup(text_or(text, ""));
    char *rest;
    char *pair = strtok_r(copy, "()", &rest);
    int rc = 0;

    for (; pair && rc == 0; pair = strtok_r(NULL, "()", &rest)) {
        bool is_separator = !pair[strspn(pair, ", ")];

        if (!is_separator)
            rc = add_pair(hosts, list, pair, err);
    }
    free(copy);
    return rc;
}

static int put_resource(const struct raw_host *host, enum resource_kind kind,
                        const struct resources **held, struct pool *pool, struct error *err)
{
    if (host->ids[kind].len > 0)
        return resources_put_ids(pool, held, kind, host->ids[kind].data, err);
    resources_put_count(pool, held, kind, host->counts[kind]);
    return 0;
}

/* Append a group for each host. The groups borrow the hosts' names. */
static int raw_hosts_to_groups(const struct raw_hosts *hosts, struct allocation_groups *groups,
                               struct pool *pool, struct error *err)
{
    for (int i = 0; i < hosts->hosts.n; i++) {
        struct allocation_group group = { .hosts = hosts->names.strings.v[i] };

        if (put_resource(&hosts->hosts.v[i], RESOURCE_CPU, &group.resources, pool, err) < 0)
            return -1;
        if (put_resource(&hosts->hosts.v[i], RESOURCE_GPU, &group.resources, pool, err) < 0)
            return -1;
        vec_push(groups, group);
    }
    return 0;
}

/* --- The system, nodes and jobs */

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

/* The name bypasses builder_add(), which takes a name to mean that the config was listed. */
static int read_system(struct builder *builder, const struct info *info, struct error *err)
{
    const char *name = pool_text(builder_pool(builder), get(info, "hostname"));
    struct cluster cluster;

    if (name)
        builder_cluster(builder)->name = name;
    record_init(KIND_CLUSTER, &cluster);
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

/* Slurm's adapter leaves the numeric id behind the name: "alice(1000)". */
static const char *person(struct pool *pool, const char *text)
{
    return text ? pool_text_n(pool, text, strcspn(text, "(")) : NULL;
}

/* nodelist names each core, and vnodelist counts the cores. vnodelist wins, as it does in PTP. */
static int read_hosts(struct raw_hosts *hosts, const struct info *info, struct error *err)
{
    enum raw_list cpus = get(info, "vnodelist") ? RAW_VNODELIST : RAW_NODELIST;

    if (raw_hosts_add(hosts, cpus, get(info, list_keys[cpus]), err) < 0)
        return -1;
    return raw_hosts_add(hosts, RAW_GPULIST, get(info, list_keys[RAW_GPULIST]), err);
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
