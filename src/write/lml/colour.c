/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/lml/colour.h"

#include "util/text.h"
#include "util/xalloc.h"

/* Hues go round a circle, with red, green and blue a third apart. */
enum {
    SIXTH = 256,
    CIRCLE = 6 * SIXTH,
    GOLDEN_ANGLE = 587, /* steps of this size stay far from all earlier hues */
    FIRST_GREEN = 290,
    GREENS = 440
};

/* The values of the strongest and of the weakest of the three channels. */
struct shade {
    unsigned high, low;
};

static const struct shade shades[] = { { 242, 110 }, { 214, 62 }, { 250, 160 } };

/* The value of a numeric id; a hash of any other. */
static uint64_t number_of(const char *id)
{
    uint64_t number = 0;

    for (; *id; id++)
        number = number * 10 + (unsigned char)(text_is_digit(*id) ? *id - '0' : *id);
    return number;
}

/* A channel is full within a sixth of its own hue, and fades out over the next sixth. */
static unsigned channel_value(unsigned hue, unsigned own_hue, struct shade shade)
{
    unsigned turn = (hue + CIRCLE - own_hue) % CIRCLE;
    unsigned distance = MIN(turn, CIRCLE - turn);
    unsigned strength = distance < 2 * SIXTH ? MIN(2 * SIXTH - distance, SIXTH) : 0;

    return shade.low + (shade.high - shade.low) * strength / SIXTH;
}

static unsigned hue_of(uint64_t number)
{
    return (unsigned)(number % CIRCLE * GOLDEN_ANGLE % CIRCLE);
}

static struct colour colour_of_hue(unsigned hue, uint64_t number)
{
    static const char hex[] = "0123456789ABCDEF";
    struct shade shade = shades[number % ARRAY_LEN(shades)];
    struct colour colour = { "#" };

    for (unsigned channel = 0; channel < 3; channel++) {
        unsigned value = channel_value(hue, channel * 2 * SIXTH, shade);

        colour.text[1 + 2 * channel] = hex[value / 16];
        colour.text[2 + 2 * channel] = hex[value % 16];
    }
    return colour;
}

struct colour colour_of_job(const char *id)
{
    uint64_t number = number_of(id);

    return colour_of_hue(hue_of(number), number);
}

struct colour colour_of_job_never_green(const char *id)
{
    uint64_t number = number_of(id);
    unsigned hue = hue_of(number);

    if (hue >= FIRST_GREEN && hue < FIRST_GREEN + GREENS)
        hue = FIRST_GREEN + GREENS + (hue - FIRST_GREEN) * (CIRCLE - GREENS) / GREENS;
    return colour_of_hue(hue, number);
}

const char *colour_of_condition(enum node_condition condition)
{
    static const char *const colours[NODE_CONDITION_COUNT] = {
        [NODE_UP] = COLOUR_IDLE,     [NODE_DOWN] = "#A00018",     [NODE_DRAINED] = "#555555",
        [NODE_DRAINING] = "#8A5A00", [NODE_RESERVED] = "#27307A", [NODE_OFF] = "#101418",
    };

    return colours[condition];
}
