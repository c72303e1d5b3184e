/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cables of a fabric, port by port. */
#ifndef LML_MODEL_CABLE_H
#define LML_MODEL_CABLE_H

#include <stdbool.h>

#include "model/link_rate.h"
#include "util/vec.h"

/* A port of a physical switch, or of an adapter. It has no GUID of an adapter, as the forms of a
 * dump do not agree on that. */
struct cable_end {
    const char *name;    /* of the switch or the host; NULL if the adapter names no host */
    const char *adapter; /* such as "mlx5_0", or ""; NULL for a switch */
    int port;            /* 0 if it is unknown */

    /* derived */
    int index; /* of the physical switch, or of the node; -1 for a host that is none */
};

/* In a snapshot its ends are in order, so the first is a switch unless neither is. */
struct cable {
    struct cable_end ends[2];
    struct link_rate rate;
};

/* In the order of their first ends. */
struct cables ARRAY_OF(struct cable);

/* For linked ends: switches by index and port, and then adapters in natural order. */
int cable_end_compare(const struct cable_end *a, const struct cable_end *b);

/* Those whose first end is on this physical switch. For -1, those between two adapters. */
struct cables cables_from(struct cables all, int sw);

static inline bool cable_end_is_switch(const struct cable_end *end)
{
    return !end->adapter;
}

static inline bool cable_joins_switches(const struct cable *cable)
{
    return cable_end_is_switch(&cable->ends[1]);
}

/* Whether it runs from a switch to an adapter. */
static inline bool cable_serves_adapter(const struct cable *cable)
{
    return cable_end_is_switch(&cable->ends[0]) && !cable_end_is_switch(&cable->ends[1]);
}

#endif
