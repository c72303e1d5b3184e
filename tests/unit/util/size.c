/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "util/size.h"

START_TEST(sizes_are_read_as_slurm_spells_them)
{
    static const struct {
        const char *text;
        int64_t mib;
    } cases[] = {
        { "0", 0 },
        { "4000", 4000 },
        { "500M", 500 },
        { "62.50G", 64000 },
        { "2gb", 2048 },
        { "1T", 1048576 },
        { "1025K", 2 },
        { "", -1 },
        { "G", -1 },
        { "4X", -1 },
        { "1.5G", -1 },
        { "-1", -1 },
        { "99999999999P", -1 },
    };

    for (int i = 0; i < ARRAY_LEN(cases); i++)
        ck_assert_int_eq(size_parse_mib(cases[i].text), cases[i].mib);
}
END_TEST

START_TEST(a_size_that_is_written_reads_back)
{
    struct strbuf text = { 0 };

    while (rng_next_seed(500)) {
        int64_t mib = (int64_t)rng_below(5000) << rng_below(24);

        strbuf_truncate(&text, 0);
        size_format_mib(&text, mib);
        EXPECT(size_parse_mib(text.data) == mib);
    }
    strbuf_release(&text);
}
END_TEST

SUITE("size", sizes_are_read_as_slurm_spells_them, a_size_that_is_written_reads_back)
