/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is used and what is free, for chosen nodes and each switch above them. */
#ifndef LML_ANALYSE_NETWORK_SWITCH_USAGE_H
#define LML_ANALYSE_NETWORK_SWITCH_USAGE_H

#include "analyse/layout/display.h"
#include "model/filter.h"

struct amounts {
    int64_t total, used;
    int64_t free;   /* on nodes that take jobs */
    int64_t of_job; /* held by the chosen jobs */
};

struct usage {
    struct amounts amounts[RESOURCE_KIND_COUNT];
    int nodes, idle, down, drained; /* drained includes draining */
};

struct switch_usage {
    struct usage total;
    struct usage *of_node, *of_branch; /* nodes is 0 for those not chosen */
};

struct switch_usage *switch_usage_create(const struct snapshot *snap, const struct display *display,
                                         const struct selection *selection);
void switch_usage_destroy(struct switch_usage *survey);

#endif
