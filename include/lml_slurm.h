/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a Slurm job's nodes sit in the network, and how far apart they are.
 *
 * Open a cluster, choose some of its nodes, and ask about those by their position, from 0 in
 * display order. Link with `pkg-config --cflags --libs lml_slurm`.
 *
 * No call needs privileges, prints or exits, except that running out of memory ends the
 * program. Any thread may call, but use each cluster from one thread at a time. Strings that are
 * returned last until the next choice of nodes or lml_slurm_close(). */
#ifndef LML_SLURM_H
#define LML_SLURM_H

#ifdef __cplusplus
extern "C" {
#endif

struct lml_slurm;

/* Filled with one line of UTF-8 when a call fails. Every call takes NULL in its place. */
struct lml_slurm_error {
    char text[1024];
};

/* Ask slurmctld for the nodes and switches, and wait at most timeout_s, or 30 s if that is 0. This
 * runs the program lml_slurm that was installed with the library, by posix_spawn(). No call uses
 * fork(). All nodes are chosen at first. Returns NULL on failure. */
struct lml_slurm *lml_slurm_open_live(double timeout_s, struct lml_slurm_error *error);

/* The same from any file that `lml_slurm -i` reads. */
struct lml_slurm *lml_slurm_open_file(const char *path, struct lml_slurm_error *error);

void lml_slurm_close(struct lml_slurm *cluster); /* accepts NULL */

/* Choose the nodes of a job: "7", "7_3" or "7+1". NULL is the job that the caller runs in, or all
 * nodes outside of any. Returns their number, or -1, which leaves the choice as it was. On a live
 * cluster this asks slurmctld for that one job, with the timeout that the cluster was opened with.
 */
int lml_slurm_select_job(struct lml_slurm *cluster, const char *id, struct lml_slurm_error *error);

/* The same for a host list: "node[1-4],gpu7". */
int lml_slurm_select_hosts(struct lml_slurm *cluster, const char *hosts,
                           struct lml_slurm_error *error);

/* How many nodes are chosen. */
int lml_slurm_node_count(const struct lml_slurm *cluster);

/* The position of a host among them, or -1. */
int lml_slurm_node_find(const struct lml_slurm *cluster, const char *name);

/* These return NULL or -1 for a position that is out of range. */
const char *lml_slurm_node_name(const struct lml_slurm *cluster, int position);

/* Its display index, which counts through the whole cluster. */
int lml_slurm_node_index(const struct lml_slurm *cluster, int position);

/* The switches above it, as in "core/leaf3"; "" if there are none. */
const char *lml_slurm_node_path(const struct lml_slurm *cluster, int position);

/* Its place among the chosen nodes, a number for each level, as in "1.0". */
const char *lml_slurm_node_code(const struct lml_slurm *cluster, int position);

/* The switches on the shortest path between two: 0 for the same node, 1 on the same leaf,
 * -1 if they are unconnected. Each of Slurm's BlockSizes counts as a level of switches. Quickest
 * when the first stays the same from call to call. */
int lml_slurm_hops(struct lml_slurm *cluster, int from, int to);

#ifdef __cplusplus
}
#endif

#endif
