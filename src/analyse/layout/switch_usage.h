/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The usage of the chosen nodes, and its sum for each box of the display. */
#ifndef LML_ANALYSE_LAYOUT_SWITCH_USAGE_H
#define LML_ANALYSE_LAYOUT_SWITCH_USAGE_H

#include "analyse/layout/display.h"
#include "analyse/usage/usage.h"
#include "model/filter.h"

/* Only the chosen nodes count, and of_job is what the chosen jobs hold. */
struct switch_usage {
    struct usage total;
    struct usage *of_node; /* for each node of the snapshot */
    struct usage *of_box;  /* for each box of the display */
    int node_count, box_count;
};

struct switch_usage *switch_usage_create(const struct snapshot *snap, const struct display *display,
                                         const struct selection *selection);
void switch_usage_destroy(struct switch_usage *usage);

#endif
