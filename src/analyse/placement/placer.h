/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The placement engine: whether a job fits, and on which nodes, at some time and with some of the
 * running jobs gone. "fit" and "preempt" both ask it. Licences are left to licenses.h. */
#ifndef LML_ANALYSE_PLACEMENT_PLACER_H
#define LML_ANALYSE_PLACEMENT_PLACER_H

#include "analyse/placement/component_pick.h"
#include "analyse/placement/job_request.h"
#include "analyse/placement/node_access.h"

enum {
    ANY_SCOPE = -1
};

/* Callers may read the members up to "private". */
struct placer {
    const struct snapshot *snap;
    struct scopes *scopes;
    struct outlook outlook;
    struct VEC_OF(struct component) components;
    enum fate *fates; /* of each job */
    bool wants_best;  /* as in struct pick_terms; callers may set it */

    /* private */
    struct room_finder finder;
    int *demand;
};

/* The nodes that a job is given. A zeroed one is empty. */
struct placement {
    struct VEC_OF(struct ints) of_component; /* each in rising order */
    struct ints nodes;                       /* all of those */
};

/* For now, with all jobs staying. The result borrows scopes and request. */
struct placer *placer_create(struct scopes *scopes, const struct job_request *request,
                             const char *partition, bool is_hopeful);
void placer_destroy(struct placer *placer); /* accepts NULL */

/* Look so many seconds ahead, or to WHEN_IDLE. The first changes which nodes are reserved, and ends
 * completing jobs alone. The second is for good, and ends all. */
void placer_set_time(struct placer *placer, int64_t delay_s);

void placer_set_fate(struct placer *placer, int job, enum fate fate);

/* After a change to the request, as component_resize() allows it. */
void placer_resize(struct placer *placer);

/* Returns -1 and fills why as limits_check() does. */
int placer_check_limits(const struct placer *placer, struct error *why);

/* Place the job within a scope, or in ANY_SCOPE. placement may be NULL. */
enum answer placer_place(struct placer *placer, int scope, struct placement *placement);

/* The same on some of the scope's nodes. */
enum answer placer_place_on(struct placer *placer, int scope, const struct ints *nodes,
                            struct placement *placement);

void placement_release(struct placement *placement);

#endif
