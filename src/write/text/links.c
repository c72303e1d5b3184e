/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/links.h"

#include "write/text/table/columns.h"
#include "write/text/table/json.h"

enum {
    MBPS_PER_GBPS = 1000
};

struct row {
    const struct links_report *report;
    int index; /* of the cable, or of the physical switch */
};

static struct cell cell_null(void)
{
    return cell_text(NULL);
}

static struct cell cell_if_known(int number)
{
    return number > 0 ? cell_number(number) : cell_null();
}

static json_t *end_json(const struct snapshot *snap, const struct cable_end *end)
{
    json_t *port = cell_if_known(end->port).value;
    const struct netswitch *sw;

    if (!cable_end_is_switch(end))
        return json_pack("{s:s?,s:s?,s:o}", "host", end->name, "adapter",
                         *end->adapter ? end->adapter : NULL, "port", port);
    sw = &snap->fabric.switches.v[end->index];
    return json_pack("{s:s,s:s?,s:s?,s:o}", "switch", sw->name, "description", sw->description,
                     "guid", sw->guid, "port", port);
}

static json_t *ends_json(const struct snapshot *snap, const struct cable_end *ends, int count)
{
    json_t *array = json_array();

    for (int i = 0; i < count; i++)
        json_array_append_new(array, end_json(snap, &ends[i]));
    return array;
}

static const struct cable *cable_of(const struct row *row)
{
    return &row->report->snap->cables.v[row->index];
}

static struct cell device_at(const struct row *row, int end)
{
    struct strbuf text = { 0 };

    cable_text_device(&text, row->report->snap, &cable_of(row)->ends[end]);
    return cell_take_text(&text);
}

static struct cell cable_from(const void *row)
{
    return device_at(row, 0);
}

static struct cell cable_from_port(const void *row)
{
    return cell_if_known(cable_of(row)->ends[0].port);
}

static struct cell cable_to(const void *row)
{
    return device_at(row, 1);
}

static struct cell cable_to_port(const void *row)
{
    return cell_if_known(cable_of(row)->ends[1].port);
}

static struct cell cable_ends(const void *arg)
{
    const struct row *row = arg;

    return cell_json(ends_json(row->report->snap, cable_of(row)->ends, 2));
}

static struct cell cable_width(const void *row)
{
    return cell_if_known(cable_of(row)->rate.width);
}

static struct cell cable_speed(const void *row)
{
    return cell_text(lane_speed_name(cable_of(row)->rate.speed));
}

static struct cell cell_gbps(int64_t mbps)
{
    return mbps == NONE ? cell_null() : cell_number((mbps + MBPS_PER_GBPS / 2) / MBPS_PER_GBPS);
}

static struct cell cable_gbps(const void *row)
{
    int mbps = link_rate_mbps(cable_of(row)->rate);

    return cell_gbps(mbps > 0 ? mbps : NONE);
}

static const struct column cable_columns[] = {
    { "FROM", NULL, COLUMN_TEXT, .value = cable_from },
    { "PORT", NULL, COLUMN_NUMBER, .value = cable_from_port },
    { "TO", NULL, COLUMN_TEXT, .value = cable_to },
    { "PORT", NULL, COLUMN_NUMBER, .value = cable_to_port },
    { NULL, "ends", COLUMN_TEXT, .value = cable_ends },
    { "WIDTH", "width", COLUMN_NUMBER, .value = cable_width },
    { "SPEED", "speed", COLUMN_TEXT, .value = cable_speed },
    { "GBIT/S", "gbps", COLUMN_NUMBER, .value = cable_gbps },
};

static const struct switch_cables *leaf_of(const struct row *row)
{
    return &row->report->switches[row->index];
}

static struct cell leaf_name(const void *arg)
{
    const struct row *row = arg;

    return cell_text(row->report->snap->fabric.switches.v[row->index].name);
}

static struct cell leaf_adapters(const void *row)
{
    return cell_number(leaf_of(row)->to_adapters.n);
}

static struct cell leaf_uplinks(const void *row)
{
    return cell_number(switch_cables_uplinks(leaf_of(row))->n);
}

static struct cell leaf_down(const void *arg)
{
    const struct row *row = arg;

    return cell_gbps(switch_cables_mbps(row->report->snap, &leaf_of(row)->to_adapters));
}

static struct cell leaf_up(const void *arg)
{
    const struct row *row = arg;

    return cell_gbps(switch_cables_mbps(row->report->snap, switch_cables_uplinks(leaf_of(row))));
}

static double oversubscription(const struct row *row)
{
    return switch_cables_oversubscription(row->report->snap, leaf_of(row));
}

static struct cell leaf_ratio_text(const void *row)
{
    double ratio = oversubscription(row);

    return ratio > 0 ? cell_format("%.2f:1", ratio) : cell_null();
}

static struct cell leaf_ratio(const void *row)
{
    double ratio = oversubscription(row);

    return ratio > 0 ? cell_json(json_real(ratio)) : cell_null();
}

static const struct column leaf_columns[] = {
    { "LEAF", "switch", COLUMN_TEXT, .value = leaf_name },
    { "ADAPTERS", "adapters", COLUMN_NUMBER, .value = leaf_adapters },
    { "GBIT/S", "adapters_gbps", COLUMN_NUMBER, .value = leaf_down },
    { "UPLINKS", "uplinks", COLUMN_NUMBER, .value = leaf_uplinks },
    { "GBIT/S", "uplinks_gbps", COLUMN_NUMBER, .value = leaf_up },
    { "OVERSUBSCRIPTION", NULL, COLUMN_NUMBER, .value = leaf_ratio_text },
    { NULL, "oversubscription", COLUMN_NUMBER, .value = leaf_ratio },
};

static void write_cable_table(FILE *stream, const struct links_report *report)
{
    struct columns columns = COLUMNS_OF(cable_columns, 0);
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < report->snap->cables.n; i++)
        columns_add_row(&columns, table, NULL, &(struct row){ report, i });
    table_finish(table);
}

static void write_leaf_table(FILE *stream, const struct links_report *report)
{
    struct columns columns = COLUMNS_OF(leaf_columns, 0);
    struct table *table = NULL;

    for (int sw = 0; sw < report->snap->fabric.switches.n; sw++) {
        if (!report->switches[sw].is_leaf)
            continue;
        if (!table)
            table = columns_create_table(&columns, stream);
        columns_add_row(&columns, table, NULL, &(struct row){ report, sw });
    }
    if (!table)
        return;
    putc('\n', stream);
    table_finish(table);
}

void links_write_text(FILE *stream, const struct links_report *report)
{
    const struct link_problems *problems = report->problems;

    if (report->switches) {
        write_cable_table(stream, report);
        write_leaf_table(stream, report);
        if (problems->list.n > 0)
            putc('\n', stream);
    }
    for (int i = 0; i < problems->list.n; i++) {
        const struct link_problem *problem = &problems->list.v[i];

        fprintf(stream, "%s: %s\n", link_problem_kind_name(problem->kind), problem->text);
    }
}

static json_t *problem_json(const struct snapshot *snap, const struct link_problem *problem)
{
    const char *leaf = problem->leaf < 0 ? NULL : snap->network.switches.v[problem->leaf].name;

    return json_pack("{s:s,s:o,s:s?,s:s}", "kind", link_problem_kind_name(problem->kind), "ends",
                     ends_json(snap, problem->ends, problem->end_count), "leaf", leaf, "text",
                     problem->text);
}

static void put_cables_and_leaves(struct jsonout *out, const struct links_report *report)
{
    struct columns cables = COLUMNS_OF(cable_columns, 0), leaves = COLUMNS_OF(leaf_columns, 0);

    jsonout_open_array(out, "cables");
    for (int i = 0; i < report->snap->cables.n; i++)
        jsonout_put(out, NULL, columns_json(&cables, &(struct row){ report, i }));
    jsonout_close_array(out);
    jsonout_open_array(out, "leaves");
    for (int sw = 0; sw < report->snap->fabric.switches.n; sw++) {
        if (report->switches[sw].is_leaf)
            jsonout_put(out, NULL, columns_json(&leaves, &(struct row){ report, sw }));
    }
    jsonout_close_array(out);
}

void links_write_json(FILE *stream, const struct links_report *report)
{
    struct jsonout out = jsonout_begin(stream, JSONOUT_LINES);

    jsonout_open_array(&out, "problems");
    for (int i = 0; i < report->problems->list.n; i++)
        jsonout_put(&out, NULL, problem_json(report->snap, &report->problems->list.v[i]));
    jsonout_close_array(&out);
    if (report->switches)
        put_cables_and_leaves(&out, report);
    jsonout_end(&out);
}
