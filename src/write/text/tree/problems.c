/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "tree --problems": a table of the nodes out of service, and a sentence for each other problem. */
#include "write/text/tree/tree.h"

#include <stdlib.h>

#include "util/text.h"
#include "util/xalloc.h"
#include "write/text/table/columns.h"
#include "write/text/table/json.h"
#include "write/text/table/terminal.h"

/* The conditions of columns. */
enum {
    WITH_SWITCHES = 1 << 0
};

struct outage_row {
    const struct snapshot *snap;
    const struct outage *outage;
};

static const struct outage *outage_of(const void *row)
{
    return ((const struct outage_row *)row)->outage;
}

static struct cell kind_cell(const void *row)
{
    (void)row;
    return cell_text("out_of_service");
}

static struct cell switch_cell(const void *data)
{
    const struct outage_row *row = data;
    int leaf = row->outage->leaf;

    return cell_text(leaf < 0 ? NULL : row->snap->network.switches.v[leaf].name);
}

static struct cell nodes_cell(const void *data)
{
    const struct outage_row *row = data;

    return cell_json(jsonout_nodelist(row->snap, &row->outage->nodes));
}

static struct cell state_cell(const void *row)
{
    enum node_condition condition = outage_of(row)->condition;
    struct cell cell = cell_text(node_condition_name(condition));

    cell.colour = condition == NODE_DOWN ? COLOUR_DOWN : COLOUR_DRAINED;
    return cell;
}

static struct cell since_cell(const void *row)
{
    return cell_json(jsonout_moment(outage_of(row)->since));
}

static struct cell user_cell(const void *row)
{
    return cell_text(outage_of(row)->user);
}

static struct cell reason_cell(const void *row)
{
    return cell_text(outage_of(row)->reason);
}

static const struct column outage_columns[] = {
    { .key = "kind", .value = kind_cell },
    { "SWITCH", "switch", COLUMN_TEXT, .value = switch_cell, .text_when = WITH_SWITCHES,
      .block_heading = "BLOCK" },
    { "NODES", "nodes", COLUMN_LONG, .value = nodes_cell },
    { "STATE", "state", COLUMN_TEXT, .value = state_cell },
    { "SINCE", "since", COLUMN_TEXT, .value = since_cell },
    { "BY", "by", COLUMN_TEXT, .value = user_cell },
    { "REASON", "reason", COLUMN_LONG, .value = reason_cell },
};

/* Takes over nodes and text. */
static void add_finding(json_t *list, const char *kind, const char *sw, json_t *nodes, char *text)
{
    json_array_append_new(list, xcheck(json_pack("{ss ss? so? ss}", "kind", kind, "switch", sw,
                                                 "nodes", nodes, "text", text)));
    free(text);
}

static void add_failing_leaf(json_t *list, const struct snapshot *snap,
                             const struct failing_leaf *failing)
{
    const struct netswitch *leaf = &snap->network.switches.v[failing->leaf];

    add_finding(
        list, "leaf", leaf->name, jsonout_nodelist(snap, &leaf->hosts),
        xasprintf("%s has %d of its %d nodes down: check the %s, its power and its uplinks.",
                  leaf->name, failing->down_count, failing->node_count,
                  text_or(leaf->kind, "switch")));
}

static void add_unconnected(json_t *list, const struct snapshot *snap, const struct ints *nodes)
{
    json_t *hosts = jsonout_nodelist(snap, nodes);

    add_finding(list, "no_switch", NULL, hosts,
                xasprintf("%d node%s on no switch: %s", nodes->n, nodes->n == 1 ? " is" : "s are",
                          json_string_value(hosts)));
}

/* The problems that are told in a sentence each, and not in the table. */
static json_t *findings_json(const struct snapshot *snap, const struct problems *problems)
{
    json_t *list = json_array();

    for (int i = 0; i < problems->failing_leaves.n; i++)
        add_failing_leaf(list, snap, &problems->failing_leaves.v[i]);
    if (problems->unconnected.n > 0)
        add_unconnected(list, snap, &problems->unconnected);
    for (int i = 0; i < problems->links.list.n; i++) {
        const struct link_problem *link = &problems->links.list.v[i];
        const char *kind = link_problem_kind_name(link->kind);
        const char *leaf = link->leaf < 0 ? NULL : snap->network.switches.v[link->leaf].name;

        add_finding(list, kind, leaf, NULL, xasprintf("%s cable: %s", kind, link->text));
    }
    return list;
}

static void write_outages(FILE *stream, const struct snapshot *snap,
                          const struct problems *problems)
{
    struct columns columns =
        COLUMNS_OF(outage_columns, (snap->network.switches.n > 0 ? WITH_SWITCHES : 0) |
                                       columns_blocks_condition(&snap->network));
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < problems->outages.n; i++)
        columns_add_row(&columns, table, NULL,
                        &(struct outage_row){ snap, &problems->outages.v[i] });
    table_finish(table);
}

void tree_write_problems_text(FILE *stream, const struct snapshot *snap,
                              const struct problems *problems)
{
    json_t *findings = findings_json(snap, problems);

    if (problems->outages.n > 0)
        write_outages(stream, snap, problems);
    if (problems->outages.n > 0 && json_array_size(findings) > 0)
        putc('\n', stream);
    for (size_t i = 0; i < json_array_size(findings); i++)
        paragraph_write(stream, "", "%s",
                        json_string_value(json_object_get(json_array_get(findings, i), "text")));
    json_decref(findings);
}

void tree_write_problems_json(FILE *stream, const struct snapshot *snap,
                              const struct problems *problems)
{
    struct columns columns = COLUMNS_OF(outage_columns, 0);
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);
    json_t *findings = findings_json(snap, problems);

    jsonout_open_array(&out, "problems");
    for (int i = 0; i < problems->outages.n; i++)
        jsonout_put(&out, NULL,
                    columns_json(&columns, &(struct outage_row){ snap, &problems->outages.v[i] }));
    for (size_t i = 0; i < json_array_size(findings); i++)
        jsonout_put(&out, NULL, json_incref(json_array_get(findings, i)));
    json_decref(findings);
    jsonout_close_array(&out);
    jsonout_end(&out);
}
