/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "write/text/table/terminal.h"

static void expect_lines(const char *text, int width, const char *wanted)
{
    char *got = wrap_text(text, width);

    EXPECT_TEXT(got, wanted);
    free(got);
}

START_TEST(lines_break_after_commas_and_at_blanks)
{
    expect_lines("n1,n2,n3", 8, "n1,n2,n3");
    expect_lines("n1,n2,n3", 7, "n1,n2,\nn3");
    expect_lines("7 (bad disk)", 6, "7 (bad\ndisk)");
}
END_TEST

START_TEST(a_word_that_is_too_long_is_cut)
{
    expect_lines("abcdefghij", 4, "abcd\nefgh\nij");
}
END_TEST

START_TEST(an_unprintable_byte_is_as_wide_as_its_escape)
{
    ck_assert_int_eq(wrap_width_of("a\001"), strlen("a\\x01"));
}
END_TEST

SUITE("terminal", lines_break_after_commas_and_at_blanks, a_word_that_is_too_long_is_cut,
      an_unprintable_byte_is_as_wide_as_its_escape)
