/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a command's snapshot comes from: the controller, files, the fabric, or a mix. */
#ifndef LML_READ_LOAD_H
#define LML_READ_LOAD_H

#include <stdbool.h>

#include "model/snapshot.h"
#include "read/fabric/fabric.h"
#include "read/text/input.h"

/* A zeroed one is the live cluster. */
struct source {
    struct names inputs;     /* files of saved state */
    struct input *opened;    /* one more, already open; the caller closes it */
    bool is_cache;           /* that one stands in for the controller, and must be LML */
    struct names topologies; /* files whose switches replace those of the state */
    struct names fabrics;    /* ports to scan, likewise; "" for the default */
    bool switches_suffice;   /* given topologies or fabrics, do not ask the controller */
    const char *topology_name;
    struct fabric_options fabric;
    double timeout_s; /* 0 for the default */
};

enum {
    DEFAULT_TIMEOUT_S = 30
};

/* A finished snapshot, for snapshot_destroy(). Returns NULL and fills err on failure. */
struct snapshot *load_snapshot(const struct source *source, struct error *err);

#endif
