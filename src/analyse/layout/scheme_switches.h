/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The display tree, fitted to what PTP's monitor can draw. */
#ifndef LML_ANALYSE_LAYOUT_SCHEME_SWITCHES_H
#define LML_ANALYSE_LAYOUT_SCHEME_SWITCHES_H

#include "analyse/layout/display.h"
#include "analyse/layout/scheme.h"

/* The index of a node is its display index, and that of a box is its first node's. Switches that
 * do not fit into LML's levels are left out, from the top. The scheme borrows from both. */
struct scheme *scheme_of_switches(const struct snapshot *snap, const struct display *display);

#endif
