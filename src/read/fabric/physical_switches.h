/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A fabric reduced to what a topology needs: its switches, and what is cabled to each. Every chip
 * of a director switch is one of them. */
#ifndef LML_READ_FABRIC_PHYSICAL_SWITCHES_H
#define LML_READ_FABRIC_PHYSICAL_SWITCHES_H

#include "read/fabric/fabric.h"
#include "read/fabric/fabric_hosts.h"
#include "read/fabric/switch_names.h"

struct physical_switch {
    const char *name;
    const char *description;
    uint64_t guid; /* 0 if it has none */

    /* in rising order, without repeats */
    struct ints hosts;      /* numbered as in struct fabric_hosts */
    struct ints neighbours; /* other physical switches */
    struct ints rails;      /* of those hosts; a number for each adapter's name and port */
};

/* In order of GUID. Behind them is a made-up one for each pair of hosts that are cabled back to
 * back, since those are as close as two on a switch. */
struct physical_switches {
    struct physical_switch *v;
    int n, room;
    int *of_device; /* -1 for a device that is no switch */
};

/* Fill the zeroed switches. Their text is on loan from fabric and names. */
void physical_switches_build(struct physical_switches *switches, const struct fabric *fabric,
                             const struct fabric_hosts *hosts, struct switch_names *names);

void physical_switches_release(struct physical_switches *switches);

#endif
