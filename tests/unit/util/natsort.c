/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "util/natsort.h"

static int sign(const char *a, const char *b)
{
    return ORDER(natsort_compare(a, b), 0);
}

START_TEST(names_are_in_the_order_that_people_count_in)
{
    static const char *const rising[] = {
        "",
        "9",
        "10",
        "a",
        "B",
        "c",
        "n",
        "n-1",
        "n0",
        "n00",
        "N1",
        "n01",
        "n1",
        "n1a",
        "n2",
        "n09",
        "n010",
        "n18446744073709551615",
        "n18446744073709551616",
        "n_1",
        "na",
        "r2n10",
        "r10n2",
        "\xc3\xa9",
    };

    for (int i = 0; i < ARRAY_LEN(rising); i++) {
        for (int j = 0; j < ARRAY_LEN(rising); j++)
            ck_assert_msg(sign(rising[i], rising[j]) == ORDER(i, j), "%s, %s", rising[i],
                          rising[j]);
    }
}
END_TEST

/* An order is total if, once sorted, every pair compares as its places do. */
START_TEST(the_order_is_total)
{
    while (rng_next_seed(40)) {
        struct strtab names = { 0 };
        struct strbuf name = { 0 };
        struct names *sorted = &names.strings;

        for (int i = 0; i < 150; i++) {
            rng_word(&name, "00019aAb-_:/\xe9", 5);
            strtab_add(&names, name.data);
        }
        vec_sort(sorted, natsort_compare_first);
        for (int i = 0; i < sorted->n; i++) {
            for (int j = 0; j < sorted->n; j++)
                EXPECT(sign(sorted->v[i], sorted->v[j]) == ORDER(i, j));
        }
        strbuf_release(&name);
        strtab_release(&names);
    }
}
END_TEST

SUITE("natsort", names_are_in_the_order_that_people_count_in, the_order_is_total)
