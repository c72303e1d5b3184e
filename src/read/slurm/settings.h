/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cluster's settings, from the words that slurm.conf uses for them. */
#ifndef LML_READ_SLURM_SETTINGS_H
#define LML_READ_SLURM_SETTINGS_H

#include "model/records.h"

/* The value of a key of slurm.conf, as scontrol shows it; NULL if the key is not set. */
typedef const char *setting_value_fn(const void *source, const char *key);

/* Fill in the cluster from the keys whose values are text, such as SchedulerParameters. The
 * cluster's slurm_version must be set. The cluster borrows the values. */
void settings_apply(struct cluster *cluster, setting_value_fn *value_of, const void *source);

/* The bits for a value of SelectTypeParameters, which may be NULL. */
int64_t settings_select_parameters(const char *text);

/* Fill in the defaults for GPUs from a value of JobDefaults, which may be NULL. */
void settings_job_defaults(const char *text, struct job_terms *terms);

/* A partition's OverSubscribe, from libslurm's max_share. */
const char *settings_oversubscribe(struct pool *pool, unsigned max_share);

#endif
