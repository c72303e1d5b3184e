/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state of a running cluster. */
#ifndef LML_READ_LIBSLURM_LIVE_H
#define LML_READ_LIBSLURM_LIVE_H

#include <stdbool.h>

#include "model/build/builder.h"

struct live_options {
    double timeout_s;                /* for all of it together */
    bool only_own_jobs, for_display; /* as for a query */
    bool with_topology;
    bool needs_topology;       /* if it cannot be had, fail and do not just warn */
    const char *topology_name; /* NULL for the default one */
};

/* Add the cluster's records. Returns -1 and fills err on failure; never prints or exits. */
int live_read(struct builder *builder, const struct live_options *options, struct error *err);

#endif
