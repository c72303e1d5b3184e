/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/colour.h"

#include "util/text.h"

struct colour colour_of_job(const char *id)
{
    static const struct {
        unsigned high, low; /* the strongest and the weakest of the three channels */
    } shades[] = { { 242, 110 }, { 214, 62 }, { 250, 160 } };
    struct colour colour = { "#" };
    uint64_t number = 0;
    unsigned hue, high, low;

    for (; *id; id++) /* for Slurm's ids, their value */
        number = number * 10 + (unsigned char)(text_is_digit(*id) ? *id - '0' : *id);
    high = shades[number % 3].high;
    low = shades[number % 3].low;
    hue = (unsigned)(number % 1536 * 587 % 1536); /* steps of the golden angle; 256 is 60 degrees */
    for (unsigned channel = 0; channel < 3; channel++) {
        unsigned turn = (hue + 1536 - channel * 512) % 1536;
        unsigned away = turn < 768 ? turn : 1536 - turn; /* from the channel's own hue */
        unsigned part = away <= 256 ? 256 : away < 512 ? 512 - away : 0;
        unsigned value = low + (high - low) * part / 256;

        colour.text[1 + 2 * channel] = "0123456789ABCDEF"[value / 16];
        colour.text[2 + 2 * channel] = "0123456789ABCDEF"[value % 16];
    }
    return colour;
}

const char *colour_of_condition(enum node_condition condition)
{
    static const char *const colours[NODE_CONDITION_COUNT] = {
        [NODE_UP] = COLOUR_IDLE,     [NODE_DOWN] = "#A00018",     [NODE_DRAINED] = "#555555",
        [NODE_DRAINING] = "#8A5A00", [NODE_RESERVED] = "#27307A", [NODE_OFF] = "#101418",
    };

    return colours[condition];
}
