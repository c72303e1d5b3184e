/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm topology --update". Errors show on the stream. */
#ifndef LML_WRITE_TEXT_TOPOLOGY_CHANGES_H
#define LML_WRITE_TEXT_TOPOLOGY_CHANGES_H

#include <stdio.h>

#include "analyse/topology/topology_changes.h"

void topology_changes_write_text(FILE *stream, const struct topology_changes *changes);
void topology_changes_write_json(FILE *stream, const struct topology_changes *changes);

#endif
