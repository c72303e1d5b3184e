/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analyse/network/leaf_sizes.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"

struct leaf_sizes {
    const struct snapshot *snap;
    const struct spanning_tree *tree;
    struct strtab keys;               /* numbers each pair of a root and a partition */
    struct VEC_OF(struct ints) lists; /* by that number: the sizes of its leaves, largest first */
    struct strbuf key;                /* scratch */
};

struct leaf_sizes *leaf_sizes_create(const struct snapshot *snap, const struct spanning_tree *tree)
{
    struct leaf_sizes *sizes = xcalloc(1, sizeof *sizes);

    sizes->snap = snap;
    sizes->tree = tree;
    return sizes;
}

void leaf_sizes_destroy(struct leaf_sizes *sizes)
{
    ints_free_each(sizes->lists.v, sizes->lists.n);
    strtab_release(&sizes->keys);
    strbuf_release(&sizes->key);
    free(sizes);
}

/* Append the size of each leaf switch at or under a vertex. is_member is NULL for all nodes. */
static void add_sizes(struct ints *list, const struct spanning_tree *tree, int index,
                      const bool *is_member)
{
    const struct vertex *vertex = &tree->vertices.v[index];
    int size = 0;

    if (vertex->sw < 0)
        return;
    for (int i = 0; i < vertex->nodes.n; i++) {
        if (!is_member || is_member[vertex->nodes.v[i]])
            size++;
    }
    if (size > 0)
        vec_push(list, size);
    for (int i = 0; i < vertex->children.n; i++)
        add_sizes(list, tree, vertex->children.v[i], is_member);
}

static int compare_falling(const void *a, const void *b)
{
    return ORDER(*(const int *)b, *(const int *)a);
}

static struct ints make_list(const struct leaf_sizes *sizes, int root, const char *partition)
{
    const struct spanning_tree *tree = sizes->tree;
    bool *is_member = partition ? snapshot_partition_members(sizes->snap, partition) : NULL;
    struct ints list = { 0 };

    if (root == ALL_ROOTS) {
        for (int i = 0; i < tree->roots.n; i++)
            add_sizes(&list, tree, tree->roots.v[i], is_member);
    } else {
        add_sizes(&list, tree, root, is_member);
    }
    vec_sort(&list, compare_falling);
    free(is_member);
    return list;
}

static const struct ints *list_for(struct leaf_sizes *sizes, int root, const char *partition)
{
    int number;

    strbuf_truncate(&sizes->key, 0);
    strbuf_printf(&sizes->key, "%d %s", root, text_or(partition, ""));
    number = strtab_add(&sizes->keys, strbuf_str(&sizes->key));
    if (number == sizes->lists.n) {
        struct ints list = make_list(sizes, root, partition);

        vec_push(&sizes->lists, list);
    }
    return &sizes->lists.v[number];
}

int leaf_sizes_fewest(struct leaf_sizes *sizes, int root, const char *partition, int node_count)
{
    const struct ints *list = list_for(sizes, root, partition);
    int held = 0;

    for (int i = 0; i < list->n; i++) {
        held += list->v[i];
        if (held >= node_count)
            return i + 1;
    }
    return 0;
}
