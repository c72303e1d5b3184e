/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's allocations, from the private record behind job_resrcs. libslurm's public calls for that
 * record were removed in 24.11, and before that gave cores, not CPUs. */
#include "read/libslurm/convert.h"

#include "read/slurm/gres.h"
#include "util/hostlist.h"
#include "util/strtab.h"
#include "util/xalloc.h"

/* For a new release, compare its src/common/job_resources.h with struct layout, then move the
 * limit. */
#define LAYOUT_IS_KNOWN (SLURM_SINCE(22, 5) && !SLURM_SINCE(26, 6))

/* The start of the record that job_resrcs points to. bits has a bit for every core of every node of
 * the job. Consecutive nodes with the same numbers of sockets and cores make a run. */
struct layout {
    bitstr_t *bits;
    void *skip1;
    uint32_t skip2;
    void *skip3[4];
    uint16_t *cores_per_socket; /* for each run */
    uint16_t skip4;
    uint64_t *mib; /* for each node; NULL if Slurm does not allocate memory */
    void *skip5;
#if SLURM_SINCE(24, 11)
    uint32_t skip6;
#endif
    uint32_t host_count;
    void *skip7;
#if SLURM_SINCE(26, 5)
    void *skip8;
#endif
    uint32_t skip9;
    char *hosts;
    uint32_t skip10;
    uint32_t *run_lengths;
    uint16_t *sockets; /* for each run */
};

struct job_resources_reader {
    struct pool *pool;
    struct strtab names; /* of the nodes with several threads a core */
    struct ints threads; /* for each name */
    int next_node;       /* the node after the last that was looked up */
    struct idranges ranges;
    struct strbuf group_hosts;
};

/* The bits of one node. */
struct core_bits {
    bitstr_t *bits;
    int64_t first;
    int count;
};

struct job_resources_reader *job_resources_create(const node_info_msg_t *nodes, struct pool *pool)
{
    struct job_resources_reader *reader = xcalloc(1, sizeof *reader);

    reader->pool = pool;
    for (uint32_t i = 0; i < nodes->record_count; i++) {
        const node_info_t *node = &nodes->node_array[i];

        if (!node->name || node->threads <= 1)
            continue;
        if (strtab_add(&reader->names, node->name) == reader->threads.n)
            vec_push(&reader->threads, node->threads);
    }
    return reader;
}

static int threads_of(struct job_resources_reader *reader, const char *host)
{
    int node = strtab_find_near(&reader->names, host, reader->next_node);

    reader->next_node = node + 1;
    return node < 0 ? 1 : reader->threads.v[node];
}

static int cores_in(const struct layout *layout, int run)
{
    return layout->sockets[run] * layout->cores_per_socket[run];
}

/* The count of hosts is checked first, and pointers are followed only once that count has proved
 * right. */
static bool adds_up(const struct layout *layout, const slurm_job_info_t *job)
{
    struct error malformed;
    int64_t bits = 0;
    uint32_t hosts = 0;

    if (layout->host_count != job->num_nodes)
        return false;
    if (!layout->run_lengths || !layout->sockets || !layout->cores_per_socket)
        return false;
    if (hostlist_count(layout->hosts, &malformed) != (int64_t)layout->host_count)
        return false;
    for (int run = 0; hosts < layout->host_count; run++) {
        uint32_t length = layout->run_lengths[run];

        if (length == 0 || length > layout->host_count - hosts)
            return false;
        hosts += length;
        bits += (int64_t)length * cores_in(layout, run);
    }
    return bits == slurm_bit_size(layout->bits);
}

/* CPUs are numbered as scontrol does: with two threads a core, core 3 is CPUs 6 and 7. */
static void find_cpu_ids(struct idranges *ranges, struct core_bits cores, int threads)
{
    ranges->n = 0;
    for (int core = 0; core < cores.count; core++) {
        int first = core;

        while (core < cores.count && slurm_bit_test(cores.bits, cores.first + core))
            core++;
        if (core > first)
            vec_push(ranges, (struct idrange){ first * threads, core * threads - 1 });
    }
}

/* What the job holds on one node. */
struct node_share {
    const char *host;
    struct core_bits cores;
    int64_t mib;
    const char *gres;
};

static int read_node(struct job_resources_reader *reader, const struct node_share *node_share,
                     const struct resources **held, struct error *why)
{
    struct pool *pool = reader->pool;

    *held = NULL;
    find_cpu_ids(&reader->ranges, node_share->cores, threads_of(reader, node_share->host));
    if (reader->ranges.n > 0)
        resources_put(pool, held, resource_of_ids(pool, RESOURCE_CPU, &reader->ranges));
    resources_put_count(pool, held, RESOURCE_MEMORY, node_share->mib);
    return gres_read_held(pool, held, node_share->gres, why);
}

/* Neighbouring hosts on which the job holds the same resources make one group. */
static void end_group(struct job_resources_reader *reader, const struct resources *held,
                      struct allocation_groups *groups)
{
    const char *hosts = pool_text(reader->pool, reader->group_hosts.data);

    vec_push(groups, (struct allocation_group){ .hosts = hosts, .resources = held });
    strbuf_truncate(&reader->group_hosts, 0);
}

static int read_nodes(struct job_resources_reader *reader, const struct layout *layout,
                      const slurm_job_info_t *job, struct allocation_groups *groups,
                      struct error *why)
{
    struct core_bits cores = { .bits = layout->bits };
    const struct resources *held = NULL;
    struct hostlist_walk walk;
    uint32_t position = 0;

    strbuf_truncate(&reader->group_hosts, 0);
    hostlist_begin(&walk, layout->hosts);
    for (int run = 0; position < layout->host_count; run++) {
        cores.count = cores_in(layout, run);
        for (uint32_t i = 0; i < layout->run_lengths[run]; i++) {
            struct node_share node_share = { .host = hostlist_next(&walk), .cores = cores };
            const struct resources *held_before = held;

            if (layout->mib)
                node_share.mib = compat_known64(layout->mib[position]);
            if (position < job->gres_detail_cnt)
                node_share.gres = job->gres_detail_str[position];
            if (read_node(reader, &node_share, &held, why) < 0)
                return -1;
            if (position > 0 && held != held_before)
                end_group(reader, held_before, groups);
            strbuf_separate(&reader->group_hosts, ",");
            strbuf_puts(&reader->group_hosts, node_share.host);
            cores.first += cores.count;
            position++;
        }
    }
    if (groups->n > 0)
        end_group(reader, held, groups);
    else
        vec_push(groups, (struct allocation_group){ .hosts = layout->hosts, .resources = held });
    return 0;
}

int job_resources_read(struct job_resources_reader *reader, const slurm_job_info_t *job,
                       struct allocation_groups *groups, struct error *why)
{
    const struct layout *layout = (const void *)job->job_resrcs;
    uint32_t state = job->job_state & (JOB_STATE_BASE | JOB_COMPLETING);

    groups->n = 0;
    if (!layout || (state != JOB_RUNNING && state != JOB_SUSPENDED))
        return 0;
    if (!LAYOUT_IS_KNOWN)
        return error_set(why, "this release of Slurm is newer than lml_slurm");
    if (!layout->bits) /* the selector deals in whole nodes */
        return 0;
    if (!adds_up(layout, job))
        return error_set(why, "libslurm's record of job %u does not add up", compat_job_id(job));
    if (read_nodes(reader, layout, job, groups, why) == 0)
        return 0;
    groups->n = 0;
    return -1;
}
