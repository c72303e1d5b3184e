/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The report of "lml_slurm tree --problems". Errors show on the stream. */
#ifndef LML_WRITE_TEXT_TREE_PROBLEMS_H
#define LML_WRITE_TEXT_TREE_PROBLEMS_H

#include <stdio.h>

#include "analyse/usage/problems.h"

/* Nothing, if there are none. */
void tree_write_problems_text(FILE *stream, const struct snapshot *snap,
                              const struct problems *problems);
void tree_write_problems_json(FILE *stream, const struct snapshot *snap,
                              const struct problems *problems);

#endif
