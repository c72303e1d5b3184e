/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "util/heap.h"

/* The entries of the test have one decimal digit in each member, so their order is this one's. */
static int as_number(struct heap_entry entry)
{
    return (int)entry.rank * 100 + (int)entry.tie * 10 + entry.item;
}

START_TEST(the_lowest_entry_comes_out_first)
{
    while (rng_next_seed(50)) {
        struct heap heap = { 0 };
        struct heap_entry entry;
        int held[1000] = { 0 };

        for (int step = 0; step < 300 || heap.n > 0; step++) {
            if (step < 300 && rng_chance(70)) {
                entry.rank = rng_below(3);
                entry.tie = rng_below(3);
                entry.item = rng_below(10);
                heap_push(&heap, entry);
                held[as_number(entry)]++;
            } else if (heap_pop(&heap, &entry)) {
                for (int lower = 0; lower < as_number(entry); lower++)
                    EXPECT(held[lower] == 0);
                EXPECT(held[as_number(entry)] > 0);
                held[as_number(entry)]--;
            }
        }
        EXPECT(!heap_pop(&heap, &entry));
        for (int i = 0; i < ARRAY_LEN(held); i++)
            EXPECT(held[i] == 0);
        free(heap.v);
    }
}
END_TEST

SUITE("heap", the_lowest_entry_comes_out_first)
