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

/* Both return a snapshot for snapshot_destroy(), or NULL with err filled. */

/* The live cluster. A timeout that is not positive stands for the default one. */
struct snapshot *program_read_live(double timeout_s, struct error *err);

/* An input of which nothing has been read yet. */
struct snapshot *program_read_input(struct input *in, struct error *err);

#endif
