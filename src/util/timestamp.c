/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/timestamp.h"

#include <stdbool.h>

#include "util/text.h"

enum {
    DAY_S = 86400,
    ERA_DAYS = 146097, /* 400 years */
    EPOCH_DAY = 719468 /* 1970-01-01, counted from 0000-03-01 */
};

int64_t timestamp_from_epoch(time_t instant)
{
    struct tm local;
    int64_t civil;

    if (instant <= 0 || !localtime_r(&instant, &local))
        return -1;
    civil = instant + local.tm_gmtoff;
    return civil >= 0 && civil <= TIMESTAMP_MAX ? civil : -1;
}

/* Years start in March here, which puts the leap day last. gmtime_r() would do, but takes a
 * lock and, in the "right" time zones, counts leap seconds. */
static int64_t days_before_year(int64_t year)
{
    return year * 365 + year / 4 - year / 100 + year / 400;
}

static int64_t days_before_month(int64_t months_since_march)
{
    return (153 * months_since_march + 2) / 5;
}

/* Read a number from low to high, and then the separator unless that is NUL. */
static bool scan(const char **at, int64_t *value, int low, int high, char separator)
{
    *value = text_scan_number(at);
    if (*value < low || *value > high)
        return false;
    return !separator || *(*at)++ == separator;
}

static int64_t parse_clock(const char *at, int max_hours)
{
    int64_t h, m, s;

    if (!scan(&at, &h, 0, max_hours, ':') || !scan(&at, &m, 0, 59, ':') ||
        !scan(&at, &s, 0, 59, 0) || *at)
        return -1;
    return h * 3600 + m * 60 + s;
}

static int64_t first_day_of(int64_t year, int64_t month)
{
    return days_before_year(year - (month < 3)) + days_before_month((month + 9) % 12) - EPOCH_DAY;
}

int64_t timestamp_parse(const char *text)
{
    int64_t year, month, day, clock;

    if (!text || !scan(&text, &year, 1970, 9999, '-') || !scan(&text, &month, 1, 12, '-') ||
        !scan(&text, &day, 1, 31, 0) || (*text != ' ' && *text != 'T'))
        return -1;
    clock = parse_clock(text + 1, 23);
    day += first_day_of(year, month) - 1;
    return clock < 0 || day >= first_day_of(year, month + 1) ? -1 : day * DAY_S + clock;
}

static void put_pair(char *at, int64_t value)
{
    at[0] = (char)('0' + value / 10);
    at[1] = (char)('0' + value % 10);
}

void timestamp_format(struct strbuf *out, int64_t civil)
{
    char text[] = "YYYY-MM-DD HH:MM:SS";
    int64_t day = civil / DAY_S + EPOCH_DAY;
    int64_t year = (day + 2) * 400 / ERA_DAYS, month;

    if (days_before_year(year) > day)
        year--;
    day -= days_before_year(year);
    month = (5 * day + 2) / 153;
    year += month >= 10;
    put_pair(text, year / 100);
    put_pair(text + 2, year % 100);
    put_pair(text + 5, (month + 2) % 12 + 1);
    put_pair(text + 8, day - days_before_month(month) + 1);
    put_pair(text + 11, civil % DAY_S / 3600);
    put_pair(text + 14, civil % 3600 / 60);
    put_pair(text + 17, civil % 60);
    strbuf_add(out, text, sizeof text - 1);
}

int64_t duration_parse(const char *text)
{
    const char *at = text;
    int64_t days, clock;

    if (!text)
        return -1;
    if (!scan(&at, &days, 0, 9999999, '-')) {
        at = text;
        days = 0;
    }
    clock = parse_clock(at, 9999999);
    return clock < 0 ? -1 : days * DAY_S + clock;
}
