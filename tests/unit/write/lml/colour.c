/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include <stdio.h>

#include "write/lml/colour.h"

enum {
    CLEARLY = 64 /* a distance in RGB: a quarter of one channel's range */
};

static bool differ_clearly(const char *a, const char *b)
{
    long x = strtol(a + 1, NULL, 16), y = strtol(b + 1, NULL, 16), sum = 0;

    EXPECT(strlen(a) == 7 && strspn(a + 1, "0123456789ABCDEF") == 6);
    for (int shift = 0; shift < 24; shift += 8) {
        long gap = (x >> shift & 255) - (y >> shift & 255);

        sum += gap * gap;
    }
    return sum >= (long)CLEARLY * CLEARLY;
}

static struct colour colour_of(int id)
{
    char text[16];

    snprintf(text, sizeof text, "%d", id);
    return colour_of_job(text);
}

START_TEST(a_job_is_not_mistaken_for_its_neighbours_or_for_a_state)
{
    while (rng_next_seed(10000)) {
        int id = rng_chance(50) ? rng_current_seed() : rng_between(1, 67000000);
        struct colour colour = colour_of(id);

        for (int step = 1; step <= 2; step++)
            EXPECT(differ_clearly(colour.text, colour_of(id + step).text));
        for (enum node_condition condition = 0; condition < NODE_CONDITION_COUNT; condition++)
            EXPECT(differ_clearly(colour.text, colour_of_condition(condition)));
        EXPECT(differ_clearly(colour.text, COLOUR_HIDDEN));
    }
}
END_TEST

START_TEST(states_are_told_apart)
{
    for (enum node_condition a = 0; a < NODE_CONDITION_COUNT; a++) {
        for (enum node_condition b = 0; b < a; b++)
            EXPECT(differ_clearly(colour_of_condition(a), colour_of_condition(b)));
        EXPECT(differ_clearly(colour_of_condition(a), COLOUR_HIDDEN));
    }
}
END_TEST

SUITE("colour", a_job_is_not_mistaken_for_its_neighbours_or_for_a_state, states_are_told_apart)
