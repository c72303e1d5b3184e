/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Choosing the nodes of one component within a scope, by its features and by the topology. */
#ifndef LML_ANALYSE_PLACEMENT_COMPONENT_PICK_H
#define LML_ANALYSE_PLACEMENT_COMPONENT_PICK_H

#include "analyse/placement/component.h"
#include "analyse/placement/node_pick.h"
#include "analyse/placement/scopes.h"

#define NODE_IS_TAKEN (-1)

struct pick_terms {
    const struct scopes *scopes;
    const struct scope *scope; /* NULL to take no heed of the network */
    const struct ints *nodes;  /* those of the scope, or some of them */
    struct effort *effort;

    /* Unless NULL, for each node: NODE_IS_TAKEN, or how much other components want it. */
    const int *demand;

    /* On few leaves, and not powered down. If not, nodes are taken in their order. */
    bool wants_best;
};

/* picked may be NULL. */
enum answer component_pick(struct component *component, const struct pick_terms *terms,
                           struct ints *picked);

#endif
