/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Snapshots that the program lml_slurm makes for the library.
 *
 * libslurm and libibnetdisc must run in a process of their own. The program just forks, as it has
 * one thread. A caller of the library may have many, and a forked child would inherit the locks
 * that they hold. So the library never forks, and starts the program instead. */
#ifndef LML_API_PROGRAM_H
#define LML_API_PROGRAM_H

#include "model/snapshot.h"
#include "read/text/input.h"

/* Each result is for the caller to free or destroy. On failure it is NULL, and err is filled. A
 * timeout that is not positive stands for the default one. */

/* The names of the live cluster's nodes, and its switches. */
struct snapshot *program_read_network(double timeout_s, struct error *err);

/* The host list of a job of the live cluster. id is NULL for the job that we run in. */
char *program_find_hosts_of_job(const char *id, double timeout_s, struct error *err);

/* An input of which nothing has been read yet. */
struct snapshot *program_read_input(struct input *in, struct error *err);

#endif
