/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Print where a job's nodes are, and how far each is from the first.
 *
 *   cc placement.c $(pkg-config --cflags --libs lml_slurm) -o placement
 *   ./placement                  inside a job: its own nodes, from the live cluster
 *   ./placement JOB [FILE]       a job of the live cluster, or of saved state
 */
#include <lml_slurm.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    struct lml_slurm_error error;
    struct lml_slurm *cluster =
        argc > 2 ? lml_slurm_open_file(argv[2], &error) : lml_slurm_open_live(0, &error);
    int count = cluster ? lml_slurm_select_job(cluster, argc > 1 ? argv[1] : NULL, &error) : -1;

    if (count < 0)
        fprintf(stderr, "placement: %s\n", error.text);
    for (int i = 0; i < count; i++)
        printf("%s index=%d path=%s code=%s hops=%d\n", lml_slurm_node_name(cluster, i),
               lml_slurm_node_index(cluster, i), lml_slurm_node_path(cluster, i),
               lml_slurm_node_code(cluster, i), lml_slurm_hops(cluster, 0, i));
    lml_slurm_close(cluster);
    return count < 0 ? 2 : 0;
}
