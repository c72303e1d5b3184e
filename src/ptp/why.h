/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The column "why": for the caller's waiting jobs, the line that fit has for each. */
#ifndef LML_PTP_WHY_H
#define LML_PTP_WHY_H

#include "write/lml/view.h"

/* Whether the user has turned the column on. */
bool why_is_shown(const struct view *view);

/* Set the view's why_of_job. The work is bounded: jobs are judged from the front of the queue,
 * and those beyond the bound get a line that says so. */
void why_fill(struct view *view, const struct snapshot *snap);

#endif
