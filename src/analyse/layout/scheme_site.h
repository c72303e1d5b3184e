/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A site's own scheme, filled with the nodes that the cluster really has.
 *
 * The names of the levels down to a host, joined, are its name. Hosts are on the level above the
 * cores. If no node is found that way, the hint is taken to have no cores, and to end with them. */
#ifndef LML_ANALYSE_LAYOUT_SCHEME_SITE_H
#define LML_ANALYSE_LAYOUT_SCHEME_SITE_H

#include "analyse/layout/display.h"
#include "analyse/layout/scheme.h"
#include "analyse/layout/scheme_hint.h"

/* The children of hint are its first level. Nodes that it lacks come in a last box, of the kind
 * PLACE_OTHERS, in display order. The scheme borrows from all three.
 * Returns NULL and fills err if the hint is over a limit. */
struct scheme *scheme_of_site(const struct hint *hint, const struct snapshot *snap,
                              const struct display *display, struct error *err);

/* That last box; NULL if there is none. */
const struct place *scheme_site_others(const struct scheme *scheme);

/* Whether any node is outside it. */
bool scheme_site_names_a_node(const struct scheme *scheme);

#endif
