/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes minislurm's plain jobs, far faster than one salloc for each, and prints how many it made.
 *
 *   fill          a running job for each input line: NODELIST PARTITION NODES TASKS GPUS
 *   fill COUNT    so many pending jobs */
#include <err.h>
#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <time.h>
#include <unistd.h>

#if SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(23, 11, 0)
#define GPU_TRES "gres/gpu"
#else
#define GPU_TRES "gres:gpu"
#endif

/* Slurm 26.05 gives an allocation to whoever asks, as munge sees it. Files are still opened as
 * root, since the cluster's folder may be closed to that user. */
static void act_as(uid_t user, gid_t group)
{
    if (seteuid(0) < 0 || setegid(group) < 0 || seteuid(user) < 0)
        err(EXIT_FAILURE, "cannot act as user %u", user);
    setfsuid(0);
}

/* Root's jobs go round the first four system accounts. */
static bool submit(job_desc_msg_t job, const char *stem, unsigned serial)
{
    resource_allocation_response_msg_t *reply = NULL;
    char name[32], root[] = "/";

    snprintf(name, sizeof name, "%s%u", stem, serial);
    job.name = name;
    job.user_id = getuid() ? getuid() : serial % 4;
    job.group_id = getuid() ? getgid() : serial % 4;
    job.time_limit = 1440 + serial % 1440;
    job.work_dir = root;
    if (getuid() == 0)
        act_as(job.user_id, job.group_id);
    if (slurm_allocate_resources(&job, &reply) != SLURM_SUCCESS)
        return false;
    slurm_free_resource_allocation_response_msg(reply);
    return true;
}

static unsigned next_number(char **line)
{
    return (unsigned)strtoul(*line, line, 10);
}

static bool run(char *line, unsigned serial)
{
    job_desc_msg_t job;
    char gres[32];
    unsigned gpus;

    slurm_init_job_desc_msg(&job);
    job.req_nodes = strsep(&line, " ");
    job.partition = strsep(&line, " ");
    if (!line)
        return false;
    job.min_nodes = job.max_nodes = next_number(&line);
    job.ntasks_per_node = (uint16_t)next_number(&line);
    job.min_cpus = job.num_tasks = job.min_nodes * job.ntasks_per_node;
    gpus = next_number(&line);
    snprintf(gres, sizeof gres, GPU_TRES ":%u", gpus);
    job.tres_per_node = gpus ? gres : NULL;
    job.immediate = 1;
    return submit(job, "job", serial);
}

/* An allocation, unlike a batch job, costs the controller no files. */
static bool enqueue(unsigned serial)
{
    job_desc_msg_t job;
    char partition[] = "closed";

    slurm_init_job_desc_msg(&job);
    job.partition = partition;
    job.min_nodes = 1 + serial % 4;
    /* For a job that could start now, slurmctld would look through all the others. */
    job.begin_time = time(NULL) + 30 * 86400;
    return submit(job, "queued", serial);
}

int main(int argc, char **argv)
{
    unsigned made = 0;
    char *line = NULL;
    size_t size = 0;

    slurm_init(NULL);
    if (argc > 1) {
        for (unsigned count = next_number(&argv[1]); made < count && enqueue(made);)
            made++;
    } else {
        for (unsigned serial = 0; getline(&line, &size, stdin) > 0; serial++)
            made += run(line, serial);
    }
    free(line);
    printf("%u\n", made);
    return 0;
}
