/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tree that PTP's monitor draws: boxes, down to the nodes in them. The tree follows either the
 * switches (scheme.c) or a site's own plan of its machines (scheme_site.c). */
#ifndef LML_ANALYSE_LAYOUT_SCHEME_H
#define LML_ANALYSE_LAYOUT_SCHEME_H

#include "analyse/layout/display.h"
#include "model/snapshot.h"
#include "util/vec.h"

enum {
    LML_LEVELS = 10,          /* el1 to el10, the cores included */
    SCHEME_MAX_CHILDREN = 100 /* with more, PTP shows no names and cannot zoom */
};

enum scheme_item_kind {
    ITEM_SWITCH,
    ITEM_NAMED_BOX, /* of --group-by */
    ITEM_GROUP,     /* a box that only keeps its parent small */
    ITEM_SITE_BOX,  /* a row, a rack or the like */
    ITEM_OTHERS,    /* the box for the nodes that a site's scheme lacks */
    ITEM_NODE,
    ITEM_VACANT /* a site's scheme has a host here, and the cluster has not */
};

/* The cells of a node or of a vacant item. The cells of GPUs follow those of cores. */
struct scheme_cells {
    int first_index;
    int cores, gpus;
    const char *mask; /* for the names of cores; NULL for ours */
};

struct scheme_item;
struct scheme_items VEC_OF(struct scheme_item);

/* A box, a node or a vacancy. */
struct scheme_item {
    enum scheme_item_kind kind;
    int index; /* unique among its siblings */
    const char *name;
    const char *tagname; /* a site's word for the item, or NULL */
    const char *mask;    /* a site's mask by which PTP can name the item, or NULL */

    const struct node *node; /* NULL unless the item is a node */
    struct scheme_cells cells;

    struct scheme_items children; /* only a box has any */
    int node_count;               /* in the item and below */
    int height;                   /* levels of boxes, from this item down */
};

struct scheme {
    struct scheme_item top; /* the whole view; has the name of a root switch that is left out */
    struct strtab names;
};

void scheme_destroy(struct scheme *scheme); /* accepts NULL */

/* --- Building a scheme */

struct scheme_item scheme_item_of_node(const struct node *node, int index);

/* Append child, which must be complete. The box takes it over. */
void scheme_item_add(struct scheme_item *box, struct scheme_item child);

/* Put the children of box into groups, and those groups into groups, until no box has more than
 * SCHEME_MAX_CHILDREN. */
void scheme_group_children(struct scheme *scheme, struct scheme_item *box);

/* --- The scheme of the switches: the display, fitted to what PTP can draw */

/* The index of a node is its display index, and that of a box is its first node's. Switches that do
 * not fit into LML's levels are left out, from the top. The scheme borrows from snap and
 * display. */
struct scheme *scheme_of_switches(const struct snapshot *snap, const struct display *display);

/* --- LML's <schemehint>: the scheme that a request asks for, which is a site's plan of its
 * machines, or else the scheme of the last answer */

struct schemehint;
struct schemehints VEC_OF(struct schemehint);

/* An element of the hint, which stands for one or more items that are alike. */
struct schemehint {
    const char *tagname; /* or NULL */

    /* The indices of the items: */
    int min, max, step;
    struct ints list; /* unless empty, replaces min, max and step */

    /* The names of the items: */
    const char *mask;
    struct names map; /* unless empty, replaces mask; may have too few names */

    struct schemehints children;
};

void schemehint_release(struct schemehint *hint);

/* How many items the element stands for. */
int schemehint_count(const struct schemehint *hint);

/* --- A site's own scheme, filled with the nodes that the cluster really has
 *
 * A host's name is the names of its levels, joined: "rack1" and "-n07" give "rack1-n07". Hosts are
 * on the level above the cores. If no node is found that way, the hint is taken to have no cores,
 * and to end with the hosts. */

/* The children of hint are the scheme's first level. Nodes that the hint lacks come in a last box,
 * of the kind ITEM_OTHERS, in display order. The scheme borrows from hint, snap and display.
 * Returns NULL and fills err if the hint is over a limit. */
struct scheme *scheme_of_site(const struct schemehint *hint, const struct snapshot *snap,
                              const struct display *display, struct error *err);

/* The box of the nodes that the hint lacks; NULL if there is none. */
const struct scheme_item *scheme_site_others(const struct scheme *scheme);

/* Whether the hint names any node of the cluster. */
bool scheme_site_names_a_node(const struct scheme *scheme);

#endif
