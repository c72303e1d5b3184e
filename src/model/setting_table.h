/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each of Slurm's keys and flags, by what it means for whether a job starts.
 *
 * A record's member "unmodelled" lists, with commas, the record's settings that are set, and are
 * either not modelled or not in the table: "AllocNodes,SchedulerParameters=assoc_limit_stop". */
#ifndef LML_MODEL_SETTING_TABLE_H
#define LML_MODEL_SETTING_TABLE_H

#include "model/records.h"
#include "util/notes.h"

/* The jobs for which a setting that is not modelled could matter. */
enum bearing {
    BEARS_ON_ANY_JOB = 1 << 0,
    BEARS_ON_SEVERAL_NODES = 1 << 1,
    BEARS_ON_NODE_RANGE = 1 << 2,
    BEARS_ON_SWITCH_COUNT = 1 << 3, /* --switches */
    BEARS_ON_SHARES = 1 << 4,       /* of GPUs: shards or MPS */
    BEARS_ON_LICENSES = 1 << 5,
    BEARS_ON_FEATURES = 1 << 6,
    BEARS_ON_BOOTING = 1 << 7,       /* some node of the partition is powered down */
    BEARS_ON_SUBMITTED = 1 << 8,     /* the job is in the queue already */
    BEARS_ON_SEVERAL_TREES = 1 << 9, /* the job has several nodes, and no switch joins all */

    /* The next five bear on whether a job may start, and not on whether there is room. */
    BEARS_ON_ANY_START = 1 << 10,
    BEARS_ON_SUBMISSION = 1 << 11, /* sbatch has not yet accepted the job */
    BEARS_ON_CLOSED_PARTITION = 1 << 12,
    BEARS_ON_QUEUE = 1 << 13, /* other jobs are in line */
    BEARS_ON_LICENSE_QUEUE = 1 << 14,

    /* For settings_tell(): leave out the settings that can only hold a job back. */
    ONLY_WHAT_MAY_HELP = 1 << 15
};

/* For a reader: if the key is set, add to *unmodelled the key or each flag of its value that is not
 * modelled or not in the table. key and value are as scontrol shows them. value may be NULL. */
void setting_note(struct pool *pool, const char **unmodelled, enum kind kind, const char *key,
                  const char *value);

/* The same for a setting whose value is a number, or a yes or no. */
static inline void setting_note_if(struct pool *pool, const char **unmodelled, enum kind kind,
                                   const char *key, bool is_set)
{
    setting_note(pool, unmodelled, kind, key, is_set ? "YES" : NULL);
}

/* The same for an option of a job that is yet to be submitted. name has no dashes. */
void setting_note_option(struct pool *pool, const char **unmodelled, const char *name,
                         const char *value);

/* Add a sentence for each of the record's unmodelled settings that has one of these bearings: "The
 * cluster sets X, which is not modelled." record may be NULL. Returns whether there is any. */
bool settings_tell(struct notes *notes, enum kind kind, const void *record, unsigned bearings);

/* The result of settings_tell(), without the sentences. */
bool settings_bear_on(enum kind kind, const void *record, unsigned bearings);

#endif
