/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/route.h"

#include <stdlib.h>

#include "util/text.h"
#include "write/text/table/columns.h"
#include "write/text/table/json.h"

static const char *const cut_names[] = {
    [ROUTE_CUT_GREEDY] = "greedy",
    [ROUTE_CUT_EVEN] = "even",
    [ROUTE_CUT_REVERSE] = "reverse",
};

struct node_row {
    const char *name;
    const char *parent; /* NULL for the sender */
    int below;
};

static struct cell name_cell(const void *row)
{
    return cell_text(((const struct node_row *)row)->name);
}

static struct cell parent_cell(const void *row)
{
    return cell_text(((const struct node_row *)row)->parent);
}

static struct cell below_cell(const void *row)
{
    return cell_number(((const struct node_row *)row)->below);
}

static const struct column node_columns[] = {
    { .heading = "NODE", .key = "name", .style = COLUMN_TREE, .value = name_cell },
    { .key = "parent", .value = parent_cell },
    { .heading = "BELOW", .style = COLUMN_NUMBER, .value = below_cell },
};

/* A row for each rank. The caller frees the array. */
static struct node_row *make_rows(const struct snapshot *snap, const struct route *route)
{
    struct node_row *rows = xcalloc((size_t)route->nodes.n, sizeof *rows);
    int *below = route_count_below(route);

    for (int rank = 0; rank < route->nodes.n; rank++) {
        int parent = route->parents[rank];

        rows[rank] = (struct node_row){
            .name = snap->nodes.v[route->nodes.v[rank]].name,
            .parent = parent < 0 ? NULL : rows[parent].name,
            .below = below[rank],
        };
    }
    free(below);
    return rows;
}

static void write_rules(FILE *stream, const struct route *route)
{
    const struct route_rules *rules = &route->rules;
    const char *noun = rules->cut == ROUTE_CUT_REVERSE ? "tree" : "cut";

    fprintf(stream, "Width %d, %s %s", rules->width, cut_names[rules->cut], noun);
    if (rules->by_switch)
        fputs(", by switch", stream);
    if (rules->by_partition)
        fputs(", by partition", stream);
    fprintf(stream, ", depth %d\n", route->depth);
}

void route_write_tree(FILE *stream, const struct snapshot *snap, const struct route *route)
{
    struct node_row sender = {
        .name = route->rules.cut == ROUTE_CUT_REVERSE ? "(controller)" : "(sender)",
        .below = route->nodes.n,
    };
    struct node_row *rows = make_rows(snap, route);
    struct columns columns = COLUMNS_OF(node_columns, 0);
    struct table *table = columns_create_table(&columns, stream);
    struct libscols_line *root = columns_add_row(&columns, table, NULL, &sender);
    struct libscols_line **lines = xcalloc((size_t)route->nodes.n, sizeof *lines);

    for (int rank = 0; rank < route->nodes.n; rank++) {
        int parent = route->parents[rank];
        struct libscols_line *above = parent < 0 ? root : lines[parent];

        lines[rank] = columns_add_row(&columns, table, above, &rows[rank]);
    }
    table_finish(table);
    putc('\n', stream);
    write_rules(stream, route);
    free(lines);
    free(rows);
}

void route_write_parents(FILE *stream, const struct snapshot *snap, const struct route *route)
{
    struct node_row *rows = make_rows(snap, route);

    for (int rank = 0; rank < route->nodes.n; rank++)
        fprintf(stream, "%s %s\n", rows[rank].name, text_or(rows[rank].parent, "-"));
    free(rows);
}

void route_write_inner(FILE *stream, const struct snapshot *snap, const struct route *route)
{
    struct ints inner = route_inner_nodes(route);
    struct strbuf list = { 0 };

    snapshot_format(snap, KIND_NODE, &inner, &list);
    if (list.len > 0)
        fprintf(stream, "%s\n", list.data);
    strbuf_release(&list);
    free(inner.v);
}

static void put_nodes(struct jsonout *out, const struct snapshot *snap, const struct route *route)
{
    struct node_row *rows = make_rows(snap, route);
    struct columns columns = COLUMNS_OF(node_columns, 0);

    jsonout_open_array(out, "nodes");
    for (int rank = 0; rank < route->nodes.n; rank++)
        jsonout_put(out, NULL, columns_json(&columns, &rows[rank]));
    jsonout_close_array(out);
    free(rows);
}

void route_write_json(FILE *stream, const struct snapshot *snap, const struct route *route)
{
    const struct route_rules *rules = &route->rules;
    struct ints inner = route_inner_nodes(route);
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_put(&out, "width", json_integer(rules->width));
    jsonout_put(&out, "cut", json_string(cut_names[rules->cut]));
    jsonout_put(&out, "by_switch", json_boolean(rules->by_switch));
    jsonout_put(&out, "by_partition", json_boolean(rules->by_partition));
    jsonout_put(&out, "depth", json_integer(route->depth));
    jsonout_put(&out, "inner", jsonout_nodelist(snap, &inner));
    put_nodes(&out, snap, route);
    jsonout_end(&out);
    free(inner.v);
}
