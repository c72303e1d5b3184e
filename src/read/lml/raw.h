/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the keys of PTP's Perl adapters, for Slurm, Torque, PBS, LSF and others, mean to us. */
#ifndef LML_READ_LML_RAW_H
#define LML_READ_LML_RAW_H

#include "model/build/builder.h"
#include "read/lml/info.h"

/* Add the system, node or job that info describes; other kinds are ignored.
 * Returns -1 and fills err if it is invalid. */
int raw_lml_read_info(struct builder *builder, enum kind kind, const struct info *info,
                      struct error *err);

#endif
