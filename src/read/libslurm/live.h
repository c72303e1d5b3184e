/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state of a running cluster. */
#ifndef LML_READ_LIBSLURM_LIVE_H
#define LML_READ_LIBSLURM_LIVE_H

#include <stdbool.h>

#include "model/build/builder.h"
#include "read/libslurm/query.h"

struct live_options {
    double timeout_s; /* for all queries together */
    struct query_needs needs;
    struct query_user user;
    bool with_topology;
    bool needs_topology;       /* fail, and do not just warn, if the topology cannot be had */
    const char *topology_name; /* NULL for the default topology */
};

/* Add the cluster's records. Returns -1 and fills err on failure; never prints or exits. */
int live_read(struct builder *builder, const struct live_options *options, struct error *err);

/* A new builder with the caller's jobs as they are now, marked as current, to bring a saved state
 * up to date. Takes one RPC, and does not tell which CPUs the jobs hold. Returns NULL and fills err
 * on failure. */
struct builder *own_jobs_load(double timeout_s, struct error *err);

/* For a work function of subprocess_call(): become one of Slurm's commands, for the local cluster
 * and with its plain output. The arguments end in a NULL. Returns only on failure. */
int live_exec_command(const char *command, const char *const *arguments);

#endif
