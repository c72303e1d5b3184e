/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a job fits now: the lowest switches that can take it. */
#ifndef LML_ANALYSE_FIT_FIT_OPTIONS_H
#define LML_ANALYSE_FIT_FIT_OPTIONS_H

#include "analyse/placement/placer.h"

struct fit_option {
    const struct scope *scope; /* NULL if the components lie on unconnected fabrics */
    const char *partition;
    struct placement placement;
    int leaf_count;         /* as Slurm counts them */
    int powered_down_count; /* of its nodes */
    int usable_count;       /* the nodes of the scope that could take a part */
};

struct fit_options VEC_OF(struct fit_option);

/* Add those of a job that fits. They borrow the placer's scopes, and partition. */
void fit_options_add(struct fit_options *options, struct placer *placer, const char *partition);

/* Put the best first: the lowest switch, no node to boot, the fewest leaves, and then the tightest
 * fit, which leaves the large holes to large jobs. */
void fit_options_rank(struct fit_options *options);

void fit_options_release(struct fit_options *options);

#endif
