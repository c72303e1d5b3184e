/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reports of "lml_slurm tree". Errors show on the stream. */
#ifndef LML_WRITE_TEXT_TREE_TREE_H
#define LML_WRITE_TEXT_TREE_TREE_H

#include <stdio.h>

#include "analyse/backfill/backfill.h"
#include "analyse/layout/switch_usage.h"
#include "analyse/network/job_locality.h"
#include "analyse/usage/job_ends.h"
#include "analyse/usage/problems.h"

/* The colours of nodes that are out of service, on a terminal. */
#define COLOUR_DOWN "red"
#define COLOUR_DRAINED "brown"

/* --- "tree": switches, then nodes with --long, then the locality of the chosen nodes */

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

/* --- "tree --gpus": a row for each leaf and type of GPU, then with --long the stranded ones */

void tree_write_gpus_text(FILE *stream, const struct tree_report *report);
void tree_write_gpus_json(FILE *stream, const struct tree_report *report);

/* --- "tree --jobs" and "tree --ends": a row for each job */

struct jobs_report {
    const struct snapshot *snap;
    const struct job_localities *localities;
    const struct job_ends *ends; /* NULL without --ends */
};

void tree_write_jobs_text(FILE *stream, const struct jobs_report *report);
void tree_write_jobs_json(FILE *stream, const struct jobs_report *report);

/* --- "tree --backfill" */

void tree_write_backfill_text(FILE *stream, const struct snapshot *snap,
                              const struct backfill *backfill);
void tree_write_backfill_json(FILE *stream, const struct snapshot *snap,
                              const struct backfill *backfill);

/* --- "tree --problems" */

/* The text is empty if there are no problems. */
void tree_write_problems_text(FILE *stream, const struct snapshot *snap,
                              const struct problems *problems);
void tree_write_problems_json(FILE *stream, const struct snapshot *snap,
                              const struct problems *problems);

#endif
