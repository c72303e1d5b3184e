/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's nodes, to be found by the names of their hosts, with or without their domains. */
#ifndef LML_READ_FABRIC_NODE_NAMES_H
#define LML_READ_FABRIC_NODE_NAMES_H

#include <stdbool.h>

#include "util/strbuf.h"
#include "util/strtab.h"

/* A zeroed one is empty. The members are private. */
struct node_names {
    struct strtab full_names;
    struct VEC_OF(struct names) nodes_of_name;
    struct strtab short_names;      /* without their domains */
    struct ints full_of_short_name; /* -1 where two differ only in their domains */
    struct strtab nodes;
    struct strbuf scratch;
};

void node_names_release(struct node_names *names);

/* Note that node runs on the host of this name. Several nodes may share a host. */
void node_names_add(struct node_names *names, const char *host, const char *node);

/* Whether a host has exactly this name. */
bool node_names_has(const struct node_names *names, const char *host);

/* The nodes on the host that is called so, or else on the only one that is called so without its
 * domain. NULL if there is neither. */
const struct names *node_names_find(const struct node_names *names, const char *host);

/* Make "n1" of "n1.example.org". An IP address stays as it is. */
void node_names_cut_domain(struct strbuf *name);

#endif
