/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An input as the text that jansson asks for. That text differs from the file in two ways only: a
 * byte that is not UTF-8 is U+FFFD, and a colour code, no-break space or byte-order mark outside a
 * string is a blank. */
#ifndef LML_READ_JSON_FEED_H
#define LML_READ_JSON_FEED_H

#include <jansson.h>
#include <stdint.h>

#include "read/text/input.h"

/* How much of one record has been parsed, towards the limits. */
struct record_size {
    int64_t bytes; /* without the blanks between tokens */
    int64_t values;
};

/* Both return -1 or NULL and fill err, without file and line, if the input ends or is bad. */

/* Step over blanks, and return the character behind them. */
int json_feed_peek(struct input *in, struct error *err);

/* Have jansson parse the next value, for the caller to json_decref(), and add it to size. */
json_t *json_feed_parse(struct input *in, struct record_size *size, struct error *err);

#endif
