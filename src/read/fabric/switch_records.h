/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches of a fabric as records for a builder. */
#ifndef LML_READ_FABRIC_SWITCH_RECORDS_H
#define LML_READ_FABRIC_SWITCH_RECORDS_H

#include "model/build/builder.h"
#include "read/fabric/fabric_hosts.h"
#include "read/fabric/physical_switches.h"
#include "read/fabric/switch_tree.h"

/* Add a record for each switch of the tree, and for each physical switch. Fails as builder_add()
 * does. */
int switch_records_add(struct builder *builder, const struct switch_tree *tree,
                       const struct physical_switches *switches, const struct fabric_hosts *hosts,
                       struct error *err);

#endif
