/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A list of cables that are slow or missing. link_check.h fills one. */
#ifndef LML_ANALYSE_LINKS_LINK_PROBLEMS_H
#define LML_ANALYSE_LINKS_LINK_PROBLEMS_H

#include "model/snapshot.h"

enum link_problem_kind {
    LINK_SLOW, /* or narrow */
    LINK_MISSING
};

struct link_problem {
    enum link_problem_kind kind;

    /* The host or the leaf comes first. Of a missing cable these are where its like have one, and
     * ports may be unknown; if the like do not agree, there is only the first end. */
    struct cable_end ends[2];
    int end_count;

    const struct cable *cable; /* NULL if it is missing */
    int leaf;                  /* of the snapshot's network, whose nodes suffer; else -1 */
    const char *text;          /* one line, with both ends and without the kind */
};

/* A zeroed one is empty. It borrows from its snapshot. */
struct link_problems {
    struct VEC_OF(struct link_problem) list;
    struct strtab texts; /* private */
};

void link_problems_release(struct link_problems *problems);

/* Its text becomes its ends, a colon, and this explanation. */
void link_problems_add(struct link_problems *problems, const struct snapshot *snap,
                       struct link_problem problem, const char *format, ...) PRINTF_LIKE(4, 5);

/* "slow" or "missing". */
const char *link_problem_kind_name(enum link_problem_kind kind);

#endif
