/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/link_rate.h"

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
