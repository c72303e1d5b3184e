/* SPDX-License-Identifier: GPL-2.0-or-later */
/* From a fabric with many paths to the tree that Slurm wants. doc/fabric.md gives the rules. */
#ifndef LML_READ_FABRIC_FABRIC_TOPOLOGY_H
#define LML_READ_FABRIC_FABRIC_TOPOLOGY_H

#include "model/build/builder.h"
#include "read/fabric/fabric.h"

#define NO_HOST_MATCHES "no host on the fabric matches a node, by NodeName or by NodeHostName"

/* How adapters become hosts. */
struct fabric_options {
    const char *name_map;  /* a path; NULL for the system's map, if there is one */
    struct names adapters; /* shell patterns; if there are any, other adapters are ignored */
    const char *hosts;     /* without nodes: a host list whose names keep their domains; or NULL */
};

/* Add the tree, the physical switches and the cables to builder. The hosts are matched to the nodes
 * that builder has so far. Returns -1 and fills err on failure. */
int fabric_topology_add(struct builder *builder, struct fabric *fabric,
                        const struct fabric_options *options, struct error *err);

#endif
