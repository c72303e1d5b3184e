/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether and when each of many waiting jobs starts. The jobs at the front are judged in full, as
 * far as a budget of steps goes, and the rest briefly. */
#ifndef LML_ANALYSE_FIT_JOB_LIST_H
#define LML_ANALYSE_FIT_JOB_LIST_H

#include "analyse/fit/front.h"
#include "analyse/fit/room.h"
#include "analyse/fit/start.h"

struct listed_job {
    struct job_request request;
    struct start start; /* without smaller requests */
    bool is_in_full;    /* else the start has no hosts, and no time but that of Slurm's plan */
    struct room room;
    bool has_room;
};

/* A zeroed list is empty. */
struct job_list {
    struct VEC_OF(struct listed_job) jobs; /* in the scheduler's order */
    struct front front;                    /* private */
};

/* Fill the zeroed list with the waiting jobs for which is_wanted is true. A heterogeneous job is
 * listed once. The list borrows snap. */
void job_list_judge(struct job_list *list, const struct snapshot *snap, const bool *is_wanted);

/* Ask for room as well, for the jobs that are judged in full. */
void job_list_add_room(struct job_list *list, const struct snapshot *snap);

void job_list_release(struct job_list *list);

/* --- brief.c */

/* Judge the jobs that are not yet judged in full. jobs are positions in the list. Jobs of one
 * shape share the search for room. Once budget steps are spent, room is no longer sought. */
void job_list_judge_briefly(struct job_list *list, const struct ints *jobs, int64_t budget);

#endif
