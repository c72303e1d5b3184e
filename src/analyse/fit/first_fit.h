/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The first time at which a job fits. */
#ifndef LML_ANALYSE_FIT_FIRST_FIT_H
#define LML_ANALYSE_FIT_FIRST_FIT_H

#include "analyse/placement/placer.h"

/* When the job first fits from from_s on, which is at least SOON_S. That takes it that running jobs
 * end at their limits, that other jobs start only as the timeline's plans say, and that nodes out
 * of service stay so. NONE if there is no such time before before_s, which may be WHEN_IDLE. The
 * placer is left at the present. */
int64_t first_fit_s(struct placer *placer, int64_t from_s, int64_t before_s);

#endif
