/* SPDX-License-Identifier: GPL-2.0-or-later */
/* <scheme>: the tree of a node display, and its names. */
#ifndef LML_WRITE_LML_NODEDISPLAY_SCHEME_H
#define LML_WRITE_LML_NODEDISPLAY_SCHEME_H

#include "write/lml/document.h"

void nodedisplay_scheme_write(struct document *doc);

/* What a place is called in the scheme: "switch", "node", a site's word, or NULL. */
const char *nodedisplay_scheme_tagname(const struct place *place);

#endif
