/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An InfiniBand fabric as it is cabled, merged from any number of scans and dumps. */
#ifndef LML_READ_FABRIC_FABRIC_H
#define LML_READ_FABRIC_FABRIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/cable.h"
#include "read/text/input.h"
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
    const char *description;    /* never NULL; the device's host can set any text */
    const char *mapped_name;    /* from the node name map, or NULL */
    bool mapped_name_is_shared; /* the map gives that name to another GUID too */
    bool has_record;            /* false if the device is known only as the far end of a cable */
    bool is_aggregation_node;   /* a part of a switch (for SHARP) that poses as an adapter */

    struct ints cable_at_port; /* private */
};

struct fabric_port {
    int device; /* an index into the devices */
    int number; /* up to MAX_PORT_NUMBER; 0 if unknown */
};

struct fabric_cable {
    struct fabric_port ends[2];
    struct link_rate rate;
};

/* A zeroed fabric is empty. */
struct fabric {
    struct VEC_OF(struct device) devices;
    struct VEC_OF(struct fabric_cable) cables; /* each once, unless the sources contradict */
    const char *scan_error; /* the first error message in a scan or dump, or NULL */

    /* private */
    struct strtab device_keys; /* numbered like the devices */
    struct strtab strings;
    struct strbuf scratch;
};

/* Leaves the fabric empty. */
void fabric_release(struct fabric *fabric);

/* A copy of text that lasts as long as the fabric. */
const char *fabric_keep_text(struct fabric *fabric, const char *text);

/* The index of a device. A new device is added. */
int fabric_device_by_guid(struct fabric *fabric, enum device_type type, uint64_t guid);

/* The same for a device without a GUID. The name has len bytes, and no double quote. */
int fabric_device_by_name(struct fabric *fabric, const char *name, size_t len);

/* Take a description of len bytes from the device's own record. An empty description has got lost
 * on the way, and does not replace an earlier one. */
void fabric_describe_device(struct fabric *fabric, int index, const char *description, size_t len);

/* The same from the record of the device at the other end of a cable. A description from the
 * device's own record takes precedence. */
void fabric_describe_far_end(struct fabric *fabric, int index, const char *description, size_t len);

/* The ends may be in any order. A cable that is added again, as a dump usually lists it from both
 * ends, is kept once. */
void fabric_add_cable(struct fabric *fabric, struct fabric_cable cable);

/* The cable with this index. If only one end is at a switch, that end comes first. */
struct fabric_cable fabric_cable_from_switch(const struct fabric *fabric, int index);

/* A port's number from a dump, or 0 (unknown) if no port can have that number. */
int fabric_port_number(int64_t number);

/* Whether there are signs that a scan lost a part of the fabric. If so, fills why. */
bool fabric_is_incomplete(const struct fabric *fabric, struct error *why);

/* The device's name in the node name map, or else its description. */
static inline const char *device_label(const struct device *device)
{
    return device->mapped_name ? device->mapped_name : device->description;
}

/* Name the devices from a node name map of infiniband-diags. Returns -1 and fills err, with file
 * and line, on bad input. */
int name_map_apply(struct fabric *fabric, struct input *in, struct error *err);

/* The same for the map at path. If path is NULL, the system's map is used, if there is one. */
int name_map_apply_file(struct fabric *fabric, const char *path, struct error *err);

#endif
