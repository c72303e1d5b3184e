/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches above each node, as a path and as a code. */
#include "analyse/network/hops.h"

#include <stdlib.h>

#include "util/bounds.h"
#include "util/xalloc.h"

/* The vertices above a node, from the root to the leaf. Empty without a topology. */
struct ancestors {
    int v[MAX_SWITCH_LEVELS + 1];
    int n;
};

/* The depths that have a number in the codes: from first up to, but not including, end. */
struct code_depths {
    int first, end;
};

/* What is known of a vertex once the first node under the vertex has been seen. */
struct visit {
    const char *path; /* NULL before that first node */
    int number;       /* of the vertex among its siblings */
    int next_number;  /* for the next child, or in a leaf for the next node */
};

struct path_builder {
    const struct spanning_tree *tree;
    struct switch_paths *paths;
    struct code_depths depths;
    struct visit *visits; /* for each vertex */
    struct visit top;     /* stands above the roots */
    struct strbuf text;   /* scratch */
};

static void find_ancestors(struct ancestors *ancestors, const struct spanning_tree *tree, int node)
{
    ancestors->n = 0;
    for (int v = tree->leaf[node]; v >= 0; v = tree->vertices.v[v].parent) {
        ancestors->v[tree->vertices.v[v].depth] = v;
        ancestors->n++;
    }
}

static int count_common(const struct ancestors *a, const struct ancestors *b)
{
    int count = 0;

    while (count < a->n && count < b->n && a->v[count] == b->v[count])
        count++;
    return count;
}

/* There must be at least one node. */
static struct code_depths find_code_depths(const struct spanning_tree *tree,
                                           const struct ints *nodes)
{
    struct ancestors of_first, of_other;
    struct code_depths depths;

    find_ancestors(&of_first, tree, nodes->v[0]);
    depths.first = MAX(of_first.n - 1, 0); /* a code always has the leaf */
    depths.end = of_first.n;
    for (int i = 1; i < nodes->n; i++) {
        int common;

        find_ancestors(&of_other, tree, nodes->v[i]);
        common = count_common(&of_first, &of_other);
        depths.first = MIN(depths.first, common);
        depths.end = MAX(depths.end, of_other.n);
    }
    return depths;
}

/* Two kinds of vertex add no name to a path: the root for the nodes on no switch, and the extra
 * leaf for the nodes of a switch that also has children. */
static bool is_named_in_path(const struct spanning_tree *tree, const struct vertex *vertex)
{
    if (vertex->sw < 0)
        return false;
    return vertex->parent < 0 || tree->vertices.v[vertex->parent].sw != vertex->sw;
}

static void visit_first_time(struct path_builder *builder, int index, struct visit *parent)
{
    const struct vertex *vertex = &builder->tree->vertices.v[index];
    struct visit *visit = &builder->visits[index];
    struct strbuf *path = &builder->text;

    strbuf_truncate(path, 0);
    strbuf_puts(path, parent->path);
    if (is_named_in_path(builder->tree, vertex)) {
        strbuf_separate(path, "/");
        strbuf_puts(path, vertex->name);
    }
    visit->path = strtab_intern(&builder->paths->strings, strbuf_str(path));
    visit->number = parent->next_number;
    parent->next_number++;
}

/* Returns the visit of the leaf, or builder->top if there is no topology. */
static struct visit *visit_ancestors(struct path_builder *builder,
                                     const struct ancestors *ancestors)
{
    struct visit *visit = &builder->top;

    for (int depth = 0; depth < ancestors->n; depth++) {
        int vertex = ancestors->v[depth];

        if (!builder->visits[vertex].path)
            visit_first_time(builder, vertex, visit);
        visit = &builder->visits[vertex];
    }
    return visit;
}

static const char *code_of(struct path_builder *builder, const struct ancestors *ancestors,
                           int node_number)
{
    struct strbuf *code = &builder->text;

    strbuf_truncate(code, 0);
    for (int depth = builder->depths.first; depth < builder->depths.end; depth++) {
        int number = depth < ancestors->n ? builder->visits[ancestors->v[depth]].number : 0;

        strbuf_number(code, (uint64_t)number, 0);
        strbuf_putc(code, '.');
    }
    strbuf_number(code, (uint64_t)node_number, 0);
    return strtab_intern(&builder->paths->strings, strbuf_str(code));
}

static void add_path(struct path_builder *builder, int node)
{
    struct switch_path path = { .node = node };
    struct ancestors ancestors = { 0 };
    struct visit *leaf;

    find_ancestors(&ancestors, builder->tree, node);
    leaf = visit_ancestors(builder, &ancestors);
    path.path = leaf->path;
    path.code = code_of(builder, &ancestors, leaf->next_number);
    leaf->next_number++;
    vec_push(&builder->paths->list, path);
}

void switch_paths_fill(struct switch_paths *paths, const struct spanning_tree *tree,
                       const struct ints *nodes)
{
    struct path_builder builder = { .tree = tree, .paths = paths, .top.path = "" };

    if (nodes->n == 0)
        return;
    builder.depths = find_code_depths(tree, nodes);
    builder.visits = xcalloc((size_t)tree->vertices.n, sizeof *builder.visits);
    for (int i = 0; i < nodes->n; i++)
        add_path(&builder, nodes->v[i]);
    free(builder.visits);
    strbuf_release(&builder.text);
}

void switch_paths_release(struct switch_paths *paths)
{
    free(paths->list.v);
    strtab_release(&paths->strings);
}
