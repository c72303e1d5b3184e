/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Amounts of memory as Slurm spells them: "4000", "500M", "62.50G". */
#ifndef LML_UTIL_SIZE_H
#define LML_UTIL_SIZE_H

#include <stdint.h>

#include "util/strbuf.h"

/* Read an amount as MiB, and step over it. An amount without a unit is in MiB. Returns -1 if there
 * is no amount. */
int64_t size_scan_mib(const char **text);

/* Read a text that is only an amount; -1 for anything else, and for NULL. */
int64_t size_parse_mib(const char *text);

/* Append an amount exactly, in the largest unit that divides it, as sbatch takes it. */
void size_format_mib(struct strbuf *out, int64_t mib);

#endif
