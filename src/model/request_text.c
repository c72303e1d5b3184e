/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's request as options of sbatch. */
#include "model/job.h"

#include <inttypes.h>

#include "util/shell.h"
#include "util/size.h"
#include "util/timestamp.h"
#include "util/xalloc.h"

static void add_option(struct strbuf *out, const char *option)
{
    strbuf_separate(out, " ");
    strbuf_puts(out, option);
}

static void add_number(struct strbuf *out, const char *option, int64_t number)
{
    if (number == NONE)
        return;
    add_option(out, option);
    strbuf_printf(out, "%" PRId64, number);
}

static void add_text(struct strbuf *out, const char *option, const char *text)
{
    if (!text)
        return;
    add_option(out, option);
    shell_quote(out, text);
}

static void add_memory(struct strbuf *out, const char *option, int64_t mib)
{
    if (mib == NONE)
        return;
    add_option(out, option);
    size_format_mib(out, mib);
}

/* Without -n, sbatch would give a fixed number of nodes a task for each thread of their layout. */
static int64_t tasks_to_state(const struct request *request)
{
    bool has_layout = request->sockets_per_node > 1 || request->cores_per_socket > 1 ||
                      request->threads_per_core > 1;
    bool has_fixed_nodes = request->min_nodes > 0 && request->max_nodes <= request->min_nodes;

    if (request->tasks == NONE && request->tasks_per_node == NONE && has_layout && has_fixed_nodes)
        return request->min_nodes;
    return request->tasks;
}

static void add_counts(struct strbuf *out, const struct request *request)
{
    add_number(out, "-N ", request->min_nodes);
    if (request->max_nodes > request->min_nodes)
        strbuf_printf(out, "-%" PRId64, request->max_nodes);
    add_number(out, "--segment=", request->segment_size);
    add_number(out, "-n ", tasks_to_state(request));
    add_number(out, "--ntasks-per-node=", request->tasks_per_node);
    add_number(out, "--ntasks-per-core=", request->tasks_per_core);
    add_number(out, "--ntasks-per-gpu=", request->tasks_per_gpu);
    add_number(out, "-c ", request->cpus_per_task);
    add_number(out, "--cpus-per-gpu=", request->cpus_per_gpu);
    add_number(out, "--threads-per-core=", request->threads_per_core);
    add_number(out, "--mincpus=", request->cpus_per_node);
    add_number(out, "--sockets-per-node=", request->sockets_per_node);
    add_number(out, "--cores-per-socket=", request->cores_per_socket);
    add_number(out, "--ntasks-per-socket=", request->tasks_per_socket);
}

/* How an option spells its list of GRES, and which GRES the option takes. */
enum gres_spelling {
    AS_GRES, /* all, as "gpu:a100:2,nic:1" */
    AS_GPUS, /* the GPUs, as "a100:2" */
    AS_TRES  /* all but the GPUs, as "gres/nic:1" */
};

static void add_gres(struct strbuf *out, const char *option, const struct resources *list,
                     enum gres_spelling spelling)
{
    struct strbuf text = { 0 };

    FOR_EACH_RESOURCE (resource, list) {
        bool is_gpu = resource->kind == RESOURCE_GPU;

        if ((spelling == AS_GPUS && !is_gpu) || (spelling == AS_TRES && is_gpu))
            continue;
        strbuf_separate(&text, ",");
        if (spelling == AS_TRES)
            strbuf_puts(&text, "gres/");
        if (spelling != AS_GPUS)
            strbuf_printf(&text, "%s:", resource_name(resource));
        if (resource->type)
            strbuf_printf(&text, "%s:", resource->type);
        strbuf_printf(&text, "%" PRId64, resource->count);
    }
    add_text(out, option, text.data);
    strbuf_release(&text);
}

static void add_flags(struct strbuf *out, int64_t options)
{
    static const struct {
        enum request_option option;
        const char *text;
    } flags[] = {
        { REQUEST_EXCLUSIVE, "--exclusive" },
        { REQUEST_EXCLUSIVE_USER, "--exclusive=user" },
        { REQUEST_EXCLUSIVE_MCS, "--exclusive=mcs" },
        { REQUEST_EXCLUSIVE_TOPO, "--exclusive=topo" },
        { REQUEST_OVERSUBSCRIBE, "--oversubscribe" },
        { REQUEST_CONTIGUOUS, "--contiguous" },
        { REQUEST_SPREAD_SEGMENTS, "--spread-segments" },
        { REQUEST_CONSOLIDATE_SEGMENTS, "--consolidate-segments" },
        { REQUEST_SPREAD_JOB, "--spread-job" },
        { REQUEST_OVERCOMMIT, "--overcommit" },
        { REQUEST_ENFORCE_BINDING, "--gres-flags=enforce-binding" },
        { REQUEST_DISABLE_BINDING, "--gres-flags=disable-binding" },
    };

    for (int i = 0; i < ARRAY_LEN(flags); i++) {
        if (options & flags[i].option)
            add_option(out, flags[i].text);
    }
}

void request_format(struct strbuf *out, const struct job *job)
{
    const struct request *request = &job->request;

    add_text(out, "-p ", job->partition);
    add_counts(out, request);
    add_gres(out, "--gres=", request->per_node, AS_GRES);
    add_gres(out, "--gpus=", request->per_job, AS_GPUS);
    add_gres(out, "--gpus-per-task=", request->per_task, AS_GPUS);
    add_gres(out, "--tres-per-task=", request->per_task, AS_TRES);
    add_gres(out, "--gpus-per-socket=", request->per_socket, AS_GPUS);
    add_memory(out, "--mem=", request->mib_per_node);
    add_memory(out, "--mem-per-cpu=", request->mib_per_cpu);
    add_memory(out, "--mem-per-gpu=", request->mib_per_gpu);
    add_memory(out, "--tmp=", request->tmp_disk_mib);
    add_flags(out, request->options);
    add_number(out, "--switches=", request->switches);
    if (request->switches != NONE && request->switch_wait_s != NONE) {
        strbuf_putc(out, '@');
        duration_format(out, request->switch_wait_s);
    }
    add_text(out, "-C ", request->features);
    add_text(out, "--prefer=", request->preferred);
    add_text(out, "-w ", request->required);
    add_text(out, "-x ", request->excluded);
    add_text(out, "-L ", request->licenses);
    add_text(out, "-A ", job->account);
    add_text(out, "--qos=", job->qos);
    add_text(out, "--reservation=", job->reservation);
    if (job->limit_s > 0) {
        add_option(out, "--time=");
        duration_format(out, job->limit_s);
    }
}
