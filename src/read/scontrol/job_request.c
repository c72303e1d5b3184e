/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/scontrol/job_request.h"

#include <string.h>

#include "read/slurm/job_report.h"
#include "util/size.h"
#include "util/text.h"
#include "util/timestamp.h"

/* The number at a position in a value such as "4:0:*:*"; NONE for a "*". */
static int64_t number_at(const char *value, int position)
{
    for (; value && position > 0; position--)
        value = text_after(strchr(value, ':'), ":");
    return value ? text_scan_number(&value) : NONE;
}

/* ReqB:S:C:T is boards a node, sockets a board, cores a socket and threads a core.
 * NtasksPerN:B:S:C is tasks a node, board, socket and core. */
static void read_layout(struct keyvalues body, struct request *request)
{
    const char *hardware = keyvalues_text(body, "ReqB:S:C:T");
    const char *tasks = keyvalues_text(body, "NtasksPerN:B:S:C");

    request->threads_per_core = number_at(hardware, 3);
    request->tasks_per_node = number_at(tasks, 0);
    request->tasks_per_core = number_at(tasks, 3);
    if (number_at(hardware, 2) > 0 || number_at(tasks, 1) > 0 || number_at(tasks, 2) > 0)
        request->options |= REQUEST_SOCKETS;
}

/* "Switches=1@00:05:00" */
static void read_switches(struct keyvalues tail, struct request *request)
{
    const char *value = keyvalues_text(tail, "Switches");

    if (!value)
        return;
    request->switches = text_scan_number(&value);
    request->switch_wait_s = duration_parse(text_after(value, "@"));
}

static int64_t other_options(const struct job_parts *parts)
{
    struct keyvalues body = parts->body;
    int64_t options = 0;

    if (keyvalues_number(body, "Contiguous") > 0)
        options |= REQUEST_CONTIGUOUS;
    if (keyvalues_number(body, "CoreSpec") >= 0 || keyvalues_have(body, "ThreadSpec"))
        options |= REQUEST_CORE_SPEC;
    if (keyvalues_number(body, "MinTmpDiskNode") > 0)
        options |= REQUEST_TMP_DISK;
    if (keyvalues_text(body, "TimeMin"))
        options |= REQUEST_TIME_MIN;
    if (strpbrk(text_or(keyvalues_text(body, "NumNodes"), ""), ",:"))
        options |= REQUEST_NODE_COUNTS;
    if (text_after(keyvalues_text(parts->tail, "GresEnforceBind"), "Yes")) /* a comma may follow */
        options |= REQUEST_ENFORCE_BINDING;
    if (keyvalues_number(parts->tail, "SegmentSize") > 0)
        options |= REQUEST_SEGMENT;
    return options;
}

static void read_waiting(const struct job_parts *parts, struct request *request, struct pool *pool)
{
    struct keyvalues body = parts->body;

    request->cpus_per_task = keyvalues_number(body, "CPUs/Task");
    request->cpus_per_node = keyvalues_number(body, "MinCPUsNode");
    request->tasks_per_gpu = keyvalues_number(parts->tail, "NtasksPerTRES");
    request->mib_per_node = size_parse_mib(keyvalues_text(body, "MinMemoryNode"));
    request->mib_per_cpu = size_parse_mib(keyvalues_text(body, "MinMemoryCPU"));
    request->features = keyvalues_name(body, "Features", "DelayBoot", pool);
    request->required = keyvalues_text(body, "ReqNodeList");
    request->excluded = keyvalues_text(body, "ExcNodeList");
    request->options = other_options(parts);
    read_layout(body, request);
    read_switches(parts->tail, request);
}

/* The last number of "2-4", of "2,4,8" or of "2-8:2". */
static int64_t max_nodes(const char *value)
{
    int64_t most = NONE;

    for (const char *at = value ? strpbrk(value, "-,") : NULL; at; at = strpbrk(at, "-,")) {
        at++;
        most = text_scan_number(&at);
    }
    return most;
}

void scontrol_read_job_request(struct pool *pool, const struct job_parts *parts, struct job *job)
{
    struct keyvalues body = parts->body, tail = parts->tail;
    struct job_report report = {
        .num_cpus = keyvalues_number(body, "NumCPUs"),
        .num_nodes = keyvalues_number(body, "NumNodes"),
        .max_nodes = max_nodes(keyvalues_text(body, "NumNodes")),
        .req_tres = keyvalues_text_or(body, "ReqTRES", "TRES"),
        .alloc_tres = keyvalues_text(body, "AllocTRES"),
        .tres_per_job = keyvalues_text(tail, "TresPerJob"),
        .tres_per_node = text_or(keyvalues_text(body, "Gres"), keyvalues_text(tail, "TresPerNode")),
        .tres_per_socket = keyvalues_text(tail, "TresPerSocket"),
        .tres_per_task = keyvalues_text(tail, "TresPerTask"),
        .cpus_per_tres = keyvalues_text(tail, "CpusPerTres"),
        .mem_per_tres = keyvalues_text(tail, "MemPerTres"),
        .oversubscribe = keyvalues_text(body, "OverSubscribe"),
        .exclusive = keyvalues_text(body, "Exclusive"),
    };

    job->request.tasks = keyvalues_number(body, "NumTasks");
    job->request.sockets_per_node = keyvalues_number(body, "Socks/Node");
    job->request.licenses = keyvalues_text(body, "Licenses");
    if (job->state.phase == JOB_WAITING)
        read_waiting(parts, &job->request, pool);
    job_report_apply(&report, job, pool);
}
