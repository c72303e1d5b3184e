/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What is used and what is free, for chosen nodes and each switch above them. */
#ifndef LML_ANALYSE_SURVEY_H
#define LML_ANALYSE_SURVEY_H

#include "analyse/display.h"
#include "analyse/selection.h"

struct amounts {
    int64_t total, used;
    int64_t free;   /* on nodes that take jobs */
    int64_t of_job; /* held by the chosen jobs */
};

struct tally {
    struct amounts cpus, gpus;
    int nodes, idle, down, drained; /* drained includes draining */
};

struct survey {
    struct tally total;
    struct tally *of_node, *of_branch; /* nodes is 0 for those not chosen */
};

struct survey *survey_create(const struct snapshot *snap, const struct display *display,
                             const struct selection *selection);
void survey_destroy(struct survey *survey);

#endif
