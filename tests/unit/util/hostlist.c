/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "util/hostlist.h"

/* Replace out by the hosts of list, each followed by a blank. */
static const char *expand(struct strbuf *out, const char *list)
{
    struct hostlist_walk walk;
    struct error err;
    int left = hostlist_count(list, &err);

    strbuf_truncate(out, 0);
    EXPECT(left >= 0);
    hostlist_begin(&walk, list);
    for (const char *host; (host = hostlist_next(&walk)); left--)
        strbuf_printf(out, "%s ", host);
    EXPECT(left == 0);
    return strbuf_str(out);
}

START_TEST(lists_expand_as_written)
{
    struct strbuf out = { 0 };

    EXPECT_TEXT(expand(&out, NULL), "");
    EXPECT_TEXT(expand(&out, ",a,, b\na,"), "a b a ");
    EXPECT_TEXT(expand(&out, "n[9-11,007,098-100]"), "n9 n10 n11 n007 n098 n099 n100 ");
    EXPECT_TEXT(expand(&out, "r[1-2]n[3,5]-ib,x"), "r1n3-ib r1n5-ib r2n3-ib r2n5-ib x ");
    strbuf_release(&out);
}
END_TEST

START_TEST(bad_lists_are_refused_before_they_are_expanded)
{
    static const char *const cases[][2] = {
        { "n[1-", "[ without ]" },
        { "n1]", "] without [" },
        { "n[]", "rising ranges" },
        { "n[3-1]", "rising ranges" },
        { "n[1,[2]]", "rising ranges" },
        { "n[a-c]", "rising ranges" },
        { "n[0-250000]", "limit of 250000" },
        { "a[1-200000],b[1-200000]", "limit of 250000" },
        { "n[0-999999999999999999][0-999999999999999999]", "limit of 250000" },
    };
    struct error err;

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        ck_assert_int_eq(hostlist_count(cases[i][0], &err), -1);
        EXPECT_ERROR(err, cases[i][1]);
    }
    ck_assert_int_eq(hostlist_count("n[1-250000]", &err), 250000);
}
END_TEST

START_TEST(runs_fold_only_where_the_padding_allows)
{
    const char *hosts[] = { "n8", "n9", "n10", "n011", "n012", "n13", "login", "m1", "n1" };
    struct strbuf list = { 0 };

    hostlist_format(&list, &(struct names){ hosts, .n = ARRAY_LEN(hosts) });
    EXPECT_TEXT(list.data, "n[8-10,011-012,13],login,m1,n1");
    strbuf_release(&list);
}
END_TEST

START_TEST(formatting_and_expanding_is_the_identity)
{
    while (rng_next_seed(2000)) {
        struct strbuf wanted = { 0 }, list = { 0 }, got = { 0 };
        struct draft store = { 0 };
        struct names names = { 0 };

        for (int runs = rng_between(1, 6); runs > 0; runs--) {
            const char *stem = RNG_PICK("n", "n", "", "r1n", "n-", "n99999999999999999");
            const char *tail = RNG_PICK("", "", "", "-ib");
            int width = rng_below(4), first = rng_below(2) * 90;

            first += rng_below(12);
            for (int i = first, last = first + rng_below(5); i <= last; i++) {
                vec_push(&names, draft_text(&store, "%s%0*d%s", stem, width, i, tail));
                strbuf_printf(&wanted, "%s ", names.v[names.n - 1]);
            }
        }
        hostlist_format(&list, &names);
        EXPECT_TEXT(expand(&got, list.data), wanted.data);
        strbuf_release(&wanted);
        strbuf_release(&list);
        strbuf_release(&got);
        draft_release(&store);
        free(names.v);
    }
}
END_TEST

START_TEST(whatever_is_accepted_expands_to_the_count_given)
{
    struct strbuf list = { 0 }, out = { 0 };
    struct error err;
    int with_brackets = 0;

    while (rng_next_seed(100000)) {
        rng_word(&list, "n019[[]]-, ", 9);
        if (hostlist_count(list.data, &err) >= 0) {
            expand(&out, list.data);
            with_brackets += strchr(list.data, '[') != NULL;
        }
    }
    ck_assert_int_gt(with_brackets, 100);
    strbuf_release(&list);
    strbuf_release(&out);
}
END_TEST

SUITE("hostlist", lists_expand_as_written, bad_lists_are_refused_before_they_are_expanded,
      runs_fold_only_where_the_padding_allows, formatting_and_expanding_is_the_identity,
      whatever_is_accepted_expands_to_the_count_given)
