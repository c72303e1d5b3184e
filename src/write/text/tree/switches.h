/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table of switches of "lml_slurm tree": a row for each branch of the display that has a
 * chosen node. Without a topology, one row stands for the cluster. */
#ifndef LML_WRITE_TEXT_TREE_SWITCHES_H
#define LML_WRITE_TEXT_TREE_SWITCHES_H

#include "write/text/table/json.h"
#include "write/text/tree/tree.h"

void tree_switches_write_text(FILE *stream, const struct tree_report *report);

/* The member "switches": the roots, each with its children inside it. */
void tree_switches_write_json(struct jsonout *out, const struct tree_report *report);

#endif
