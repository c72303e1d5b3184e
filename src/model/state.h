/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What Slurm's names for the states of nodes and jobs mean to us. */
#ifndef LML_MODEL_STATE_H
#define LML_MODEL_STATE_H

#include <stdbool.h>

#include "model/records.h"

/* Whether the node's state has this base or flag. */
bool node_state_has(const struct node *node, const char *word);

/* busy says whether any of its CPUs are in use. */
enum condition node_condition(const struct node *node, bool busy);

/* "up", "down", "drained", "draining", "reserved" or "off". */
const char *condition_name(enum condition condition);

/* A state that we do not know is taken as waiting, so its job is never declared finished. */
enum phase job_phase(const char *state);

#endif
