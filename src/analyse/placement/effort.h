/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The work that a placer does, counted in steps so that the same input gives the same result. A
 * step is about one look at one node.
 *
 * For each question, the placer always makes a few passes over the nodes. Where those passes do not
 * decide the question, the placer searches through combinations of leaves, of nodes or of
 * components. Such a search stops at the allowance, and leaves the question undecided. */
#ifndef LML_ANALYSE_PLACEMENT_EFFORT_H
#define LML_ANALYSE_PLACEMENT_EFFORT_H

#include <stdbool.h>
#include <stdint.h>

enum {
    LEAST_ALLOWANCE = 16 << 10, /* enough to try all combinations of a few leaves */
    FULL_ALLOWANCE = 16 << 20,
    STEPS_TO_SORT = 8 /* for each node */
};

struct effort {
    int64_t steps;          /* taken so far, for all questions */
    int64_t allowance;      /* for one question */
    int64_t question_start; /* the steps taken before the question at hand */
};

static inline void effort_begin_question(struct effort *effort)
{
    effort->question_start = effort->steps;
}

static inline bool effort_is_spent(const struct effort *effort)
{
    return effort->steps - effort->question_start > effort->allowance;
}

#endif
