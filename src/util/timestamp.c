/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/timestamp.h"

#include <inttypes.h>
#include <stdbool.h>

#include "util/digits.h"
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

/* The jobs of a cluster have a few dates between them, so libc's answers are kept. */
enum {
    MONTHS = 12,
    KNOWN_DATES = 32,
    DATE_LEN = sizeof "YYYY-MM-DD" - 1
};

/* Days count from 1970-01-01. */
struct known_month {
    int year;
    int64_t first, end;
};

struct known_date {
    int64_t day;
    char text[DATE_LEN + 1];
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

/* The days from 1970-01-01 to the first of a month, from 1 to 13. */
static int64_t start_of_month(int year, int month)
{
    struct tm noon = {
        .tm_year = year - TM_FIRST_YEAR, .tm_mon = month - 1, .tm_mday = 1, .tm_hour = NOON_HOUR
    };

    return timegm(&noon) / DAY_S;
}

/* The days from 1970-01-01 to a date; -1 if the month is too short for it. */
static int64_t day_of(int year, int month, int day)
{
    static _Thread_local struct known_month known[MONTHS];
    struct known_month *days = &known[month - 1];

    if (days->year != year)
        *days = (struct known_month){ year, start_of_month(year, month),
                                      start_of_month(year, month + 1) };
    return day <= days->end - days->first ? days->first + day - 1 : -1;
}

/* Read "YYYY-MM-DD" as days since 1970-01-01 and step over it; -1 if it is no such date. */
static int64_t scan_date(const char **at)
{
    int year, month, day;

    year = scan_between(at, 1970, 9999);
    if (year < 0 || !skip(at, '-'))
        return -1;
    month = scan_between(at, 1, MONTHS);
    if (month < 0 || !skip(at, '-'))
        return -1;
    day = scan_between(at, 1, 31);
    if (day < 0)
        return -1;
    return day_of(year, month, day);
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

/* "YYYY-MM-DD" for a day since 1970-01-01. */
static const char *date_of(int64_t day)
{
    static _Thread_local struct known_date known[KNOWN_DATES];
    struct known_date *date = &known[(uint64_t)day % KNOWN_DATES];

    if (!date->text[0] || date->day != day) {
        time_t noon = day * DAY_S + NOON_HOUR * HOUR_S;
        struct tm parts;

        gmtime_r(&noon, &parts);
        strftime(date->text, sizeof date->text, "%F", &parts);
        date->day = day;
    }
    return date->text;
}

void timestamp_format(struct strbuf *out, int64_t timestamp)
{
    char clock[] = " HH:MM:SS";
    unsigned clock_s = (unsigned)(timestamp % DAY_S);

    strbuf_add(out, date_of(timestamp / DAY_S), DATE_LEN);
    digits_put(clock + 1, clock_s / HOUR_S, 2);
    digits_put(clock + 4, clock_s % HOUR_S / MINUTE_S, 2);
    digits_put(clock + 7, clock_s % MINUTE_S, 2);
    strbuf_puts(out, clock);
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
