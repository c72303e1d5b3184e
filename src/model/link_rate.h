/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How fast a cable of InfiniBand runs. */
#ifndef LML_MODEL_LINK_RATE_H
#define LML_MODEL_LINK_RATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "util/strbuf.h"

/* Of one lane, in rising order. */
enum lane_speed {
    SPEED_UNKNOWN,
    SPEED_SDR,
    SPEED_DDR,
    SPEED_QDR,
    SPEED_FDR10,
    SPEED_FDR,
    SPEED_EDR,
    SPEED_HDR,
    SPEED_NDR,
    SPEED_XDR,
    SPEED_COUNT
};

/* A zeroed one is unknown. */
struct link_rate {
    int width; /* in lanes; 0 if that is unknown */
    enum lane_speed speed;
};

/* Read "4xHDR" or "4x HDR" at the start of text. A part that is missing or strange is unknown. */
struct link_rate link_rate_parse(const char *text);

/* Append "4xHDR", with a question mark for a part that is unknown. */
void link_rate_format(struct strbuf *out, struct link_rate rate);

/* "HDR"; NULL if it is unknown. */
const char *lane_speed_name(enum lane_speed speed);

/* The data that it carries, without the overhead of the line code; 0 if that is unknown. */
int link_rate_mbps(struct link_rate rate);

/* One rate from two accounts of a cable, in either order. They differ where one end does not say,
 * or does not know FDR10 from QDR. */
struct link_rate link_rate_merge(struct link_rate a, struct link_rate b);

#endif
