/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reports of "lml_slurm hops". Pairs and matrices are streamed, and stop at a write error,
 * which shows on the stream. */
#ifndef LML_WRITE_TEXT_HOPS_H
#define LML_WRITE_TEXT_HOPS_H

#include <stdio.h>

#include "analyse/layout/display.h"
#include "analyse/network/hops.h"

struct hops_report {
    const struct snapshot *snap;
    const struct display *display;
    const struct switch_paths *paths; /* of the selected nodes, in the order of the output */
    struct hops *hops;
    bool json;
};

/* Each node with the switches above it. */
void hops_write_paths(FILE *stream, const struct hops_report *report);

/* Each node's name per_node times, for SLURM_HOSTFILE and mpirun. */
void hops_write_hostfile(FILE *stream, const struct hops_report *report, int64_t per_node);

/* A line for each pair of nodes, with their distance. */
void hops_write_pairs(FILE *stream, const struct hops_report *report);

/* The distance from each node to each other node. The text form is CSV. */
void hops_write_matrix(FILE *stream, const struct hops_report *report);

#endif
