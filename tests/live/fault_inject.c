/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Preloaded into lml_slurm, to make things happen at an exact point of a poll: after it has the
 * jobs, and before it asks for the nodes.
 *
 *   FAULT_RUN=COMMAND    run a shell command there
 *   FAULT_JOBS=count     give the last running job a node more than its private record has
 *   FAULT_JOBS=pointer   point that record at memory that cannot be read
 *
 * With FAULT_TOPOLOGY set, the topology cannot be had. */
#include <dlfcn.h>
#include <errno.h>
#include <slurm/slurm.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* The programs that lml_slurm and the command run are left in peace. */
__attribute__((constructor)) static void stop_spreading(void)
{
    unsetenv("LD_PRELOAD");
}

static void damage(job_info_msg_t *jobs, const char *how)
{
    slurm_job_info_t *job = &jobs->job_array[jobs->record_count - 1];

    while (job->job_state != JOB_RUNNING)
        job--;
    if (strcmp(how, "count") == 0)
        job->num_nodes++;
    else
        job->job_resrcs = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

int slurm_load_jobs(time_t update_time, job_info_msg_t **job_info_msg_pptr, uint16_t show_flags)
{
    int (*real)(time_t, job_info_msg_t **, uint16_t) = dlsym(RTLD_NEXT, "slurm_load_jobs");
    int rc = real(update_time, job_info_msg_pptr, show_flags);
    const char *command = getenv("FAULT_RUN"), *how = getenv("FAULT_JOBS");

    if (rc == 0 && how)
        damage(*job_info_msg_pptr, how);
    /* Our standard output is lml_slurm's pipe, so the command must keep quiet. */
    if (command && system(command) != 0) /* NOLINT(cert-env33-c): a shell is the point */
        abort();
    return rc;
}

#if SLURM_VERSION_NUMBER < SLURM_VERSION_NUM(23, 11, 0)

int slurm_load_topo(topo_info_response_msg_t **topo_info_msg_pptr)
{
    int (*real)(topo_info_response_msg_t **) = dlsym(RTLD_NEXT, "slurm_load_topo");

    if (!getenv("FAULT_TOPOLOGY"))
        return real(topo_info_msg_pptr);
    errno = ECONNRESET;
    return SLURM_ERROR;
}

#endif
