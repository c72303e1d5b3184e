/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ways in which a user can ask for less. Each measures the job by a size, such as its number of
 * nodes, and a smaller size fits more easily. An option that can only be dropped has size 2, and
 * size 1 without it. */
#ifndef LML_ANALYSE_FIT_REQUEST_CHANGE_H
#define LML_ANALYSE_FIT_REQUEST_CHANGE_H

#include "analyse/placement/needs.h"

/* The job as it was asked for. */
struct change_basis {
    const struct job *job;
    const struct snapshot *snap;
    struct needs needs;
    int64_t all_memory_mib; /* of the largest node, if the job wants all; otherwise 0 */
    struct pool pool;       /* for changed lists of GRES and of nodes */
};

struct request_change {
    const char *name;
    int64_t (*size)(const struct change_basis *basis);       /* the job's own; 0 if it has none */
    int64_t (*least_size)(const struct change_basis *basis); /* NULL for 1 */
    void (*apply)(struct job *job, int64_t size, struct change_basis *basis);
    bool is_resizing; /* placer_resize() can follow it; otherwise it takes a new placer */

    /* Unless NULL: the size to propose, given the largest that fits at this moment. */
    int64_t (*with_margin)(const struct change_basis *basis, int64_t size);
};

extern const struct request_change request_changes[]; /* up to one with no name */
extern const struct request_change request_change_all;

/* This makes the job one that is yet to be submitted, and the basis borrows it. */
void change_basis_init(struct change_basis *basis, struct job *job, const struct snapshot *snap,
                       const char *partition);
void change_basis_release(struct change_basis *basis);

/* The job of the basis at another size. It borrows from the basis. */
struct job request_change_apply(const struct request_change *change, int64_t size,
                                struct change_basis *basis);

#endif
