/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The form of dump that "ibnetdiscover -p" writes: a line for each port, with or without a cable.
 *
 *     CA 4 1 0x0c42a10300000071 4x EDR - SW 7 3 0xb8599f0300000020 ( 'n03 HCA-1' - 'leaf2' )
 *     SW 7 4 0xb8599f0300000020 4x SDR 'leaf2'
 */
#ifndef LML_READ_FABRIC_DUMP_PORTS_H
#define LML_READ_FABRIC_DUMP_PORTS_H

#include <stdbool.h>

#include "read/fabric/fabric.h"

/* Whether a line, less its indentation, shows that its file has this form. */
bool dump_ports_recognizes(const char *line);

/* Take a line, less its indentation. Returns 1 if it was read, 0 if it is not of this form, and
 * -1 if it is malformed. */
int dump_ports_read_line(struct fabric *fabric, const char *line);

#endif
