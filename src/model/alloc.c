/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/alloc.h"

#include <stdlib.h>
#include <string.h>

#include "model/usage.h"
#include "util/bounds.h"
#include "util/hostlist.h"
#include "util/idset.h"
#include "util/text.h"
#include "util/xalloc.h"

/* One group of an alloc, as it is taken apart. */
struct group {
    struct strbuf text, cpu_ids, gpu_ids;
    const char *hosts;
    struct hold cpus, gpus;
};

struct linker {
    struct snapshot *snap;
    struct group group;
    struct ints nodes;
    int *last_job; /* for each node, the last job given a share on it */
    struct strtab strangers;
    struct strbuf text;
};

void alloc_append(struct strbuf *alloc, const char *hosts, const char *cpus, const char *gpus)
{
    strbuf_separate(alloc, " ");
    strbuf_puts(alloc, hosts);
    strbuf_putc(alloc, '/');
    strbuf_puts(alloc, cpus);
    strbuf_putc(alloc, '/');
    strbuf_puts(alloc, gpus);
}

static int parse_hold(struct hold *hold, const char *text, struct strbuf *ids, struct error *err)
{
    int64_t count = *text == 'x' ? text_number(text + 1) : NONE;

    *hold = (struct hold){ NULL, NONE };
    if (count >= 0 && count <= MAX_CPUS) {
        hold->count = (int)count;
    } else if (*text) {
        hold->count = idset_normalize(ids, text, err);
        hold->ids = ids->data;
        return hold->count;
    }
    return 0;
}

/* Take the group at *alloc apart and step over it. Returns 1, 0 at the end, or -1. */
static int next_group(const char **alloc, struct group *group, struct error *err)
{
    const char *start = text_skip_blanks(text_or(*alloc, ""));
    char *cpus = NULL, *gpus;

    if (!*start)
        return 0;
    *alloc = strchrnul(start, ' ');
    strbuf_truncate(&group->text, 0);
    strbuf_add(&group->text, start, (size_t)(*alloc - start));
    group->hosts = group->text.data;
    gpus = strrchr(group->text.data, '/');
    if (gpus) {
        *gpus++ = '\0';
        cpus = strrchr(group->text.data, '/');
    }
    if (!cpus)
        return error_set(err, "\"%.60s\" is not HOSTS/CPUS/GPUS", start);
    *cpus++ = '\0';
    if (parse_hold(&group->cpus, cpus, &group->cpu_ids, err) < 0 ||
        parse_hold(&group->gpus, gpus, &group->gpu_ids, err) < 0)
        return -1;
    if (group->gpus.count < 0)
        group->gpus.count = 0;
    return 1;
}

static void release_group(struct group *group)
{
    strbuf_release(&group->text);
    strbuf_release(&group->cpu_ids);
    strbuf_release(&group->gpu_ids);
}

int alloc_check(const char *alloc, struct error *err)
{
    struct group group = { 0 };
    int rc, total = 0;

    while ((rc = next_group(&alloc, &group, err)) > 0) {
        rc = hostlist_count(group.hosts, err);
        if (rc >= 0 && (total += rc) > MAX_NODES)
            rc = error_set(err, "its CPUs are on more than the limit of %d nodes", MAX_NODES);
        if (rc < 0)
            break;
    }
    release_group(&group);
    return rc < 0 ? -1 : total;
}

/* Give the job a share on each host of the list. Returns false if any is not a node. */
static bool add_shares(struct linker *linker, int job, const char *list, struct hold cpus,
                       struct hold gpus)
{
    struct snapshot *snap = linker->snap;
    struct hostlist_walk walk;
    bool all_known = true;

    hostlist_begin(&walk, list);
    for (const char *host; (host = hostlist_next(&walk));) {
        int node = snapshot_find(snap, KIND_NODE, host);

        if (node < 0) {
            all_known = false;
            if (linker->strangers.strings.n < MAX_NODES)
                strtab_add(&linker->strangers, host);
        } else if (linker->last_job[node] != job) {
            linker->last_job[node] = job;
            vec_push(&snap->shares, (struct share){ job, node, cpus, gpus });
        }
    }
    return all_known;
}

static int compare_shares(const void *a, const void *b)
{
    return ORDER(((const struct share *)a)->node, ((const struct share *)b)->node);
}

static void make_shares(struct linker *linker, int index)
{
    struct snapshot *snap = linker->snap;
    struct job *job = &snap->jobs.v[index];
    struct group *group = &linker->group;
    struct hold open = { NULL, job->phase == JOB_ACTIVE ? NONE : 0 }, none = { NULL, 0 };
    const char *alloc = job->alloc;
    struct error checked_before;

    job->first_share = snap->shares.n;
    while (next_group(&alloc, group, &checked_before) > 0) {
        group->cpus.ids = snapshot_intern(snap, group->cpus.ids);
        group->gpus.ids = snapshot_intern(snap, group->gpus.ids);
        add_shares(linker, index, group->hosts, group->cpus, group->gpus);
    }
    if (add_shares(linker, index, job->nodelist, open, job->alloc ? none : open))
        job->nodelist = NULL; /* the shares say it all */
    job->share_count = snap->shares.n - job->first_share;
    if (job->share_count)
        vec_qsort(snap->shares.v + job->first_share, job->share_count, sizeof(struct share),
                  compare_shares);
}

static bool same_hold(struct hold a, struct hold b)
{
    return a.ids == b.ids && a.count == b.count;
}

static void format_hold(struct strbuf *out, struct hold hold, bool even_if_none)
{
    strbuf_putc(out, '/');
    if (hold.ids) {
        strbuf_puts(out, hold.ids);
    } else if (hold.count || even_if_none) {
        strbuf_putc(out, 'x');
        strbuf_number(out, (uint64_t)hold.count, 0);
    }
}

static void collect_nodes(struct ints *nodes, const struct share *first, const struct share *end)
{
    for (nodes->n = 0; first < end; first++)
        vec_push(nodes, first->node);
}

/* Write back what the shares say, so that equal states have equal text. */
static void rewrite_job(struct linker *linker, struct job *job)
{
    struct snapshot *snap = linker->snap;
    const struct share *all = snap->shares.v + job->first_share, *stop = all + job->share_count;
    struct strbuf *text = &linker->text;
    int64_t gpus = 0;

    collect_nodes(&linker->nodes, all, stop);
    if (!job->nodelist)
        job->nodelist = snapshot_intern_list(snap, KIND_NODE, &linker->nodes);
    if (job->node_count < 0)
        job->node_count = job->share_count;
    if (job->phase != JOB_ACTIVE)
        return;
    strbuf_truncate(text, 0);
    for (const struct share *first = all, *end = all; first < stop; first = end) {
        while (end < stop && same_hold(first->cpus, end->cpus) && same_hold(first->gpus, end->gpus))
            gpus += end++->gpus.count;
        collect_nodes(&linker->nodes, first, end);
        strbuf_separate(text, " ");
        snapshot_format(snap, KIND_NODE, &linker->nodes, text);
        format_hold(text, first->cpus, true);
        format_hold(text, first->gpus, false);
    }
    job->alloc = snapshot_intern(snap, text->data);
    if (gpus > job->gpus && gpus > 0)
        job->gpus = gpus;
}

static void index_tenants(struct snapshot *snap)
{
    int next = 0;

    snap->tenants = xcalloc((size_t)snap->shares.n, sizeof *snap->tenants);
    for (int i = 0; i < snap->shares.n; i++)
        snap->nodes.v[snap->shares.v[i].node].tenant_count++;
    for (struct node *node = snap->nodes.v; node < snap->nodes.v + snap->nodes.n; node++) {
        node->first_tenant = next;
        next += node->tenant_count;
        node->tenant_count = 0;
    }
    for (int i = 0; i < snap->shares.n; i++) {
        struct node *node = &snap->nodes.v[snap->shares.v[i].node];

        snap->tenants[node->first_tenant + node->tenant_count++] = i;
    }
}

void alloc_link(struct snapshot *snap, bool size_nodes)
{
    struct linker linker = { .snap = snap, .last_job = ints_filled(snap->nodes.n, -1) };

    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].phase == JOB_ACTIVE || snap->jobs.v[i].phase == JOB_PAUSED)
            make_shares(&linker, i);
    }
    index_tenants(snap);
    usage_settle(snap, size_nodes);
    for (int i = 0; i < snap->jobs.n; i++) {
        if (snap->jobs.v[i].share_count)
            rewrite_job(&linker, &snap->jobs.v[i]);
        else
            snap->jobs.v[i].alloc = NULL;
    }
    snapshot_warn_names(snap, &linker.strangers.strings, "host",
                        "left out, named by jobs but not among the nodes");
    release_group(&linker.group);
    strtab_release(&linker.strangers);
    strbuf_release(&linker.text);
    free(linker.nodes.v);
    free(linker.last_job);
}
