/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An InfiniBand fabric as it is cabled, merged from any number of scans and dumps. */
#ifndef LML_READ_FABRIC_FABRIC_H
#define LML_READ_FABRIC_FABRIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/link_rate.h"
#include "util/error.h"
#include "util/strbuf.h"
#include "util/strtab.h"

enum device_type {
    DEVICE_SWITCH,
    DEVICE_ADAPTER,
    DEVICE_ROUTER
};

/* What InfiniBand calls a node. */
struct device {
    enum device_type type;
    uint64_t guid;              /* 0 in a hand-written file for ibsim */
    const char *description;    /* never NULL; the device's host can set it to any text */
    const char *mapped_name;    /* from the node name map, or NULL */
    bool mapped_name_is_shared; /* the map gives that name to another GUID too */
    bool has_record;            /* false if it is known only as the far end of a cable */
    bool is_aggregation_node;   /* a part of a switch (for SHARP) that poses as an adapter */

    struct ints cable_at_port; /* private */
};

struct fabric_port {
    int device; /* an index into the devices */
    int number; /* up to MAX_PORT_NUMBER; 0 if it is unknown */
};

struct fabric_cable {
    struct fabric_port ends[2];
    struct link_rate rate;
};

/* A zeroed one is empty. */
struct fabric {
    struct VEC_OF(struct device) devices;
    struct VEC_OF(struct fabric_cable) cables; /* each once, unless the sources contradict */
    const char *scan_error; /* the first error message in a scan or dump, or NULL */

    /* private */
    struct strtab device_keys; /* numbered like the devices */
    struct strtab strings;
    struct strbuf scratch;
};

/* Leaves it empty. */
void fabric_release(struct fabric *fabric);

/* A copy of text that lasts as long as the fabric. */
const char *fabric_keep_text(struct fabric *fabric, const char *text);

/* The index of a device, which is added if it is new. */
int fabric_device_by_guid(struct fabric *fabric, enum device_type type, uint64_t guid);

/* The same for a device without a GUID. Its name has len bytes, and no double quote. */
int fabric_device_by_name(struct fabric *fabric, const char *name, size_t len);

/* Take a device's description, of len bytes, from its own record. An empty one has got lost on
 * the way, and does not replace another. */
void fabric_describe_device(struct fabric *fabric, int index, const char *description, size_t len);

/* The same from the record of a device that it is cabled to. Its own record takes precedence. */
void fabric_describe_peer(struct fabric *fabric, int index, const char *description, size_t len);

/* Its ends may be in any order. A dump usually lists it again from the other end. */
void fabric_add_cable(struct fabric *fabric, struct fabric_cable cable);

/* One of the cables. If only one of its ends is a switch, that comes first. */
struct fabric_cable fabric_cable_from_switch(const struct fabric *fabric, int index);

/* A port's number as a dump gives it; unknown if no port can have it. */
int fabric_port_number(int64_t number);

/* Whether there are signs that a scan lost a part of the fabric. If so, fills why. */
bool fabric_is_incomplete(const struct fabric *fabric, struct error *why);

/* Its name in the node name map, or else its description. */
static inline const char *device_label(const struct device *device)
{
    return device->mapped_name ? device->mapped_name : device->description;
}

#endif
