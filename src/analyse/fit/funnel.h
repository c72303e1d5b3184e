/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Why a job does not fit: from the nodes of its partition down to those that could take a part. */
#ifndef LML_ANALYSE_FIT_FUNNEL_H
#define LML_ANALYSE_FIT_FUNNEL_H

#include "analyse/placement/placer.h"

struct reason {
    enum cause cause;
    struct ints nodes; /* those that it rules out; for the job as a whole, those that are left */
    char *text;        /* a sentence; or if it rules out nodes, what follows their number */
};

/* For one component in one partition. */
struct funnel {
    char *partition;
    const char *label; /* of the component, if the job has several */
    int node_count;    /* in the partition; NONE if the nodes do not matter */
    int left_count;
    struct VEC_OF(struct reason) reasons; /* in the order of their causes */
};

struct funnels VEC_OF(struct funnel);

/* Add them for a job that does not fit at the placer's time. */
void funnels_add(struct funnels *funnels, struct placer *placer);

/* Leaves them empty. */
void funnels_release(struct funnels *funnels);

/* Whether it rules out single nodes. */
bool reason_is_of_nodes(const struct reason *reason);

/* "gpu_type", and so on. */
const char *reason_cause_name(const struct reason *reason);

#endif
