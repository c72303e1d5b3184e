/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/route.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"
#include "write/text/json.h"
#include "write/text/table.h"

/* NULL for the sender. */
static const char *name_at(const struct snapshot *snap, const struct route *route, int place)
{
    return place < 0 ? NULL : snap->nodes.v[route->nodes.v[place]].name;
}

static const char *cut_name(const struct route_rules *rules)
{
    return rules->reverse ? "reverse" : rules->even ? "even" : "greedy";
}

/* A parent always comes before its children in Slurm's order. */
void route_write_tree(FILE *stream, const struct snapshot *snap, const struct route *route)
{
    const struct route_rules *rules = &route->rules;
    struct VEC_OF(struct libscols_line *) rows = { 0 };
    struct table *table = table_create(stream);
    int *below = ints_filled(route->nodes.n + 1, 0);

    for (int i = route->nodes.n - 1; i >= 0; i--)
        below[route->parents[i] + 1] += below[i + 1] + 1;
    table_add_column(table, "NODE", COLUMN_TREE);
    table_add_column(table, "BELOW", COLUMN_NUMBER);
    for (int i = -1; i < route->nodes.n; i++) {
        struct libscols_line *row =
            table_add_row(table, i < 0 ? NULL : rows.v[route->parents[i] + 1]);

        vec_push(&rows, row);
        table_cell(table, "%s",
                   text_or(name_at(snap, route, i), rules->reverse ? "(controller)" : "(sender)"));
        table_number(table, below[i + 1]);
    }
    table_finish(table);
    fprintf(stream, "\nWidth %d, %s%s%s%s, depth %d\n", rules->width, cut_name(rules),
            rules->reverse ? " tree" : " cut", rules->by_switch ? ", by switch" : "",
            rules->by_partition ? ", by partition" : "", route->depth);
    free(below);
    free(rows.v);
}

void route_write_parents(FILE *stream, const struct snapshot *snap, const struct route *route)
{
    for (int i = 0; i < route->nodes.n; i++)
        fprintf(stream, "%s %s\n", name_at(snap, route, i),
                text_or(name_at(snap, route, route->parents[i]), "-"));
}

void route_write_inner(FILE *stream, const struct snapshot *snap, const struct route *route)
{
    struct ints inner = route_inner_nodes(route);
    struct strbuf list = { 0 };

    snapshot_format(snap, KIND_NODE, &inner, &list);
    if (list.len)
        fprintf(stream, "%s\n", list.data);
    strbuf_release(&list);
    free(inner.v);
}

void route_write_json(FILE *stream, const struct snapshot *snap, const struct route *route)
{
    struct ints inner = route_inner_nodes(route);
    json_t *nodes = json_array();

    for (int i = 0; i < route->nodes.n; i++)
        json_array_append_new(nodes, json_pack("{ss ss?}", "name", name_at(snap, route, i),
                                               "parent", name_at(snap, route, route->parents[i])));
    jsonout_document(stream,
                     json_pack("{si ss sb sb si so so}", "width", route->rules.width, "cut",
                               cut_name(&route->rules), "by_switch", route->rules.by_switch,
                               "by_partition", route->rules.by_partition, "depth", route->depth,
                               "inner", jsonout_nodelist(snap, &inner), "nodes", nodes));
    free(inner.v);
}
