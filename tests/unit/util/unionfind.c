/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "util/unionfind.h"

enum {
    MEMBERS = 30
};

/* The slow way: every member carries the smallest of its set. */
static void join_by_relabelling(int *smallest, int a, int b)
{
    int low = smallest[a] < smallest[b] ? smallest[a] : smallest[b];
    int high = smallest[a] < smallest[b] ? smallest[b] : smallest[a];

    for (int i = 0; i < MEMBERS; i++) {
        if (smallest[i] == high)
            smallest[i] = low;
    }
}

START_TEST(the_smallest_member_stands_for_its_set)
{
    while (rng_next_seed(200)) {
        int *sets = unionfind_create(MEMBERS);
        int smallest[MEMBERS];

        for (int i = 0; i < MEMBERS; i++)
            smallest[i] = i;
        for (int joins = rng_below(MEMBERS); joins > 0; joins--) {
            int a = rng_below(MEMBERS);
            int b = rng_below(MEMBERS);

            unionfind_join(sets, a, b);
            join_by_relabelling(smallest, a, b);
        }
        for (int i = 0; i < MEMBERS; i++)
            EXPECT(unionfind_root(sets, i) == smallest[i]);
        free(sets);
    }
}
END_TEST

SUITE("unionfind", the_smallest_member_stands_for_its_set)
