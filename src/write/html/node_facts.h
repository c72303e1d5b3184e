/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the page tells of a node. */
#ifndef LML_WRITE_HTML_NODE_FACTS_H
#define LML_WRITE_HTML_NODE_FACTS_H

#include "analyse/layout/core_map.h"
#include "model/filter.h"
#include "write/html/sheet.h"

/* The subject of the facts. */
struct shown_node {
    const struct snapshot *snap;
    const struct selection *selection;
    const struct node *node;
    struct usage usage;
    struct core_map core_map;
};

extern const struct fact node_facts[];

/* The job that the page shows on these cells; NULL if it lists none that holds them. */
const struct job *shown_node_holder(const struct shown_node *shown, const struct cell_run *run);

#endif
