/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cable as a snapshot spells it; doc/format.md has the syntax. */
#ifndef LML_WRITE_LML_CABLE_H
#define LML_WRITE_LML_CABLE_H

#include "model/cable.h"
#include "util/strbuf.h"

/* Replace the text of out, and return it. A switch at the first end goes without its name. */
const char *lml_format_cable(struct strbuf *out, const struct cable *cable);

#endif
