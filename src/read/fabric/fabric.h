/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An InfiniBand fabric as it is cabled, merged from any number of scans and dumps. */
#ifndef LML_READ_FABRIC_FABRIC_H
#define LML_READ_FABRIC_FABRIC_H

#include <stdbool.h>
#include <stdint.h>

#include "model/builder.h"
#include "read/text/input.h"

enum device_type {
    DEVICE_SWITCH,
    DEVICE_ADAPTER,
    DEVICE_ROUTER
};

struct device {
    enum device_type type;
    uint64_t guid;           /* 0 in a hand-written file for the simulator */
    const char *description; /* set by the device's host: any text at all */
    const char *mapped_name; /* from the node name map, or NULL */
    bool mapped_twice;       /* the map gives that name to another GUID too */
    bool recorded;           /* it has a record of its own, and is not only some cable's end */
    bool aggregates;         /* a switch's aggregation node, which poses as an adapter */
};

struct cable {
    int a, b;
};

/* A zeroed one is empty. */
struct fabric {
    struct VEC_OF(struct device) devices;
    struct VEC_OF(struct cable) cables;
    const char *complaint; /* the first sign of a loss that a scan or dump showed */
    struct strtab ids, strings;
};

/* How adapters become hosts. */
struct fabric_options {
    const char *name_map;  /* NULL for the system's, if it has one */
    struct names adapters; /* shell patterns; if there are any, others are ignored */
    const char *hosts;     /* a host list that spells the names, if the snapshot has no nodes */
};

void fabric_release(struct fabric *fabric);

/* The functions below return -1 and fill err on failure. */

/* Whether a line, less its indentation, shows that its file is a dump of ibnetdiscover. */
bool fabric_text_recognizes(const char *line);
int fabric_text_read(struct fabric *fabric, struct input *in, struct error *err);

/* Whether an input that starts with head is a cache file of libibnetdisc. */
bool fabric_is_cache(const char *head);
int fabric_cache_read(struct fabric *fabric, struct input *in, double timeout_s, struct error *err);

/* Scan the subnet at "CA[:PORT]", or at the first active port for "". */
int fabric_scan(struct fabric *fabric, const char *port, double timeout_s, struct error *err);

/* Give devices their mapped names. */
int fabric_name_map_read(struct fabric *fabric, struct input *in, struct error *err);

/* Add the fabric to builder: its chips, and a tree of switches. Its hosts are matched to the nodes
 * that builder has so far. */
int fabric_to_switches(struct fabric *fabric, const struct fabric_options *options,
                       struct builder *builder, struct error *err);

#endif
