/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Free enough nodes with the fewest victims, and of those the cheapest.
 *
 * This is the minimum k-union problem, which is NP-hard, so the search has a budget. */
#ifndef LML_ANALYSE_PLACEMENT_VICTIM_SEARCH_H
#define LML_ANALYSE_PLACEMENT_VICTIM_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

#include "util/vec.h"

/* Nodes that are free once all of the same victims are gone. */
struct cover_group {
    struct ints victims; /* at least one */
    int nodes;
};

struct cover {
    struct VEC_OF(struct cover_group) groups;
    struct VEC_OF(double) costs; /* of each victim */
    int need;                    /* at least 1, and at most the nodes of all groups */
};

/* Fill the empty victims with the best choice found, of which no member is superfluous, and
 * take the steps spent off *budget. Returns whether that is proven to be the best there is. */
bool cover_solve(const struct cover *cover, int64_t *budget, struct ints *victims);

#endif
