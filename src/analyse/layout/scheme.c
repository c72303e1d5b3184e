/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/layout/scheme.h"

#include <stdlib.h>

#include "util/xalloc.h"

static void release_place(struct place *place)
{
    for (int i = 0; i < place->children.n; i++)
        release_place(&place->children.v[i]);
    free(place->children.v);
}

void scheme_destroy(struct scheme *scheme)
{
    if (!scheme)
        return;
    release_place(&scheme->top);
    strtab_release(&scheme->names);
    free(scheme);
}

struct place place_of_node(const struct node *node, int index)
{
    return (struct place){
        .kind = PLACE_NODE,
        .index = index,
        .name = node->name,
        .node = node,
        .cells.cores = (int)node_total(node, RESOURCE_CPU),
        .cells.gpus = (int)node_total(node, RESOURCE_GPU),
        .node_count = 1,
    };
}

void place_add(struct place *box, struct place child)
{
    vec_push(&box->children, child);
    box->node_count += child.node_count;
    box->height = MAX(box->height, child.height + 1);
}

static const char *first_host(const struct place *place)
{
    while (place->children.n > 0)
        place = &place->children.v[0];
    return place->name;
}

static const char *last_host(const struct place *place)
{
    while (place->children.n > 0)
        place = &place->children.v[place->children.n - 1];
    return place->name;
}

static struct place make_group(struct scheme *scheme, const struct place *members, int count)
{
    struct place group = { .kind = PLACE_GROUP, .index = members[0].index };
    char *name = xasprintf("%s..%s", first_host(&members[0]), last_host(&members[count - 1]));

    group.name = strtab_intern(&scheme->names, name);
    free(name);
    for (int i = 0; i < count; i++)
        place_add(&group, members[i]);
    return group;
}

void scheme_group_children(struct scheme *scheme, struct place *box)
{
    while (box->children.n > SCHEME_MAX_CHILDREN) {
        struct places members = box->children;

        box->children = (struct places){ 0 };
        box->node_count = 0;
        for (int first = 0; first < members.n; first += SCHEME_MAX_CHILDREN) {
            int count = MIN(members.n - first, SCHEME_MAX_CHILDREN);

            place_add(box, make_group(scheme, &members.v[first], count));
        }
        free(members.v);
    }
}

int scheme_group_levels(int children)
{
    int levels = 0;

    for (; children > SCHEME_MAX_CHILDREN; levels++)
        children = (children + SCHEME_MAX_CHILDREN - 1) / SCHEME_MAX_CHILDREN;
    return levels;
}
