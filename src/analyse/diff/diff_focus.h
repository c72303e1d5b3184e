/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The nodes or jobs to which a comparison keeps, as -w and -j name them. */
#ifndef LML_ANALYSE_DIFF_DIFF_FOCUS_H
#define LML_ANALYSE_DIFF_DIFF_FOCUS_H

#include "model/snapshot.h"

/* A zeroed one takes in everything. */
struct diff_focus {
    struct strtab hosts, job_ids;
};

bool diff_focus_is_set(const struct diff_focus *focus);

/* Hosts bring the jobs and reservations that are on them. Jobs bring nothing else. */
bool diff_focus_has_record(const struct diff_focus *focus, enum kind kind, const void *record);
bool diff_focus_has_cable(const struct diff_focus *focus, const struct cable *cable);

/* Add to seen each of its hosts and job ids that the snapshot has. */
void diff_focus_note_seen(const struct diff_focus *focus, const struct snapshot *snap,
                          struct diff_focus *seen);

/* Returns -1 and fills err if one of its hosts or jobs was never seen. */
int diff_focus_check_seen(const struct diff_focus *focus, const struct diff_focus *seen,
                          struct error *err);

void diff_focus_release(struct diff_focus *focus);

#endif
