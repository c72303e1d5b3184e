/* SPDX-License-Identifier: GPL-2.0-or-later */
/* sinfo's names for the states of nodes, long and short. */
#ifndef LML_MODEL_STATE_NAMES_H
#define LML_MODEL_STATE_NAMES_H

#include "model/node.h"
#include "util/error.h"

struct state_name;

/* In any case. Returns NULL and fills err if there is no such name. */
const struct state_name *state_name_find(const char *name, struct error *err);

/* A node is idle, mixed or allocated only if sinfo shows it so: a drained one is not idle. */
bool node_is_in_state(const struct node *node, const struct state_name *state);

#endif
