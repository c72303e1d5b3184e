/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm tree": switches, then nodes, then the locality of the chosen nodes.
 * Errors show on the stream. */
#ifndef LML_WRITE_TEXT_TREE_TREE_H
#define LML_WRITE_TEXT_TREE_TREE_H

#include <stdio.h>

#include "analyse/layout/switch_usage.h"
#include "analyse/network/job_locality.h"

struct tree_report {
    const struct snapshot *snap;
    const struct display *display;
    const struct selection *selection;
    const struct switch_usage *usage;
    const struct job_locality *locality; /* NULL for the whole cluster */
    bool with_nodes;
};

void tree_write_text(FILE *stream, const struct tree_report *report);
void tree_write_json(FILE *stream, const struct tree_report *report);

#endif
