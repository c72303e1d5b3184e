/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Bringing single records into one form, so that equal states are equal whatever their source.
 * Private to the model. */
#ifndef LML_MODEL_BUILD_NORMALIZE_H
#define LML_MODEL_BUILD_NORMALIZE_H

#include "model/records.h"
#include "util/error.h"

/* These return -1 and fill err for what is invalid or over a limit. */
int normalize_node(struct node *node, struct pool *pool, struct error *err);
int normalize_check_limits(const struct resources *on_one_node, struct error *err);

int normalize_check_length(const struct resources *list, struct error *err);

void normalize_job(struct job *job, struct pool *pool);
void normalize_partition(struct partition *partition);

/* Where its source has no state for it, the times tell. */
void normalize_reservation(struct reservation *reservation, struct moment now);

#endif
