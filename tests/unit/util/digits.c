/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include <inttypes.h>
#include <stdio.h>

#include "util/digits.h"

static void expect_as_printf(uint64_t value, int zeros)
{
    char wanted[32], got[32];
    int count = snprintf(wanted, sizeof wanted, "%" PRIu64, value);

    ck_assert_int_eq(digits_count(value), count);
    snprintf(wanted, sizeof wanted, "%0*" PRIu64, count + zeros, value);
    *digits_put(got, value, count + zeros) = '\0';
    EXPECT_TEXT(got, wanted);
}

START_TEST(numbers_of_every_length_are_spelt_as_by_printf)
{
    for (uint64_t power = 1; power <= UINT64_MAX / 10; power *= 10) {
        expect_as_printf(power - 1, 0);
        expect_as_printf(power, 1);
        expect_as_printf(power * 10 / 7, 2);
    }
    expect_as_printf(UINT64_MAX, 0);
}
END_TEST

SUITE("digits", numbers_of_every_length_are_spelt_as_by_printf)
