/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a command's snapshot comes from: the controller, files, the fabric, or a mix. */
#ifndef LML_READ_LOAD_H
#define LML_READ_LOAD_H

#include <stdbool.h>

#include "model/build/anonymize.h"
#include "model/build/builder.h"
#include "model/snapshot.h"
#include "read/fabric/fabric_topology.h"
#include "read/libslurm/query.h"
#include "read/text/input.h"

enum {
    DEFAULT_TIMEOUT_S = 30
};

/* A zeroed source is the live cluster. */
struct source {
    /* The state: */
    struct names inputs;  /* files of saved state */
    struct input *opened; /* one more file, already open; the caller closes it */
    bool is_cache;        /* opened stands in for the controller, and must be LML */

    struct query_needs needs; /* of the controller; a file is read whole */
    bool with_limits;         /* also the associations, and the limits of QOS */
    struct query_user user;   /* with_limits then asks the controller for this user's alone */

    bool does_without_jobs; /* a job that makes no sense only costs the jobs, with a warning */
    bool needs_topology;    /* fail, and not just warn, if the controller gives no topology */

    /* Switches that replace those of the state: */
    struct names topologies; /* files */
    struct names fabrics;    /* ports to scan; "" for the default */
    const char *ibdiag_conf; /* a path; NULL for the system's */
    bool switches_suffice;   /* given topologies or fabrics, do not ask the controller */
    bool tries_controller;   /* ask the controller anyway, and only warn of a failure */
    struct fabric_options fabric;

    bool may_lack_nodes;
    const char *topology_name;
    const char *switch_order; /* "host" or "name"; NULL to keep a snapshot's own */
    const char *group_by;     /* likewise; "switch" for no groups */
    struct aliases *aliases;  /* for an anonymous snapshot; else NULL */
    struct audience audience; /* what PrivateData hides from these users is left out */
    double timeout_s;         /* 0 for the default */
};

/* Whether the state comes from files, and not from the controller. */
bool source_is_saved(const struct source *source);

/* A snapshot, for snapshot_destroy(). It has at least one node, unless may_lack_nodes is set.
 * Returns NULL and fills err on failure. */
struct snapshot *load_snapshot(const struct source *source, struct error *err);

/* The same with a builder that may have records already. The call destroys the builder. */
struct snapshot *load_snapshot_onto(struct builder *builder, const struct source *source,
                                    struct error *err);

#endif
