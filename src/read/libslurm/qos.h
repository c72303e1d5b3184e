/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which QOS may preempt which, from the controller's copy of the accounting data. */
#ifndef LML_READ_LIBSLURM_QOS_H
#define LML_READ_LIBSLURM_QOS_H

#include "read/libslurm/record_pipe.h"

/* Ask for the QOS records and send them. Returns -1, with errno set, if they cannot be had. */
int qos_send(struct pipe_writer *pipe);

#endif
