/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Amounts of memory as Slurm spells them: "4000", "500M", "62.50G". */
#ifndef LML_UTIL_SIZE_H
#define LML_UTIL_SIZE_H

#include <stdint.h>

#include "util/strbuf.h"

/* Read one as MiB, which is the unit where it names none, and step over it. -1 if there is none. */
int64_t size_scan_mib(const char **text);

/* The same for a text that is nothing else; -1 for NULL too. */
int64_t size_parse_mib(const char *text);

/* Append it exactly, in the largest unit that divides it, as sbatch takes it. */
void size_format_mib(struct strbuf *out, int64_t mib);

#endif
