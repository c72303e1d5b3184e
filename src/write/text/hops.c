/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "write/text/hops.h"

#include <string.h>

#include "write/text/table/columns.h"
#include "write/text/table/json.h"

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
    { "SWITCHES", "path", COLUMN_TEXT, .value = path_cell, .if_empty = "-",
      .block_heading = "BLOCK" },
    { "CODE", "code", COLUMN_TEXT, .value = code_cell },
};

static void write_paths_text(FILE *stream, const struct hops_report *report)
{
    struct columns columns =
        COLUMNS_OF(path_columns, columns_blocks_condition(&report->snap->network));
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < report->paths->list.n; i++) {
        struct path_row row = { report, &report->paths->list.v[i] };

        columns_add_row(&columns, table, NULL, &row);
    }
    table_finish(table);
}

static void write_paths_json(FILE *stream, const struct hops_report *report)
{
    struct columns columns = COLUMNS_OF(path_columns, 0);
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_open_array(&out, "nodes");
    for (int i = 0; i < report->paths->list.n; i++) {
        struct path_row row = { report, &report->paths->list.v[i] };

        jsonout_put(&out, NULL, columns_json(&columns, &row));
    }
    jsonout_close_array(&out);
    jsonout_end(&out);
}

void hops_write_paths(FILE *stream, const struct hops_report *report)
{
    if (report->json)
        write_paths_json(stream, report);
    else
        write_paths_text(stream, report);
}

static const char *name_at(const struct hops_report *report, int position)
{
    return report->snap->nodes.v[report->paths->list.v[position].node].name;
}

static void write_hostfile_text(FILE *stream, const struct hops_report *report, int64_t per_node)
{
    for (int i = 0; i < report->paths->list.n && !ferror(stream); i++) {
        for (int64_t turn = 0; turn < per_node; turn++)
            fprintf(stream, "%s\n", name_at(report, i));
    }
}

static void write_hostfile_json(FILE *stream, const struct hops_report *report, int64_t per_node)
{
    struct jsonout out = jsonout_begin(stream, JSONOUT_LINES);

    jsonout_open_array(&out, "hosts");
    for (int i = 0; i < report->paths->list.n && !ferror(stream); i++) {
        for (int64_t turn = 0; turn < per_node; turn++)
            jsonout_put(&out, NULL, json_string(name_at(report, i)));
    }
    jsonout_close_array(&out);
    jsonout_end(&out);
}

void hops_write_hostfile(FILE *stream, const struct hops_report *report, int64_t per_node)
{
    if (report->json)
        write_hostfile_json(stream, report, per_node);
    else
        write_hostfile_text(stream, report, per_node);
}

static int hops_at(const struct hops_report *report, int from, int to)
{
    return hops_between(report->hops, report->paths->list.v[from].node,
                        report->paths->list.v[to].node);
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

static void write_and_clear(FILE *stream, struct strbuf *text)
{
    fwrite(strbuf_str(text), 1, text->len, stream);
    strbuf_truncate(text, 0);
}

static void write_pairs_text(FILE *stream, const struct hops_report *report)
{
    int count = report->paths->list.n;
    struct strbuf lines = { 0 };

    for (int from = 0; from < count && !ferror(stream); from++) {
        for (int to = from + 1; to < count; to++) {
            strbuf_puts(&lines, name_at(report, from));
            strbuf_putc(&lines, ' ');
            strbuf_puts(&lines, name_at(report, to));
            strbuf_putc(&lines, ' ');
            append_hops(&lines, hops_at(report, from, to));
            strbuf_putc(&lines, '\n');
        }
        write_and_clear(stream, &lines);
    }
    strbuf_release(&lines);
}

static void write_pairs_json(FILE *stream, const struct hops_report *report)
{
    int count = report->paths->list.n;
    struct jsonout out = jsonout_begin(stream, JSONOUT_LINES);

    jsonout_open_array(&out, "pairs");
    for (int from = 0; from < count && !ferror(stream); from++) {
        for (int to = from + 1; to < count; to++) {
            json_t *hops = hops_json(hops_at(report, from, to));
            json_t *pair = json_pack("[sso]", name_at(report, from), name_at(report, to), hops);

            jsonout_put(&out, NULL, pair);
        }
    }
    jsonout_close_array(&out);
    jsonout_end(&out);
}

void hops_write_pairs(FILE *stream, const struct hops_report *report)
{
    if (report->json)
        write_pairs_json(stream, report);
    else
        write_pairs_text(stream, report);
}

/* A host name has no comma or blank. But the name may have a quote, or start with a character that
 * makes a spreadsheet take the name for a formula. */
static void append_csv_name(struct strbuf *line, const char *name)
{
    bool needs_quotes = strchr(name, '"') != NULL;

    if (needs_quotes)
        strbuf_putc(line, '"');
    if (strchr("=+-@", name[0]))
        strbuf_putc(line, '\'');
    for (const char *c = name; *c; c++) {
        if (*c == '"')
            strbuf_putc(line, '"');
        strbuf_putc(line, *c);
    }
    if (needs_quotes)
        strbuf_putc(line, '"');
}

static void write_matrix_csv(FILE *stream, const struct hops_report *report)
{
    int count = report->paths->list.n;
    struct strbuf line = { 0 };

    strbuf_puts(&line, "node");
    for (int to = 0; to < count; to++) {
        strbuf_putc(&line, ',');
        append_csv_name(&line, name_at(report, to));
    }
    strbuf_putc(&line, '\n');
    write_and_clear(stream, &line);

    for (int from = 0; from < count && !ferror(stream); from++) {
        append_csv_name(&line, name_at(report, from));
        for (int to = 0; to < count; to++) {
            strbuf_putc(&line, ',');
            append_hops(&line, hops_at(report, from, to));
        }
        strbuf_putc(&line, '\n');
        write_and_clear(stream, &line);
    }
    strbuf_release(&line);
}

static void write_matrix_json(FILE *stream, const struct hops_report *report)
{
    int count = report->paths->list.n;
    json_t *names = json_array();
    struct jsonout out = jsonout_begin(stream, JSONOUT_LINES);

    for (int i = 0; i < count; i++)
        json_array_append_new(names, json_string(name_at(report, i)));
    jsonout_put(&out, "nodes", names);
    jsonout_open_array(&out, "matrix");
    for (int from = 0; from < count && !ferror(stream); from++) {
        json_t *row = json_array();

        for (int to = 0; to < count; to++)
            json_array_append_new(row, hops_json(hops_at(report, from, to)));
        jsonout_put(&out, NULL, row);
    }
    jsonout_close_array(&out);
    jsonout_end(&out);
}

void hops_write_matrix(FILE *stream, const struct hops_report *report)
{
    if (report->json)
        write_matrix_json(stream, report);
    else
        write_matrix_csv(stream, report);
}
