/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether the licences that a job asks for are free. */
#ifndef LML_ANALYSE_PLACEMENT_LICENSES_H
#define LML_ANALYSE_PLACEMENT_LICENSES_H

#include "analyse/placement/job_request.h"
#include "analyse/placement/room.h"

/* Returns -1 and fills why with a sentence if one is short. fates is as in struct room_finder. */
int licenses_check(const struct snapshot *snap, const struct job_request *request,
                   const enum fate *fates, struct outlook *outlook, struct error *why);

#endif
