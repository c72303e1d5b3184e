/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reports of "lml_slurm links". Errors show on the stream. */
#ifndef LML_WRITE_TEXT_LINKS_H
#define LML_WRITE_TEXT_LINKS_H

#include <stdio.h>

#include "analyse/links/links.h"

struct links_report {
    const struct snapshot *snap;
    const struct link_problems *problems;
    const struct switch_cables *switches; /* NULL unless all cables and leaves are to be listed */
};

void links_write_text(FILE *stream, const struct links_report *report);
void links_write_json(FILE *stream, const struct links_report *report);

#endif
