/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The places where a job fits. */
#ifndef LML_ANALYSE_FIT_OPTIONS_H
#define LML_ANALYSE_FIT_OPTIONS_H

#include "analyse/placement/placer.h"

/* One of the lowest switches that can take the job. */
struct fit_option {
    const struct scope *scope; /* NULL if the components lie on unconnected fabrics */
    const char *partition;
    struct placement placement;
    int leaf_count;         /* as Slurm counts them */
    int powered_down_count; /* among the job's nodes */
    int usable_count;       /* the nodes of the scope that could take a part */
};

struct fit_options VEC_OF(struct fit_option);

/* Add the places of a job that fits at the placer's time. The places borrow the placer's scopes,
 * and partition. */
void fit_options_add(struct fit_options *options, struct placer *placer, const char *partition);

/* Add the same place in another partition. option may be one of options. */
void fit_options_add_copy(struct fit_options *options, const struct fit_option *option,
                          const char *partition);

/* Put the best first. */
void fit_options_sort(struct fit_options *options);

/* Leaves the list empty. */
void fit_options_release(struct fit_options *options);

/* The keys of a partition that say who may use it. */
#define PARTITION_KEYS_OF_ACCESS "partition allow_groups allow_accounts deny_accounts"

/* Sites often have many partitions on the same nodes, which differ only in who may use them. One
 * search then serves all such partitions. This tells whether two partitions differ at most in the
 * given keys, which have blanks between them. Either partition may be NULL. */
bool partitions_have_same_options(const struct partition *one, const struct partition *other,
                                  const char *keys_without_effect);

#endif
