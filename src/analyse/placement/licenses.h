/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether the licences that a job asks for are free. */
#ifndef LML_ANALYSE_PLACEMENT_LICENSES_H
#define LML_ANALYSE_PLACEMENT_LICENSES_H

#include "analyse/placement/job_request.h"
#include "analyse/placement/node_avail.h"

/* Returns -1 and fills why with a sentence if too few of some licence are free for a job that runs
 * for length_s from start_s on. The jobs that end by the finder's time are gone. */
int licenses_check(const struct avail_finder *finder, const struct job_request *request,
                   int64_t start_s, int64_t length_s, struct error *why);

/* How many of one licence a list such as "ansys:2,matlab" has. The list may be NULL. */
int64_t licenses_count(const char *list, const char *name);

void licenses_add_names(struct strtab *names, const char *list);

/* Whether two such lists name a licence in common. */
bool licenses_overlap(const char *list, const char *other);

#endif
