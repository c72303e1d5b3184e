/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cables of a fabric, for a builder. */
#ifndef LML_READ_FABRIC_CABLE_RECORDS_H
#define LML_READ_FABRIC_CABLE_RECORDS_H

#include "model/build/builder.h"
#include "read/fabric/fabric_hosts.h"
#include "read/fabric/physical_switches.h"

/* Add all but those to an adapter that is ignored. */
void cable_records_add(struct builder *builder, const struct fabric *fabric,
                       const struct physical_switches *switches, const struct fabric_hosts *hosts);

#endif
