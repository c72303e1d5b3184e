/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/moment.h"

#include "util/text.h"
#include "util/timestamp.h"

/* A smaller number is more likely a time in some other format, such as %H%M%S or %Y%m%d. */
#define FIRST_PLAUSIBLE_EPOCH INT64_C(500000000) /* 1985 */
#define LAST_PLAUSIBLE_EPOCH INT64_C(9999999999)

struct moment moment_here(time_t instant)
{
    int64_t local = timestamp_from_epoch(instant);

    return local < 0 ? MOMENT_UNKNOWN : (struct moment){ local, instant };
}

struct moment moment_in_utc(int64_t instant)
{
    if (instant <= 0 || instant > TIMESTAMP_MAX)
        return MOMENT_UNKNOWN;
    return (struct moment){ instant, instant };
}

struct moment moment_parse(const char *text)
{
    int64_t number = text_number(text);

    if (number >= FIRST_PLAUSIBLE_EPOCH && number <= LAST_PLAUSIBLE_EPOCH)
        return moment_in_utc(number);
    return (struct moment){ timestamp_parse(text), -1 };
}

int64_t moment_minus(struct moment later, struct moment earlier)
{
    if (later.epoch >= 0 && earlier.epoch >= 0)
        return later.epoch - earlier.epoch;
    return later.local - earlier.local;
}

bool moment_equal(struct moment a, struct moment b)
{
    if (!moment_is_known(a) || !moment_is_known(b))
        return moment_is_known(a) == moment_is_known(b);
    return moment_minus(a, b) == 0;
}

struct moment moment_plus(struct moment moment, int64_t seconds)
{
    if (!moment_is_known(moment) || seconds > TIMESTAMP_MAX - moment.local)
        return MOMENT_UNKNOWN;
    moment.local += seconds;
    if (moment.epoch >= 0)
        moment.epoch += seconds;
    return moment;
}

struct moment moment_latest(struct moment a, struct moment b)
{
    if (!moment_is_known(a) || !moment_is_known(b))
        return moment_is_known(a) ? a : b;
    return moment_minus(b, a) > 0 ? b : a;
}
