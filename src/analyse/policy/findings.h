/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What stands in a job's way, and what leaves that open. */
#ifndef LML_ANALYSE_POLICY_FINDINGS_H
#define LML_ANALYSE_POLICY_FINDINGS_H

#include "analyse/placement/timeline.h"
#include "model/wait_reason.h"

/* The time at which a blocker lifts that no waiting removes. */
#define NEVER_LIFTS WHEN_IDLE

/* Times are in minutes and memory in MiB, as in Slurm's limits. */
struct limit_figures {
    const char *name; /* "GrpTRES"; NULL if there are no figures */
    const char *tres; /* "cpu"; NULL for a limit on jobs or on time */
    int64_t limit, used, asked;
};

struct blocker {
    enum wait_cause cause;
    char *text;       /* whole sentences */
    int64_t lifts_s;  /* a time on the timeline; NEVER_LIFTS; or NONE if that cannot be told */
    struct ints jobs; /* those that the job waits for, as indices in the snapshot */
    struct limit_figures figures;
};

/* A zeroed struct is empty. */
struct findings {
    struct VEC_OF(struct blocker) blockers;
    struct notes unknowns; /* what may keep the job from starting, for all we know */
    struct notes caveats;  /* what is taken for granted, and changes no verdict */
    bool may_be_refused;   /* by one of the unknowns, so that no waiting would help */
};

/* Add a blocker, which is on loan until the next is added. */
struct blocker *findings_block(struct findings *findings, enum wait_cause cause, int64_t lifts_s,
                               const char *format, ...) PRINTF_LIKE(4, 5);

/* Add to the blocker's text "Job 3 WHAT at 04:45.", for its jobs and the time when it lifts. Give
 * the words for one job and for several, as "frees enough" and "free enough". */
void blocker_tell_when(struct blocker *blocker, const struct snapshot *snap, const char *of_one,
                       const char *of_several);

/* Append "3", "3 and 4", or "3, 4, 5 and 7 more". */
void findings_name_jobs(struct strbuf *out, const struct snapshot *snap, const struct ints *jobs);

/* Copy all of from, but no blocker whose text is there already. */
void findings_add_all(struct findings *findings, const struct findings *from);

/* When the last blocker lifts: 0 without any; else NEVER_LIFTS, NONE or a time, in this order. */
int64_t findings_lift_s(const struct findings *findings);

bool findings_have(const struct findings *findings, enum wait_cause cause);

/* Whether the job waits even if there is room: for a hold, a dependency or a limit. */
bool findings_hold_job_back(const struct findings *findings);

/* Leaves the findings empty. */
void findings_release(struct findings *findings);

#endif
