/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm topology --check". Errors show on the stream. */
#ifndef LML_WRITE_TEXT_TOPOLOGY_CABLING_H
#define LML_WRITE_TEXT_TOPOLOGY_CABLING_H

#include <stdio.h>

#include "analyse/topology/cabling.h"

void findings_write_text(FILE *stream, const struct findings *findings);
void findings_write_json(FILE *stream, const struct findings *findings);

#endif
