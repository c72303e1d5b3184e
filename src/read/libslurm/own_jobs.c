/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/libslurm/own_jobs.h"

#include <unistd.h>

#include "read/libslurm/id_names.h"
#include "read/libslurm/live.h"

struct builder *own_jobs_load(double timeout_s, struct error *err)
{
    struct live_options options = { .timeout_s = timeout_s, .only_own_jobs = true };
    struct builder *builder = builder_create();

    if (live_read(builder, &options, err) < 0) {
        builder_destroy(builder);
        return NULL;
    }
    builder_mark_jobs_current(builder, user_name(getuid()));
    return builder;
}
