/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches as topology.conf, topology.yaml, JSON, or a graph for Graphviz.
 * Errors show on the stream. */
#ifndef LML_WRITE_TEXT_TOPOLOGY_H
#define LML_WRITE_TEXT_TOPOLOGY_H

#include <stdio.h>

#include "analyse/network/slurm_tree.h"

struct topology_report {
    const struct snapshot *snap;
    const struct slurm_tree *outline;
    const bool *chosen; /* for each node */
    bool comments;
};

/* Returns -1 and fills err if a name cannot be written in a topology.conf. */
int topology_check_conf(const struct topology_report *report, struct error *err);

void topology_write_conf(FILE *stream, const struct topology_report *report);
void topology_write_yaml(FILE *stream, const struct topology_report *report);
void topology_write_json(FILE *stream, const struct topology_report *report);

/* The cables themselves, where a fabric was read. */
void topology_write_dot(FILE *stream, const struct topology_report *report);

#endif
