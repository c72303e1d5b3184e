/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The backfill windows: how much a new job could have right now in each partition, and for how
 * long. The job is last in line, has the default QOS and the default memory, and preempts nobody.
 * Access and the limits of accounts and QOS depend on the user, and do not count. */
#ifndef LML_ANALYSE_BACKFILL_BACKFILL_H
#define LML_ANALYSE_BACKFILL_BACKFILL_H

#include "model/filter.h"

/* Each amount is that of the largest job of its kind that starts, or 0. */
struct window {
    int64_t length_s;    /* whole minutes; NONE for no limit */
    int64_t nodes;       /* -N */
    int64_t cpus;        /* -n, on so many nodes */
    int64_t whole_nodes; /* -N with --exclusive */
    int64_t gpus; /* --gpus, on the most nodes with a GPU; NONE if Slurm refuses the option */

    int leaf; /* the leaf or block with the most nodes, as an index of a switch; or -1 */
    int64_t leaf_nodes;
};

struct windows VEC_OF(struct window);

struct partition_windows {
    const char *name;
    struct windows windows; /* the shortest and largest first */
    struct notes doubts;    /* what may keep a job from these windows */
    struct notes unknowns;  /* what may leave a job more than these windows */
};

/* A zeroed struct is empty. */
struct backfill {
    struct VEC_OF(struct partition_windows) partitions;
    struct notes caveats; /* what is taken for granted, and why a partition starts no job */
    bool has_gpus;        /* some chosen node has a GPU */
};

/* Fill the zeroed backfill for each partition that has a chosen node. partitions is a list with
 * commas that narrows these, or NULL. The result borrows from snap, and needs backfill_release()
 * even after a failure. Returns -1 and fills err if a partition or a reservation is unreadable, or
 * the input is past a limit. */
int backfill_find(struct backfill *backfill, const struct snapshot *snap,
                  const struct selection *selection, const char *partitions, struct error *err);
void backfill_release(struct backfill *backfill);

#endif
