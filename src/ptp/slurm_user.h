/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Who the SlurmUser is, from slurm.conf itself: a cache is there to avoid asking the controller. */
#ifndef LML_PTP_SLURM_USER_H
#define LML_PTP_SLURM_USER_H

#include <stdbool.h>
#include <sys/types.h>

/* False also if no slurm.conf names one. */
bool slurm_user_is(uid_t uid);

#endif
