/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Use by leaf, in Prometheus's text format. Errors show on the stream. */
#ifndef LML_WRITE_TEXT_METRICS_H
#define LML_WRITE_TEXT_METRICS_H

#include <stdio.h>

#include "analyse/layout/switch_usage.h"
#include "analyse/links/links.h"
#include "analyse/usage/waiting.h"

struct metrics_report {
    const struct snapshot *snap;
    const struct display *display;
    const struct switch_usage *usage;
    const struct ints *jobs_by_leaves;    /* how many running jobs span 0, 1, 2, ... leaves */
    const struct waiting_counts *waiting; /* NULL if some waiting jobs may be unknown */
    const struct link_problems *links;    /* NULL if the cables are unknown */
};

void metrics_write(FILE *stream, const struct metrics_report *report);

#endif
