/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The display tree, fitted to what PTP's monitor can draw: ten levels with those of nodes and
 * cores, and few enough children to a parent for their names to show. */
#ifndef LML_ANALYSE_LAYOUT_SCHEME_H
#define LML_ANALYSE_LAYOUT_SCHEME_H

#include "analyse/layout/display.h"

enum {
    LML_LEVELS = 10 /* el1 to el10 */
};

/* The kinds of element on one level of a node display. */
enum {
    LEVEL_SWITCH = 1,
    LEVEL_GROUP = 2,
    LEVEL_NODE = 4,
    LEVEL_CORE = 8, /* or GPU */
    LEVEL_FOREIGN = 16
};

struct box {
    const char *name;
    bool is_group;        /* it exists only to keep its parent small */
    struct ints children; /* boxes; if there are none, it holds its nodes itself */
    int first, count;     /* its nodes, by display index */
    int height;           /* levels of boxes from it down, itself included */
};

struct scheme {
    struct VEC_OF(struct box) boxes;
    int top;                         /* the whole view; named if it stands for a root left out */
    unsigned levels[LML_LEVELS + 1]; /* the kinds of element on each */
    struct strtab names;
};

/* Borrows both. */
struct scheme *scheme_create(const struct snapshot *snap, const struct display *display);
void scheme_destroy(struct scheme *scheme);

#endif
