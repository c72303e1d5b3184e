/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tree that PTP's monitor draws: boxes, down to the nodes in them. It follows either the
 * switches (scheme_switches.h) or a site's own plan (scheme_site.h). */
#ifndef LML_ANALYSE_LAYOUT_SCHEME_H
#define LML_ANALYSE_LAYOUT_SCHEME_H

#include "model/snapshot.h"

enum {
    LML_LEVELS = 10,          /* el1 to el10, the cores included */
    SCHEME_MAX_CHILDREN = 100 /* of more, PTP shows no names, and cannot zoom into them */
};

enum place_kind {
    PLACE_SWITCH,
    PLACE_NAMED_BOX, /* of --group-by */
    PLACE_GROUP,     /* a box that only keeps its parent small */
    PLACE_SITE_BOX,  /* a row, a rack or the like */
    PLACE_OTHERS,    /* the box for the nodes that a site's scheme lacks */
    PLACE_NODE,
    PLACE_VACANT /* a site's scheme has a host here, and the cluster has not */
};

/* The cells of a node or of a vacant place. Those of GPUs follow those of cores. */
struct place_cells {
    int first_index;
    int cores, gpus;
    const char *mask; /* for the names of cores; NULL for ours */
};

struct place;
struct places VEC_OF(struct place);

struct place {
    enum place_kind kind;
    int index; /* unique among its siblings */
    const char *name;
    const char *tagname; /* a site's word for it, or NULL */
    const char *mask;    /* a site's, by which PTP can name it; else NULL */

    const struct node *node; /* NULL unless it is one */
    struct place_cells cells;

    struct places children; /* only a box has any */
    int node_count;         /* in it and below */
    int height;             /* levels of boxes from it down, itself included */
};

struct scheme {
    struct place top; /* the whole view; named if it stands for a root that is left out */
    struct strtab names;
};

void scheme_destroy(struct scheme *scheme); /* accepts NULL */

/* For those who make a scheme: */

struct place place_of_node(const struct node *node, int index);

/* Append child, which is complete, and hand it over. */
void place_add(struct place *box, struct place child);

/* Put the children of box into groups, and those into groups, until they are few enough. */
void scheme_group_children(struct scheme *scheme, struct place *box);

/* How many levels of groups that makes of so many children. */
int scheme_group_levels(int children);

#endif
