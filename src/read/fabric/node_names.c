/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/node_names.h"

#include <stdlib.h>
#include <string.h>

void node_names_release(struct node_names *names)
{
    strtab_release(&names->full_names);
    for (int i = 0; i < names->nodes_of_name.n; i++)
        free(names->nodes_of_name.v[i].v);
    free(names->nodes_of_name.v);
    strtab_release(&names->short_names);
    free(names->full_of_short_name.v);
    strtab_release(&names->nodes);
    strbuf_release(&names->scratch);
}

void node_names_cut_domain(struct strbuf *name)
{
    size_t short_len = strcspn(name->data, ".");
    bool is_address = strspn(name->data, "0123456789") == short_len;

    if (!is_address)
        strbuf_truncate(name, short_len);
}

static void add_short_name(struct node_names *names, const char *host, int full_name)
{
    int short_name;

    strbuf_truncate(&names->scratch, 0);
    strbuf_puts(&names->scratch, host);
    node_names_cut_domain(&names->scratch);
    short_name = strtab_add(&names->short_names, names->scratch.data);
    if (short_name == names->full_of_short_name.n)
        vec_push(&names->full_of_short_name, full_name);
    else
        names->full_of_short_name.v[short_name] = -1;
}

void node_names_add(struct node_names *names, const char *host, const char *node)
{
    int full_name = strtab_add(&names->full_names, host);

    if (full_name == names->nodes_of_name.n) {
        vec_push(&names->nodes_of_name, (struct names){ 0 });
        add_short_name(names, host, full_name);
    }
    vec_push(&names->nodes_of_name.v[full_name], strtab_intern(&names->nodes, node));
}

bool node_names_has(const struct node_names *names, const char *host)
{
    return strtab_find(&names->full_names, host) >= 0;
}

static int find_by_short_name(const struct node_names *names, const char *host)
{
    int short_name = strtab_find(&names->short_names, host);

    return short_name < 0 ? -1 : names->full_of_short_name.v[short_name];
}

const struct names *node_names_find(const struct node_names *names, const char *host)
{
    int full_name = strtab_find(&names->full_names, host);

    if (full_name < 0)
        full_name = find_by_short_name(names, host);
    return full_name < 0 ? NULL : &names->nodes_of_name.v[full_name];
}
