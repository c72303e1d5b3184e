/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The nearest smaller requests that would fit now. */
#ifndef LML_ANALYSE_FIT_FIT_SMALLER_H
#define LML_ANALYSE_FIT_FIT_SMALLER_H

#include "analyse/placement/placer.h"

struct smaller_request {
    const char *change; /* "less memory" */
    char *options;      /* all of the request, as sbatch takes it */
};

struct smaller_requests VEC_OF(struct smaller_request);

/* Add one for each single change that is enough, or else one that is smaller in every way. There
 * are none for a heterogeneous job. */
void fit_smaller_find(struct smaller_requests *found, struct scopes *scopes,
                      const struct node_reservations *reservations_of,
                      const struct job_request *request, const struct names *partitions);

void fit_smaller_release(struct smaller_requests *found);

#endif
