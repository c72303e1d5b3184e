/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/cable.h"

#include <limits.h>

#include "util/natsort.h"
#include "util/text.h"
#include "util/vec.h"

enum {
    MAX_WIDTH = 12
};

static const struct {
    const char *name;
    int mbps;
} speeds[SPEED_COUNT] = {
    [SPEED_SDR] = { "SDR", 2000 },   [SPEED_DDR] = { "DDR", 4000 },
    [SPEED_QDR] = { "QDR", 8000 },   [SPEED_FDR10] = { "FDR10", 10000 },
    [SPEED_FDR] = { "FDR", 13636 },  [SPEED_EDR] = { "EDR", 25000 },
    [SPEED_HDR] = { "HDR", 50000 },  [SPEED_NDR] = { "NDR", 100000 },
    [SPEED_XDR] = { "XDR", 200000 },
};

static enum lane_speed parse_speed(const char *text)
{
    for (enum lane_speed speed = SPEED_SDR; speed < SPEED_COUNT; speed++) {
        const char *rest =
            *text == *speeds[speed].name ? text_after(text, speeds[speed].name) : NULL;

        if (rest && !text_is_alnum(*rest))
            return speed;
    }
    return SPEED_UNKNOWN;
}

struct link_rate link_rate_parse(const char *text)
{
    struct link_rate rate = { 0 };
    int64_t width = text_scan_number(&text);

    if (width > 0 && width <= MAX_WIDTH && *text == 'x')
        rate.width = (int)width;
    while (*text == '?' || *text == 'x')
        text++;
    rate.speed = parse_speed(text_skip_blanks(text));
    return rate;
}

void link_rate_format(struct strbuf *out, struct link_rate rate)
{
    if (rate.width > 0)
        strbuf_number(out, (uint64_t)rate.width, 0);
    else
        strbuf_putc(out, '?');
    strbuf_putc(out, 'x');
    strbuf_puts(out, text_or(lane_speed_name(rate.speed), "?"));
}

const char *lane_speed_name(enum lane_speed speed)
{
    return speeds[speed].name;
}

int link_rate_mbps(struct link_rate rate)
{
    return rate.width * speeds[rate.speed].mbps;
}

struct link_rate link_rate_merge(struct link_rate a, struct link_rate b)
{
    return (struct link_rate){ MAX(a.width, b.width), MAX(a.speed, b.speed) };
}

enum {
    NO_SWITCH = INT_MAX - 1 /* as an index, sorts after every real switch */
};

static int switch_of(const struct cable_end *end)
{
    return cable_end_is_switch(end) ? end->index : NO_SWITCH;
}

int cable_end_compare(const struct cable_end *a, const struct cable_end *b)
{
    int order = ORDER(switch_of(a), switch_of(b));

    if (order == 0 && !cable_end_is_switch(a)) {
        order = natsort_compare(text_or(a->name, ""), text_or(b->name, ""));
        if (order == 0)
            order = natsort_compare(a->adapter, b->adapter);
    }
    return order != 0 ? order : ORDER(a->port, b->port);
}

/* How many cables start at a switch with an index below sw. */
static int count_before(struct cables all, int sw)
{
    int low = 0, high = all.n;

    while (low < high) {
        int middle = low + (high - low) / 2;

        if (switch_of(&all.v[middle].ends[0]) < sw)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct cables cables_from(struct cables all, int sw)
{
    int wanted = sw < 0 ? NO_SWITCH : sw;
    int first = count_before(all, wanted);
    int count = count_before(all, wanted + 1) - first;

    return (struct cables){ count > 0 ? all.v + first : NULL, count };
}
