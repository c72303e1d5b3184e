/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The caller's jobs as they are now, to bring a saved state up to date. */
#ifndef LML_READ_LIBSLURM_OWN_JOBS_H
#define LML_READ_LIBSLURM_OWN_JOBS_H

#include "model/build/builder.h"

/* A new builder with those jobs, marked as current. It takes one RPC, and does not tell which CPUs
 * they hold. Returns NULL and fills err on failure. */
struct builder *own_jobs_load(double timeout_s, struct error *err);

#endif
