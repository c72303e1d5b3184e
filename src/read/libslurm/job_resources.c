/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The public calls for this went in 24.11, and before that gave cores, not CPUs. */
#include "read/libslurm/job_resources.h"

#include "model/alloc.h"
#include "read/slurm/gres.h"
#include "util/hostlist.h"
#include "util/idset.h"
#include "util/strtab.h"
#include "util/xalloc.h"

/* Compare src/common/job_resources.h of a new release with the layout below, then move this. */
#define LAYOUT_IS_KNOWN (SLURM_SINCE(22, 5) && !SLURM_SINCE(26, 6))

/* The start of what job_resrcs points to. It has a bit for every core of every node of the job;
 * the nodes' shapes, sockets by cores, are run-length coded. */
struct layout {
    bitstr_t *bits;
    void *skip1;
    uint32_t skip2;
    void *skip3[4];
    uint16_t *cores_per_socket;
    uint16_t skip4;
    void *skip5[2];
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
    uint16_t *sockets;
};

struct cores {
    struct strtab names;
    struct ints threads; /* for each name */
    struct strbuf alloc, cpus, gpus;
};

struct cores *cores_create(const node_info_msg_t *nodes)
{
    struct cores *cores = xcalloc(1, sizeof *cores);

    for (uint32_t i = 0; i < nodes->record_count; i++) {
        const node_info_t *node = &nodes->node_array[i];

        if (node->name && strtab_add(&cores->names, node->name) == cores->threads.n)
            vec_push(&cores->threads, node->threads ? node->threads : 1);
    }
    return cores;
}

/* The count of hosts comes first, and pointers are followed only once it has proved right. */
static bool adds_up(const struct layout *layout, const slurm_job_info_t *job)
{
    struct error malformed;
    int64_t bits = 0;
    uint32_t hosts = 0;

    if (layout->host_count != job->num_nodes || !layout->run_lengths || !layout->sockets ||
        !layout->cores_per_socket ||
        hostlist_count(layout->hosts, &malformed) != (int64_t)layout->host_count)
        return false;
    for (int run = 0; hosts < layout->host_count; run++) {
        if (layout->run_lengths[run] == 0 || layout->run_lengths[run] > layout->host_count - hosts)
            return false;
        hosts += layout->run_lengths[run];
        bits += (int64_t)layout->run_lengths[run] * layout->sockets[run] *
                layout->cores_per_socket[run];
    }
    return bits == slurm_bit_size(layout->bits);
}

/* Numbered as scontrol does: every thread of a core counts, one after the other. */
static void list_cpus(struct strbuf *out, bitstr_t *bits, int64_t offset, int count, int threads)
{
    strbuf_truncate(out, 0);
    for (int core = 0; core < count; core++) {
        int first = core;

        while (core < count && slurm_bit_test(bits, offset + core))
            core++;
        if (core > first)
            idset_append(out, (struct idrange){ first * threads, core * threads - 1 });
    }
}

static void list_hosts(struct cores *cores, const struct layout *layout,
                       const slurm_job_info_t *job)
{
    struct hostlist_walk walk;
    uint32_t position = 0;
    int64_t offset = 0;

    hostlist_begin(&walk, layout->hosts);
    for (int run = 0; position < layout->host_count; run++) {
        int count = layout->sockets[run] * layout->cores_per_socket[run];

        for (uint32_t i = 0; i < layout->run_lengths[run]; i++, position++, offset += count) {
            const char *host = hostlist_next(&walk);
            int node = strtab_find(&cores->names, host);

            list_cpus(&cores->cpus, layout->bits, offset, count,
                      node < 0 ? 1 : cores->threads.v[node]);
            gres_hold(&cores->gpus,
                      position < job->gres_detail_cnt ? job->gres_detail_str[position] : NULL);
            alloc_append(&cores->alloc, host, strbuf_str(&cores->cpus), strbuf_str(&cores->gpus));
        }
    }
}

const char *cores_alloc(struct cores *cores, const slurm_job_info_t *job, struct error *why)
{
    const struct layout *layout = (const void *)job->job_resrcs;

    strbuf_truncate(&cores->alloc, 0);
    if (!layout || (job->job_state & (JOB_STATE_BASE | JOB_COMPLETING)) != JOB_RUNNING)
        return "";
    if (!LAYOUT_IS_KNOWN) {
        error_format(why, "this release of Slurm is newer than lml_slurm");
        return NULL;
    }
    if (!layout->bits) /* the selector deals in whole nodes */
        return "";
    if (!adds_up(layout, job)) {
        error_format(why, "libslurm's record of job %u does not add up", compat_job_id(job));
        return NULL;
    }
    list_hosts(cores, layout, job);
    return strbuf_str(&cores->alloc);
}
