/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What libibnetdisc finds on a live fabric, or in a file of "ibnetdiscover --cache". */
#ifndef LML_READ_FABRIC_IBNETDISC_H
#define LML_READ_FABRIC_IBNETDISC_H

#include <stdbool.h>

#include "read/fabric/fabric.h"
#include "read/text/input.h"

/* Whether an input that starts with head is such a cache file. */
bool ibnetdisc_is_cache(const char *head);

/* Both functions below add devices and cables to fabric. They return -1 and fill err on failure,
 * and always fail in a build with WITH_IB=0. */

int ibnetdisc_read_cache(struct fabric *fabric, struct input *in, double timeout_s,
                         struct error *err);

/* Scan the subnet at port, which is "CA[:PORT]" or "". An adapter or port that is left out comes
 * from the ibdiag.conf at conf_path (NULL for the system's file). The last resort is the first
 * active port. */
int ibnetdisc_scan(struct fabric *fabric, const char *port, const char *conf_path, double timeout_s,
                   struct error *err);

#endif
