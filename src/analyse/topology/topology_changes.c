/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/topology/topology.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

static const char *keep(struct topology_changes *changes, const char *text)
{
    return text ? strtab_intern(&changes->strings, text) : NULL;
}

void topology_changes_add(struct topology_changes *changes, struct topology_change like,
                          const char *name)
{
    char *key = xasprintf("%d %d\n%s\n%s", (int)like.verb, like.is_of_switches,
                          text_or(like.from, ""), text_or(like.to, ""));
    int index = strtab_add(&changes->keys, key);

    if (index == changes->list.n) {
        like.from = keep(changes, like.from);
        like.to = keep(changes, like.to);
        vec_push(&changes->list, like);
    }
    vec_push(&changes->list.v[index].names, keep(changes, name));
    free(key);
}

void topology_changes_release(struct topology_changes *changes)
{
    for (int i = 0; i < changes->list.n; i++)
        free(changes->list.v[i].names.v);
    free(changes->list.v);
    strtab_release(&changes->keys);
    strtab_release(&changes->strings);
}
