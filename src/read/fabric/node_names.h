/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names of Slurm's nodes, to be found with or without their domains. */
#ifndef LML_READ_FABRIC_NODE_NAMES_H
#define LML_READ_FABRIC_NODE_NAMES_H

#include <stdbool.h>

#include "util/strbuf.h"
#include "util/strtab.h"

/* A zeroed one is empty. The members are private. */
struct node_names {
    struct strtab full_names;
    struct strtab short_names;      /* without their domains */
    struct ints node_of_short_name; /* -1 where two nodes differ only in their domains */
    struct strbuf scratch;
};

void node_names_release(struct node_names *nodes);

void node_names_add(struct node_names *nodes, const char *name);

/* Whether a node has exactly this name. */
bool node_names_has(const struct node_names *nodes, const char *name);

/* The name of the node that is called host, or else of the only one that is called so without its
 * domain. NULL if there is neither. */
const char *node_names_find(const struct node_names *nodes, const char *host);

/* Make "n1" of "n1.example.org". An IP address stays as it is. */
void node_names_cut_domain(struct strbuf *name);

#endif
