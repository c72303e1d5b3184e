/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "util/timestamp.h"

START_TEST(dates_agree_with_gmtime)
{
    struct strbuf got = { 0 };

    setenv("TZ", "UTC0", 1);
    tzset();
    for (int64_t day = 0; day <= TIMESTAMP_MAX / 86400; day += day < 160000 ? 1 : 97) {
        time_t instant = (time_t)(day * 86400 + rng_below(86400));
        char wanted[32];
        struct tm tm;

        strftime(wanted, sizeof wanted, "%Y-%m-%d %H:%M:%S", gmtime_r(&instant, &tm));
        strbuf_truncate(&got, 0);
        timestamp_format(&got, instant);
        EXPECT_TEXT(got.data, wanted);
        EXPECT(timestamp_parse(wanted) == instant);
    }
    strbuf_release(&got);
}
END_TEST

static void expect_same_moment(const char *text, int64_t timestamp)
{
    struct strbuf got = { 0 };

    ck_assert_int_eq(timestamp_parse(text), timestamp);
    timestamp_format(&got, timestamp);
    EXPECT_TEXT(got.data, text);
    strbuf_release(&got);
}

/* right/UTC counts leap seconds. Without that file of tzdata, it is plain UTC. */
START_TEST(the_time_zone_changes_no_timestamp)
{
    static const char *const zones[] = { "UTC0", "CET-1CEST,M3.5.0,M10.5.0/3", "EAST-14", "WEST12",
                                         "right/UTC" };

    for (int i = 0; i < ARRAY_LEN(zones); i++) {
        setenv("TZ", zones[i], 1);
        tzset();
        expect_same_moment("1970-01-01 00:00:00", 0);
        expect_same_moment("2016-12-31 23:59:59", 1483228799); /* a leap second follows */
        expect_same_moment("2017-01-01 00:00:00", 1483228800);
        expect_same_moment("2024-03-31 02:30:00", 1711852200); /* CET's clocks skip it */
        expect_same_moment("9999-12-31 23:59:59", TIMESTAMP_MAX);
    }
}
END_TEST

START_TEST(an_instant_becomes_what_the_local_clock_shows)
{
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    ck_assert_int_eq(timestamp_from_epoch(1704067200), timestamp_parse("2024-01-01T01:00:00"));
    ck_assert_int_eq(timestamp_from_epoch(1719792000), timestamp_parse("2024-07-01T02:00:00"));
    ck_assert_int_eq(timestamp_from_epoch(0), -1);
}
END_TEST

START_TEST(what_is_no_date_is_refused)
{
    static const char *const bad[] = { "",
                                       "Unknown",
                                       "2024-01-01",
                                       "2024-01-01T",
                                       "2024-13-01T00:00:00",
                                       "2024-01-01T24:00:00",
                                       "2024-01-01T00:00:00Z",
                                       "1969-12-31T23:59:59",
                                       "10000-01-01T00:00:00",
                                       "2016-12-31T23:59:60",
                                       "2024-02-30T00:00:00",
                                       "2023-02-29T00:00:00",
                                       "2100-02-29T00:00:00",
                                       "2024-04-31T00:00:00" };

    for (int i = 0; i < ARRAY_LEN(bad); i++)
        ck_assert_msg(timestamp_parse(bad[i]) == -1, "%s", bad[i]);
    ck_assert_int_eq(timestamp_parse(NULL), -1);
}
END_TEST

START_TEST(durations_may_have_days)
{
    ck_assert_int_eq(duration_parse("01:02:03"), 3723);
    ck_assert_int_eq(duration_parse("2-00:00:01"), 172801);
    ck_assert_int_eq(duration_parse("UNLIMITED"), -1);
    ck_assert_int_eq(duration_parse("1-"), -1);
    ck_assert_int_eq(duration_parse("5"), -1);
}
END_TEST

SUITE("timestamp", dates_agree_with_gmtime, the_time_zone_changes_no_timestamp,
      an_instant_becomes_what_the_local_clock_shows, what_is_no_date_is_refused,
      durations_may_have_days)
