/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm tree --gpus": a row for each leaf and type of GPU. Errors show on the
 * stream. */
#ifndef LML_WRITE_TEXT_TREE_GPUS_H
#define LML_WRITE_TEXT_TREE_GPUS_H

#include "write/text/tree/tree.h"

void tree_write_gpus_text(FILE *stream, const struct tree_report *report);
void tree_write_gpus_json(FILE *stream, const struct tree_report *report);

#endif
