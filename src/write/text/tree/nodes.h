/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table of nodes of "lml_slurm tree --long". */
#ifndef LML_WRITE_TEXT_TREE_NODES_H
#define LML_WRITE_TEXT_TREE_NODES_H

#include "write/text/table/json.h"
#include "write/text/tree/tree.h"

/* All chosen nodes, in display order. */
void tree_nodes_write_text(FILE *stream, const struct tree_report *report);

/* The member "hosts", with these nodes. */
void tree_nodes_write_json(struct jsonout *out, const struct tree_report *report,
                           const struct ints *nodes);

#endif
