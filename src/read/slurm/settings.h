/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cluster's settings, from the words that slurm.conf uses for them. */
#ifndef LML_READ_SLURM_SETTINGS_H
#define LML_READ_SLURM_SETTINGS_H

#include "model/records.h"

/* The values of these keys of slurm.conf. Any value may be NULL. */
struct settings {
    const char *route_plugin;     /* RoutePlugin */
    const char *topology_plugin;  /* TopologyPlugin */
    const char *topology_param;   /* TopologyParam */
    const char *preempt_type;     /* PreemptType */
    const char *preempt_params;   /* PreemptParameters */
    const char *select_type;      /* SelectType */
    const char *scheduler_type;   /* SchedulerType */
    const char *priority_type;    /* PriorityType */
    const char *scheduler_params; /* SchedulerParameters */
};

/* Fill in what the settings tell. The cluster borrows their text. */
void settings_apply(const struct settings *settings, struct cluster *cluster);

/* The bits for a value of SelectTypeParameters, which may be NULL. */
int64_t settings_select_parameters(const char *text);

/* Fill in what a value of JobDefaults, which may be NULL, tells. */
void settings_job_defaults(const char *text, struct job_terms *terms);

/* A partition's OverSubscribe, from libslurm's max_share. */
const char *settings_oversubscribe(struct pool *pool, unsigned max_share);

#endif
