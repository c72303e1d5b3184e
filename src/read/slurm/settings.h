/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cluster's settings, from the words that slurm.conf uses for them. */
#ifndef LML_READ_SLURM_SETTINGS_H
#define LML_READ_SLURM_SETTINGS_H

#include "model/records.h"

/* Any may be NULL. */
struct settings {
    const char *route_plugin, *topology_plugin, *topology_param;
    const char *preempt_type, *preempt_params;
};

/* Fill in routing, preempt_type and exempt_priority. */
void settings_apply(const struct settings *settings, struct cluster *cluster);

#endif
