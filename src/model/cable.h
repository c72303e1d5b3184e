/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cables of an InfiniBand fabric, port by port, and how fast they run. */
#ifndef LML_MODEL_CABLE_H
#define LML_MODEL_CABLE_H

#include <stdbool.h>

#include "util/strbuf.h"
#include "util/vec.h"

/* The speed of one lane, in rising order. */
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

/* A zeroed rate is unknown. */
struct link_rate {
    int width; /* in lanes; 0 if unknown */
    enum lane_speed speed;
};

/* Read "4xHDR" or "4x HDR" at the start of text. A part that is missing or strange is unknown. */
struct link_rate link_rate_parse(const char *text);

/* Append "4xHDR", with a question mark for a part that is unknown. */
void link_rate_format(struct strbuf *out, struct link_rate rate);

/* "HDR"; NULL for an unknown speed. */
const char *lane_speed_name(enum lane_speed speed);

/* The data that a cable carries, without the overhead of the line code; 0 if unknown. */
int link_rate_mbps(struct link_rate rate);

/* One rate from the two rates that the ends of a cable report, in either order. The two differ
 * where one end does not say, or cannot tell FDR10 from QDR. */
struct link_rate link_rate_merge(struct link_rate a, struct link_rate b);

/* A port of a physical switch, or of an adapter. An adapter's GUID is not kept, because the forms
 * of a dump do not agree on that GUID. */
struct cable_end {
    const char *name;    /* of the switch or the host; NULL if the adapter names no host */
    const char *adapter; /* such as "mlx5_0", or ""; NULL for a switch */
    int port;            /* 0 if unknown */

    /* derived */
    int index; /* of the physical switch, or of the node; -1 for a host that is no node */
};

/* In a snapshot the ends are sorted, so the first end is at a switch if either end is. */
struct cable {
    struct cable_end ends[2];
    struct link_rate rate;
};

/* In the order of their first ends. */
struct cables ARRAY_OF(struct cable);

/* The order of a snapshot's ends: switches by index and port, then adapters in natural order. */
int cable_end_compare(const struct cable_end *a, const struct cable_end *b);

/* The cables whose first end is on the physical switch sw. For -1, the cables between two
 * adapters. */
struct cables cables_from(struct cables all, int sw);

static inline bool cable_end_is_switch(const struct cable_end *end)
{
    return !end->adapter;
}

static inline bool cable_joins_switches(const struct cable *cable)
{
    return cable_end_is_switch(&cable->ends[1]);
}

/* Whether the cable runs from a switch to an adapter. */
static inline bool cable_serves_adapter(const struct cable *cable)
{
    return cable_end_is_switch(&cable->ends[0]) && !cable_end_is_switch(&cable->ends[1]);
}

#endif
