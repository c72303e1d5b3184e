/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches, in the releases where libslurm still shows them. */
#ifndef LML_READ_LIBSLURM_TOPOLOGY_H
#define LML_READ_LIBSLURM_TOPOLOGY_H

#include "read/libslurm/record_pipe.h"

/* Ask for the switches and send them, or else PIPE_NO_TOPOLOGY. Returns -1, with errno set, if the
 * controller does not give them. */
int topology_send(struct pipe_writer *pipe);

#endif
