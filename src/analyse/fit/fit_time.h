/* SPDX-License-Identifier: GPL-2.0-or-later */
/* When a job would fit at the latest: if running jobs end at their limits, no other job starts,
 * and nodes that are out of service stay so. */
#ifndef LML_ANALYSE_FIT_FIT_TIME_H
#define LML_ANALYSE_FIT_FIT_TIME_H

#include "analyse/placement/placer.h"

/* Seconds from now, or NONE if there is no such time before before_s, which may be INT64_MAX. The
 * placer is of no use afterwards. */
int64_t fit_time_latest_start(struct placer *placer, int64_t before_s);

#endif
