/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What libibnetdisc has found, as a dump for dump_read(). Only in a build with that library. */
#ifndef LML_READ_FABRIC_DUMP_PRINT_H
#define LML_READ_FABRIC_DUMP_PRINT_H

#include <stdio.h>

struct ibnd_fabric;

/* In the form of dump_records.h. Errors show on the stream. */
void dump_print(FILE *out, struct ibnd_fabric *found);

#endif
