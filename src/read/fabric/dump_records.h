/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The usual form of a dump, which is also that of ibsim. Each device has a record: some
 * attributes, a header, and a line for each port with a cable.
 *
 *     devid=0xd2f0
 *     Switch  41 "S-b8599f0300000020"     # "leaf2" base port 0 lid 7 lmc 0
 *     [3]     "H-0c42a10300000070"[1]     # "n03 HCA-1" lid 9 4xHDR
 */
#ifndef LML_READ_FABRIC_DUMP_RECORDS_H
#define LML_READ_FABRIC_DUMP_RECORDS_H

#include <stdbool.h>

#include "read/fabric/fabric.h"

/* What a reader remembers from line to line. The members are private, and need no release. */
struct dump_records {
    struct fabric *fabric;
    int device; /* that of the last header; -1 before the first */
    bool next_is_aggregation_node;
};

/* Whether a line, less its indentation, shows that its file has this form. */
bool dump_records_recognizes(const char *line);

struct dump_records dump_records_begin(struct fabric *fabric);

/* Take a line, less its indentation. Returns 1 if it was a header or a port, 0 for any other, and
 * -1 if it is malformed. */
int dump_records_read_line(struct dump_records *records, const char *line);

#endif
