/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names for switches, unique and valid in topology.conf. See "The naming rule" in doc/fabric.md. */
#ifndef LML_READ_FABRIC_SWITCH_NAMES_H
#define LML_READ_FABRIC_SWITCH_NAMES_H

#include "read/fabric/fabric.h"

/* Zeroed at first. Release taken when the names are no longer needed. */
struct switch_names {
    struct strtab taken;
};

/* Each function below returns a name that was not taken before, on loan from names. */

const char *switch_names_for_device(struct switch_names *names, const struct device *device);

/* For the made-up switch between host and another host that is cabled straight to it. */
const char *switch_names_for_direct_link(struct switch_names *names, const char *host);

/* For the leaf that holds the hosts of a spine. spine is the spine's name. */
const char *switch_names_for_spine_hosts(struct switch_names *names, const char *spine);

/* For a parent that is named after the switch called member, which lies below the parent. number
 * counts the parents that are named after that switch, from 1. */
const char *switch_names_for_group(struct switch_names *names, const char *member, int number);

#endif
