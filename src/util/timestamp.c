/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/timestamp.h"

#include <inttypes.h>

#include <stdbool.h>

#include "util/text.h"

enum {
    TM_FIRST_YEAR = 1900,  /* struct tm counts years from here, and months from 0 */
    MAX_DURATION = 9999999 /* in days, and in hours */
};

/* libc is asked only for dates, and always at noon. If TZ names a zone with leap seconds, such
 * as right/UTC, timegm() and gmtime_r() count those. That shifts the time of day, but it never
 * moves noon to another date. */
enum {
    NOON_HOUR = 12
};

int64_t timestamp_from_epoch(time_t instant)
{
    struct tm local;
    int64_t timestamp;

    if (instant <= 0)
        return -1;
    if (!localtime_r(&instant, &local))
        return -1;
    timestamp = instant + local.tm_gmtoff;
    if (timestamp < 0 || timestamp > TIMESTAMP_MAX)
        return -1;
    return timestamp;
}

/* Read a number and step over it; -1 if there is none from low to high. */
static int scan_between(const char **at, int low, int high)
{
    int64_t value = text_scan_number(at);

    return value >= low && value <= high ? (int)value : -1;
}

/* Step over the character c, if that is next. */
static bool skip(const char **at, char c)
{
    if (**at != c)
        return false;
    (*at)++;
    return true;
}

/* Read "YYYY-MM-DD" as days since 1970-01-01 and step over it; -1 if it is no such date. */
static int64_t scan_date(const char **at)
{
    struct tm noon = { .tm_hour = NOON_HOUR };
    int year, month, day;
    time_t seconds;

    year = scan_between(at, 1970, 9999);
    if (year < 0 || !skip(at, '-'))
        return -1;
    month = scan_between(at, 1, 12);
    if (month < 0 || !skip(at, '-'))
        return -1;
    day = scan_between(at, 1, 31);
    if (day < 0)
        return -1;

    noon.tm_year = year - TM_FIRST_YEAR;
    noon.tm_mon = month - 1;
    noon.tm_mday = day;
    seconds = timegm(&noon);
    if (seconds < 0 || noon.tm_mday != day) /* timegm() turns February 30th into a day of March */
        return -1;
    return seconds / DAY_S;
}

/* The seconds in a text that is just "HH:MM:SS"; otherwise -1. */
static int64_t parse_clock(const char *text, int max_hours)
{
    int64_t hours, minutes, seconds;

    hours = scan_between(&text, 0, max_hours);
    if (hours < 0 || !skip(&text, ':'))
        return -1;
    minutes = scan_between(&text, 0, 59);
    if (minutes < 0 || !skip(&text, ':'))
        return -1;
    seconds = scan_between(&text, 0, 59);
    if (seconds < 0 || *text)
        return -1;
    return hours * HOUR_S + minutes * MINUTE_S + seconds;
}

int64_t timestamp_parse(const char *text)
{
    int64_t days, clock_s;

    if (!text)
        return -1;
    days = scan_date(&text);
    if (days < 0)
        return -1;
    if (*text != ' ' && *text != 'T')
        return -1;
    clock_s = parse_clock(text + 1, 23);
    if (clock_s < 0)
        return -1;
    return days * DAY_S + clock_s;
}

static void put_two_digits(char *at, int value)
{
    at[0] = (char)('0' + value / 10);
    at[1] = (char)('0' + value % 10);
}

void timestamp_format(struct strbuf *out, int64_t timestamp)
{
    char text[] = "YYYY-MM-DD HH:MM:SS";
    int clock_s = (int)(timestamp % DAY_S);
    time_t noon = timestamp - clock_s + NOON_HOUR * HOUR_S;
    struct tm date;
    int year;

    gmtime_r(&noon, &date);
    year = date.tm_year + TM_FIRST_YEAR;

    /* This runs several times for each job, and strftime() would double its cost. */
    put_two_digits(text, year / 100);
    put_two_digits(text + 2, year % 100);
    put_two_digits(text + 5, date.tm_mon + 1);
    put_two_digits(text + 8, date.tm_mday);
    put_two_digits(text + 11, clock_s / HOUR_S);
    put_two_digits(text + 14, clock_s % HOUR_S / MINUTE_S);
    put_two_digits(text + 17, clock_s % MINUTE_S);
    strbuf_add(out, text, sizeof text - 1);
}

int64_t duration_parse(const char *text)
{
    const char *clock = text;
    int64_t days, clock_s;

    if (!text)
        return -1;
    days = scan_between(&clock, 0, MAX_DURATION);
    if (days < 0 || !skip(&clock, '-')) {
        days = 0;
        clock = text;
    }
    clock_s = parse_clock(clock, MAX_DURATION);
    if (clock_s < 0)
        return -1;
    return days * DAY_S + clock_s;
}

void duration_format(struct strbuf *out, int64_t seconds)
{
    int clock_s = (int)(seconds % DAY_S);

    if (seconds >= DAY_S)
        strbuf_printf(out, "%" PRId64 "-", seconds / DAY_S);
    strbuf_printf(out, "%02d:%02d:%02d", clock_s / HOUR_S, clock_s % HOUR_S / MINUTE_S,
                  clock_s % MINUTE_S);
}
