/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Why a job does not fit: which nodes of its partition are ruled out and why, and why the rest are
 * not enough. */
#ifndef LML_ANALYSE_FIT_WHY_NOT_H
#define LML_ANALYSE_FIT_WHY_NOT_H

#include "analyse/placement/placer.h"

struct reason {
    enum cause cause;
    struct ints nodes; /* the nodes ruled out; for a cause of the whole job, the nodes left */
    char *text;        /* a sentence; for nodes ruled out, the words after their number */
};

/* The reasons for one component in one partition. */
struct why_not {
    char *partition;
    const char *label; /* of the component, if the job has several */
    int node_count;    /* in the partition; NONE if the nodes do not matter */
    int left_count;
    struct VEC_OF(struct reason) reasons; /* in the order of their causes */
};

struct why_nots VEC_OF(struct why_not);

/* Add the reasons for a job that does not fit at the placer's time. */
void why_nots_add(struct why_nots *why_nots, struct placer *placer);

/* Add a copy of the element at index, for another partition with the same room. That is of no use
 * for an element whose sentence names its partition. */
void why_nots_add_copy(struct why_nots *why_nots, int index, const char *partition);
bool why_not_names_partition(const struct why_not *why_not);

/* Leaves the list empty. */
void why_nots_release(struct why_nots *why_nots);

/* Whether the reason rules out single nodes. */
bool reason_is_of_nodes(const struct reason *reason);

/* "gpu_type", and so on. */
const char *reason_cause_name(const struct reason *reason);

/* The words for the nodes that a reason rules out, for the caller to free. The words follow a
 * number, and so have no verb: "with fewer than 4 free GPUs". On the idle cluster they tell of what
 * the nodes have at all. */
char *why_not_nodes_text(const struct reason *reason, const struct placer *placer,
                         const struct resolved_request *resolved);

#endif
