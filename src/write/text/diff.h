/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm diff". Errors show on the stream. */
#ifndef LML_WRITE_TEXT_DIFF_H
#define LML_WRITE_TEXT_DIFF_H

#include <stdio.h>

#include "analyse/diff.h"

void changes_write_text(FILE *stream, const struct changes *changes);
void changes_write_json(FILE *stream, const struct changes *changes);

#endif
