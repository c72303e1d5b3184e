/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A node of Slurm's JSON. */
#ifndef LML_READ_JSON_NODE_H
#define LML_READ_JSON_NODE_H

#include "model/build/builder.h"
#include "read/json/field_map.h"

/* Returns -1 and fills err if it is incomplete, or the builder refuses it. */
int json_node_add(struct builder *builder, struct node_draft *draft, struct error *err);

#endif
