/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One record of "scontrol show node", from 2015 on. */
#ifndef LML_READ_SCONTROL_NODE_H
#define LML_READ_SCONTROL_NODE_H

#include "model/build/builder.h"
#include "read/scontrol/keyvalue.h"

/* Add the node. Returns -1 and fills err if it is invalid. */
int scontrol_read_node(struct builder *builder, struct keyvalues record, struct error *err);

#endif
