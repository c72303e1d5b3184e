/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the keys of PTP's Perl adapters, for Slurm, Torque, PBS, LSF and others, mean to us. */
#ifndef LML_READ_LML_RAW_H
#define LML_READ_LML_RAW_H

#include "model/snapshot.h"
#include "read/lml/pairs.h"

/* Add the system, node or job that these pairs describe; other kinds are ignored.
 * Returns -1 and fills err if it is invalid. */
int raw_lml_read_info(struct snapshot *snap, enum kind kind, const struct strbuf *pairs,
                      struct error *err);

#endif
