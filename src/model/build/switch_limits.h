/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits on switches, checked as each is added, before any list is expanded. */
#ifndef LML_MODEL_BUILD_SWITCH_LIMITS_H
#define LML_MODEL_BUILD_SWITCH_LIMITS_H

#include "model/network.h"
#include "util/error.h"

/* Of the names in the lists of all switches so far. It starts zeroed. */
struct switch_totals {
    int64_t names, bytes;
};

/* Count a switch whose lists are valid. Returns -1 and fills err past a limit. */
int switch_limits_add(struct switch_totals *totals, const struct netswitch *sw, struct error *err);

#endif
