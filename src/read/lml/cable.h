/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cables of a snapshot; doc/format.md has the syntax. */
#ifndef LML_READ_LML_CABLE_H
#define LML_READ_LML_CABLE_H

#include "model/build/builder.h"
#include "read/lml/info.h"

/* Add those in the info of an object. sw is its name if it is a physical switch, else NULL.
 * Returns -1 and fills err for a malformed one. */
int lml_read_cables(struct builder *builder, const struct info *info, const char *sw,
                    struct error *err);

#endif
