/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The level of detail: how deep PTP draws, in the whole view and once zoomed into a box. */
#ifndef LML_WRITE_LML_DETAIL_H
#define LML_WRITE_LML_DETAIL_H

#include "write/lml/view.h"

enum {
    DETAIL_MAX_NODES_WITH_CORES = 128, /* in one view; beyond, nodes are usage bars */
    DETAIL_MAX_NODES_SHOWN = 12000     /* beyond, the boxes that hold them are */
};

/* What a user has chosen for the places of each level. A zeroed one has no choice. */
struct detail {
    int max_level[LML_LEVELS + 1];
};

/* The choices in an element of this level, and in those below it. */
struct detail detail_of_layout(const struct view_element *element, int level);

/* The choices in a request, if they were made for a scheme with the same levels as this one. */
struct detail detail_for_switches(const struct view_display *display, const struct scheme *scheme);

/* The deepest level to draw when zoomed into a place on this level. */
int detail_max_level(const struct detail *chosen, const struct place *place, int level);

#endif
