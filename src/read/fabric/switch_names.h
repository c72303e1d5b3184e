/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names for switches, unique and valid in topology.conf. "The naming rule" in doc/fabric.md
 * describes them. */
#ifndef LML_READ_FABRIC_SWITCH_NAMES_H
#define LML_READ_FABRIC_SWITCH_NAMES_H

#include "read/fabric/fabric.h"

/* A zeroed one is empty. */
struct switch_names {
    struct strtab taken;
};

void switch_names_release(struct switch_names *names);

/* Each of these takes a new name, which lasts as long as names does. */

const char *switch_names_for_device(struct switch_names *names, const struct device *device);

/* For the switch that stands for a cable straight from host to another. */
const char *switch_names_for_direct_link(struct switch_names *names, const char *host);

/* For the leaf that holds the hosts of a spine. spine is a name from here. */
const char *switch_names_for_spine_hosts(struct switch_names *names, const char *spine);

/* For a parent that is named after a switch below it. member is a name from here, and number
 * counts such parents of that switch from 1. */
const char *switch_names_for_group(struct switch_names *names, const char *member, int number);

#endif
