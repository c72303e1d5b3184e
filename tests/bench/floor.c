/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The least that any reader of Slurm's state must do: load the nodes and the jobs, and exit.
 * It prepares its heap as lml_slurm does, so that the two are compared like for like. */
#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>

#include "util/hugepages.h"

int main(void)
{
    node_info_msg_t *nodes;
    job_info_msg_t *jobs;

    hugepages_prepare_heap();
    slurm_init(NULL);
    if (slurm_load_node(0, &nodes, SHOW_ALL | SHOW_DETAIL) ||
        slurm_load_jobs(0, &jobs, SHOW_ALL | SHOW_DETAIL)) {
        slurm_perror("floor");
        return 1;
    }
    return 0;
}
