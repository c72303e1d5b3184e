/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record of "scontrol show partition". */
#ifndef LML_READ_SCONTROL_PARTITION_H
#define LML_READ_SCONTROL_PARTITION_H

#include "model/build/builder.h"
#include "read/scontrol/keyvalue.h"

/* Add the partition. Returns -1 and fills err if it is invalid. */
int scontrol_read_partition(struct builder *builder, struct keyvalues record, struct error *err);

#endif
