/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/node_names.h"

#include <stdlib.h>
#include <string.h>

void node_names_release(struct node_names *nodes)
{
    strtab_release(&nodes->full_names);
    strtab_release(&nodes->short_names);
    free(nodes->node_of_short_name.v);
    strbuf_release(&nodes->scratch);
}

void node_names_cut_domain(struct strbuf *name)
{
    size_t short_len = strcspn(name->data, ".");
    bool is_address = strspn(name->data, "0123456789") == short_len;

    if (!is_address)
        strbuf_truncate(name, short_len);
}

void node_names_add(struct node_names *nodes, const char *name)
{
    int node = strtab_add(&nodes->full_names, name);
    int short_name;

    strbuf_truncate(&nodes->scratch, 0);
    strbuf_puts(&nodes->scratch, name);
    node_names_cut_domain(&nodes->scratch);
    short_name = strtab_add(&nodes->short_names, nodes->scratch.data);
    if (short_name == nodes->node_of_short_name.n)
        vec_push(&nodes->node_of_short_name, node);
    else if (nodes->node_of_short_name.v[short_name] != node)
        nodes->node_of_short_name.v[short_name] = -1;
}

bool node_names_has(const struct node_names *nodes, const char *name)
{
    return strtab_find(&nodes->full_names, name) >= 0;
}

static int find_by_short_name(const struct node_names *nodes, const char *host)
{
    int short_name = strtab_find(&nodes->short_names, host);

    return short_name < 0 ? -1 : nodes->node_of_short_name.v[short_name];
}

const char *node_names_find(const struct node_names *nodes, const char *host)
{
    int node = strtab_find(&nodes->full_names, host);

    if (node < 0)
        node = find_by_short_name(nodes, host);
    return node < 0 ? NULL : nodes->full_names.strings.v[node];
}
