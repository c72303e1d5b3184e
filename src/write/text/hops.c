/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/hops.h"

#include <string.h>

#include "write/text/columns.h"
#include "write/text/json.h"

static const char *name_at(const struct hops_report *report, int i)
{
    return report->snap->nodes.v[report->addresses->list.v[i].node].name;
}

static int hops_at(const struct hops_report *report, int from, int to)
{
    return hops_between(report->hops, report->addresses->list.v[from].node,
                        report->addresses->list.v[to].node);
}

static json_t *hops_json(int hops)
{
    return hops < 0 ? json_null() : json_integer(hops);
}

static void append_hops(struct strbuf *line, int hops)
{
    if (hops < 0)
        strbuf_putc(line, '-');
    else
        strbuf_number(line, (uint64_t)hops, 0);
}

static void flush_line(FILE *stream, struct strbuf *line)
{
    fwrite(strbuf_str(line), 1, line->len, stream);
    strbuf_truncate(line, 0);
}

struct path_row {
    const struct hops_report *report;
    const struct switch_path *path;
};

static struct cell name_cell(const void *data)
{
    const struct path_row *row = data;

    return cell_text(row->report->snap->nodes.v[row->path->node].name);
}

static struct cell index_cell(const void *data)
{
    const struct path_row *row = data;

    return cell_number(row->report->display->index[row->path->node]);
}

static struct cell path_cell(const void *data)
{
    const struct path_row *row = data;

    return cell_text(row->path->path);
}

static struct cell code_cell(const void *data)
{
    const struct path_row *row = data;

    return cell_text(row->path->code);
}

static const struct column path_columns[] = {
    { "NODE", "name", COLUMN_TEXT, .value = name_cell },
    { .key = "index", .value = index_cell },
    { "SWITCHES", "path", COLUMN_TEXT, .value = path_cell, .if_empty = "-" },
    { "CODE", "code", COLUMN_TEXT, .value = code_cell },
};

static void write_paths_text(FILE *stream, const struct hops_report *report)
{
    struct columns columns = COLUMNS_OF(path_columns, 0);
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < report->addresses->list.n; i++) {
        struct path_row row = { report, &report->addresses->list.v[i] };

        columns_add_row(&columns, table, NULL, &row);
    }
    table_finish(table);
}

static void write_paths_json(FILE *stream, const struct hops_report *report)
{
    struct columns columns = COLUMNS_OF(path_columns, 0);
    json_t *nodes = json_array();

    for (int i = 0; i < report->addresses->list.n; i++) {
        struct path_row row = { report, &report->addresses->list.v[i] };

        json_array_append_new(nodes, columns_json(&columns, &row));
    }
    jsonout_document(stream, json_pack("{so}", "nodes", nodes));
}

void hops_write_addresses(FILE *stream, const struct hops_report *report)
{
    if (report->json)
        write_paths_json(stream, report);
    else
        write_paths_text(stream, report);
}

void hops_write_pairs(FILE *stream, const struct hops_report *report)
{
    int count = report->addresses->list.n;
    struct strbuf lines = { 0 };
    int64_t written = 0;

    if (report->json)
        fputs("{\"pairs\": [", stream);
    for (int from = 0; from < count && !ferror(stream); from++) {
        for (int to = from + 1; to < count && report->json; to++)
            jsonout_element(stream,
                            json_pack("[sso]", name_at(report, from), name_at(report, to),
                                      hops_json(hops_at(report, from, to))),
                            &written);
        for (int to = from + 1; to < count && !report->json; to++) {
            strbuf_puts(&lines, name_at(report, from));
            strbuf_putc(&lines, ' ');
            strbuf_puts(&lines, name_at(report, to));
            strbuf_putc(&lines, ' ');
            append_hops(&lines, hops_at(report, from, to));
            strbuf_putc(&lines, '\n');
        }
        flush_line(stream, &lines);
    }
    if (report->json)
        fputs("\n]}\n", stream);
    strbuf_release(&lines);
}

static void write_matrix_json(FILE *stream, const struct hops_report *report)
{
    int count = report->addresses->list.n;
    json_t *names = json_array();
    int64_t written = 0;

    for (int i = 0; i < count; i++)
        json_array_append_new(names, json_string(name_at(report, i)));
    fputs("{\"nodes\":", stream);
    jsonout_element(stream, names, &written);
    fputs(",\n\"matrix\": [", stream);
    written = 0;
    for (int from = 0; from < count && !ferror(stream); from++) {
        json_t *row = json_array();

        for (int to = 0; to < count; to++)
            json_array_append_new(row, hops_json(hops_at(report, from, to)));
        jsonout_element(stream, row, &written);
    }
    fputs("\n]}\n", stream);
}

/* A host name has no comma or blank, but may have a quote, or start like a formula. */
static void append_csv_name(struct strbuf *line, const char *name)
{
    bool quoted = strchr(name, '"') != NULL;

    strbuf_puts(line, quoted ? "\"" : "");
    strbuf_puts(line, strchr("=+-@", *name) ? "'" : "");
    for (; *name; name++)
        strbuf_add(line, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    strbuf_puts(line, quoted ? "\"" : "");
}

void hops_write_matrix(FILE *stream, const struct hops_report *report)
{
    int count = report->addresses->list.n;
    struct strbuf line = { 0 };

    if (report->json) {
        write_matrix_json(stream, report);
        return;
    }
    for (int from = -1; from < count && !ferror(stream); from++) {
        append_csv_name(&line, from < 0 ? "node" : name_at(report, from));
        for (int to = 0; to < count; to++) {
            strbuf_putc(&line, ',');
            if (from < 0)
                append_csv_name(&line, name_at(report, to));
            else
                append_hops(&line, hops_at(report, from, to));
        }
        strbuf_putc(&line, '\n');
        flush_line(stream, &line);
    }
    strbuf_release(&line);
}
