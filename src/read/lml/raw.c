/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/lml/raw.h"

#include <stdlib.h>
#include <string.h>

#include "model/alloc.h"
#include "util/hostlist.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

/* What a job has on one host, gathered from its lists of "(host,number)". */
struct holding {
    struct strbuf cpus, gpus;
    int64_t count;
};

struct holdings {
    struct strtab hosts;
    struct VEC_OF(struct holding) of;
};

/* The adapters write "-" or "?" for what they lack. */
static const char *get(const struct strbuf *pairs, const char *key)
{
    const char *value = pairs_get(pairs, key);

    return value && !text_in_list(" - ? (null)", ' ', value) ? value : NULL;
}

static int64_t parse_mib(const char *text)
{
    int64_t amount = text ? text_scan_number(&text) : NONE;

    if (amount < 0 || text_after_nocase(text, "m"))
        return amount;
    if (text_after_nocase(text, "k"))
        return amount / 1024;
    return text_after_nocase(text, "g") && amount <= INT32_MAX ? amount * 1024 : NONE;
}

static int read_system(struct snapshot *snap, const struct strbuf *pairs, struct error *err)
{
    const char *time = get(pairs, "system_time"); /* MM/DD/YY-HH:MM:SS */
    struct cluster cluster;

    record_init(KIND_CLUSTER, &cluster);
    cluster.name = get(pairs, "hostname");
    if (time && strlen(time) == 17) {
        char *iso = xasprintf("20%.2s-%.2s-%.2s %s", time + 6, time, time + 3, time + 9);

        cluster.time = timestamp_parse(iso);
        free(iso);
    }
    return snapshot_add(snap, KIND_CLUSTER, &cluster, err);
}

static int read_node(struct snapshot *snap, const struct strbuf *pairs, struct error *err)
{
    static const struct {
        const char *raw, *state;
    } states[] = {
        { "Idle", "IDLE" }, { "Running", "ALLOCATED" }, { "Busy", "ALLOCATED" },
        { "Down", "DOWN" }, { "Drain", "IDLE+DRAIN" },  { "Maint", "IDLE+MAINTENANCE" },
    };
    struct node node;

    record_init(KIND_NODE, &node);
    node.name = get(pairs, "id");
    node.cpus = text_number(get(pairs, "ncores"));
    node.gpus = text_number(get(pairs, "gpus"));
    node.mem_mib = parse_mib(get(pairs, "physmem"));
    node.free_mem_mib = parse_mib(get(pairs, "availmem"));
    for (int i = 0; i < ARRAY_LEN(states); i++) {
        if (text_after_nocase(text_or(get(pairs, "state"), ""), states[i].raw))
            node.state = states[i].state;
    }
    return snapshot_add(snap, KIND_NODE, &node, err);
}

static const char *job_state(const struct strbuf *pairs)
{
    const char *status = get(pairs, "status"), *detail = get(pairs, "detailedstatus");

    if (text_equal(status, "RUNNING") || text_equal(status, "SUSPENDED"))
        return status;
    if (!text_equal(status, "COMPLETED"))
        return "PENDING";
    if (text_equal(detail, "CANCELED"))
        return "CANCELLED";
    return text_equal(detail, "FAILED") ? detail : status;
}

/* Slurm's adapter leaves the number on: "alice(1000)". */
static const char *person(struct snapshot *snap, const char *text)
{
    char *name = xasprintf("%.*s", text ? (int)strcspn(text, "(") : 0, text_or(text, ""));

    text = snapshot_intern(snap, name);
    free(name);
    return text;
}

static struct holding *holding_on(struct holdings *holdings, const char *host)
{
    int index = strtab_add(&holdings->hosts, host);

    if (index == holdings->of.n)
        vec_push(&holdings->of, (struct holding){ 0 });
    return &holdings->of.v[index];
}

static int gather_pair(struct holdings *holdings, const char *key, char *host, struct error *err)
{
    char *comma = strchrnul(host, ',');
    const char *number = *comma ? comma + 1 : "0";
    struct strbuf *ids;

    *comma = '\0';
    if (text_equal(key, "gpulist") && comma - host > 4 && text_equal(comma - 4, "-gpu"))
        comma[-4] = '\0';
    if (!hostlist_is_name(host) || !text_is_digit(*number) ||
        number[strspn(number, "0123456789,-")])
        return error_set(err, "%s has \"(%.60s,%.20s)\" for a host and a number", key, host,
                         number);
    if (text_equal(key, "vnodelist")) {
        holding_on(holdings, host)->count +=
            strlen(number) > 9 ? INT32_MAX : text_scan_number(&number);
        return 0;
    }
    ids = text_equal(key, "gpulist") ? &holding_on(holdings, host)->gpus
                                     : &holding_on(holdings, host)->cpus;
    strbuf_separate(ids, ",");
    strbuf_puts(ids, number);
    return 0;
}

static int gather(struct holdings *holdings, const struct strbuf *pairs, const char *key,
                  struct error *err)
{
    char *copy = xstrdup(text_or(get(pairs, key), "")), *rest;
    int rc = 0;

    for (char *pair = strtok_r(copy, "()", &rest); pair && rc == 0;
         pair = strtok_r(NULL, "()", &rest)) {
        if (pair[strspn(pair, ", ")])
            rc = gather_pair(holdings, key, pair, err);
    }
    free(copy);
    return rc;
}

/* nodelist names each core. vnodelist counts them, and wins, as it does in PTP. */
static int read_alloc(const struct strbuf *pairs, struct strbuf *nodelist, struct strbuf *alloc,
                      struct error *err)
{
    struct holdings holdings = { 0 };
    int rc = gather(&holdings, pairs, get(pairs, "vnodelist") ? "vnodelist" : "nodelist", err);

    if (rc == 0)
        rc = gather(&holdings, pairs, "gpulist", err);
    hostlist_format(nodelist, &holdings.hosts.strings);
    for (int i = 0; i < holdings.of.n; i++) {
        struct holding *holding = &holdings.of.v[i];

        if (!holding->cpus.len)
            strbuf_printf(&holding->cpus, "x%lld", (long long)holding->count);
        alloc_append(alloc, holdings.hosts.strings.v[i], holding->cpus.data,
                     strbuf_str(&holding->gpus));
        strbuf_release(&holding->cpus);
        strbuf_release(&holding->gpus);
    }
    strtab_release(&holdings.hosts);
    free(holdings.of.v);
    return rc;
}

static int read_job(struct snapshot *snap, const struct strbuf *pairs, struct error *err)
{
    struct strbuf nodelist = { 0 }, alloc = { 0 };
    struct job job;
    int rc = 0;

    record_init(KIND_JOB, &job);
    job.id = get(pairs, "step");
    job.name = get(pairs, "name");
    job.owner = person(snap, get(pairs, "owner"));
    job.group = person(snap, get(pairs, "group"));
    job.account = get(pairs, "account");
    job.partition = get(pairs, "queue");
    job.state = job_state(pairs);
    job.limit_s = text_number(get(pairs, "wall"));
    job.submit_time = timestamp_parse(get(pairs, "queuedate"));
    job.start_time = timestamp_parse(get(pairs, "dispatchdate"));
    job.cpus = text_number(get(pairs, "totalcores"));
    job.gpus = text_number(get(pairs, "totalgpus"));
    if (text_equal(job.state, "RUNNING") && read_alloc(pairs, &nodelist, &alloc, err) < 0)
        rc = error_at(err, "job %.80s", text_or(job.id, "?"));
    job.nodelist = nodelist.data;
    job.alloc = alloc.data;
    if (rc == 0)
        rc = snapshot_add(snap, KIND_JOB, &job, err);
    strbuf_release(&nodelist);
    strbuf_release(&alloc);
    return rc;
}

int raw_lml_read_info(struct snapshot *snap, enum kind kind, const struct strbuf *pairs,
                      struct error *err)
{
    if (kind == KIND_CLUSTER)
        return read_system(snap, pairs, err);
    if (kind == KIND_NODE)
        return read_node(snap, pairs, err);
    return kind == KIND_JOB ? read_job(snap, pairs, err) : 0;
}
