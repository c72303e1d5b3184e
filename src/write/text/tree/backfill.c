/* SPDX-License-Identifier: GPL-2.0-or-later */
/* "tree --backfill": a row for each window of each partition. */
#include "write/text/tree/tree.h"

#include "util/timestamp.h"
#include "write/text/table/columns.h"
#include "write/text/table/json.h"
#include "write/text/table/terminal.h"

/* The conditions of columns. */
enum {
    WITH_GPUS = 1 << 0,
    WITH_SWITCHES = 1 << 1,
    WITH_DOUBTS = 1 << 2
};

struct window_row {
    const struct snapshot *snap;
    const struct partition_windows *partition;
    const struct window *window;
};

/* The one row of a partition that has no window. */
static const struct window no_window = { .leaf = -1 };

static const struct window *window_of(const void *data)
{
    const struct window_row *row = data;

    return row->window;
}

static bool has_lines(const struct notes *notes)
{
    return notes_lines(notes)->n > 0;
}

static struct cell count_cell(int64_t count)
{
    return cell_json(jsonout_number(count));
}

static struct cell partition_cell(const void *data)
{
    const struct window_row *row = data;

    return cell_text(row->partition->name);
}

/* As sbatch's --time takes it. */
static struct cell time_cell(const void *data)
{
    int64_t length_s = window_of(data)->length_s;
    struct strbuf text = { 0 };

    if (window_of(data) == &no_window)
        return cell_text(NULL);
    if (length_s == NONE)
        return cell_text("UNLIMITED");
    duration_format(&text, length_s);
    return cell_take_text(&text);
}

static struct cell seconds_cell(const void *data)
{
    return count_cell(window_of(data)->length_s);
}

static struct cell nodes_cell(const void *data)
{
    return cell_number(window_of(data)->nodes);
}

static struct cell whole_nodes_cell(const void *data)
{
    return cell_number(window_of(data)->whole_nodes);
}

static struct cell cpus_cell(const void *data)
{
    return cell_number(window_of(data)->cpus);
}

static struct cell gpus_cell(const void *data)
{
    return count_cell(window_of(data)->gpus);
}

static struct cell leaf_nodes_cell(const void *data)
{
    return count_cell(window_of(data)->leaf < 0 ? NONE : window_of(data)->leaf_nodes);
}

static struct cell leaf_cell(const void *data)
{
    const struct window_row *row = data;
    int leaf = row->window->leaf;

    return cell_text(leaf < 0 ? NULL : row->snap->network.switches.v[leaf].name);
}

static bool is_in_doubt(const struct partition_windows *partition)
{
    return has_lines(partition->windows.n > 0 ? &partition->doubts : &partition->unknowns);
}

/* "now" and "unknown" mean what they mean as verdicts of fit. */
static struct cell starts_cell(const void *data)
{
    const struct window_row *row = data;

    if (is_in_doubt(row->partition))
        return cell_text("unknown");
    return cell_text(row->window == &no_window ? NULL : "now");
}

static const struct column window_columns[] = {
    { "PARTITION", NULL, COLUMN_TEXT, .value = partition_cell },
    { "STARTS", "starts", COLUMN_TEXT, .value = starts_cell, .text_when = WITH_DOUBTS },
    { "TIME", NULL, COLUMN_NUMBER, .value = time_cell },
    { .key = "seconds", .value = seconds_cell },
    { "NODES", "nodes", COLUMN_NUMBER, .value = nodes_cell },
    { "WHOLE", "whole_nodes", COLUMN_NUMBER, .value = whole_nodes_cell },
    { "CPUS", "cpus", COLUMN_NUMBER, .value = cpus_cell },
    { "GPUS", "gpus", COLUMN_NUMBER, .value = gpus_cell, .text_when = WITH_GPUS },
    { "ONE-LEAF", "most_on_one_leaf", COLUMN_NUMBER, .value = leaf_nodes_cell,
      .text_when = WITH_SWITCHES, .block_heading = "ONE-BLOCK" },
    { "SWITCH", "switch", COLUMN_TEXT, .value = leaf_cell, .text_when = WITH_SWITCHES,
      .is_spare = true, .block_heading = "BLOCK" },
};

static unsigned conditions_of(const struct snapshot *snap, const struct backfill *backfill)
{
    unsigned conditions = columns_blocks_condition(&snap->network);

    if (backfill->has_gpus)
        conditions |= WITH_GPUS;
    if (snap->network.switches.n > 0)
        conditions |= WITH_SWITCHES;
    for (int i = 0; i < backfill->partitions.n; i++) {
        if (is_in_doubt(&backfill->partitions.v[i]))
            conditions |= WITH_DOUBTS;
    }
    return conditions;
}

static const struct notes *doubts_of(const struct partition_windows *partition)
{
    return &partition->doubts;
}

static const struct notes *unknowns_of(const struct partition_windows *partition)
{
    return &partition->unknowns;
}

/* Add each sentence once, behind the lead and all the partitions that it is about. */
static void add_sentences(struct notes *lines, const struct backfill *backfill, const char *lead,
                          const struct notes *(*notes_of)(const struct partition_windows *))
{
    struct notes sentences = { 0 };

    for (int i = 0; i < backfill->partitions.n; i++)
        notes_add_all(&sentences, "", notes_of(&backfill->partitions.v[i]));
    for (int s = 0; s < notes_lines(&sentences)->n; s++) {
        const char *sentence = notes_lines(&sentences)->v[s];
        struct strbuf names = { 0 };

        for (int i = 0; i < backfill->partitions.n; i++) {
            if (strtab_find(&notes_of(&backfill->partitions.v[i])->lines, sentence) < 0)
                continue;
            strbuf_separate(&names, ",");
            strbuf_puts(&names, backfill->partitions.v[i].name);
        }
        notes_add(lines, "%s %.200s. %s", lead, names.data, sentence);
        strbuf_release(&names);
    }
    notes_release(&sentences);
}

static void write_remarks(FILE *stream, const struct backfill *backfill)
{
    struct notes lines = { 0 };

    add_sentences(&lines, backfill, "A job may not start in", doubts_of);
    add_sentences(&lines, backfill, "There may be more in", unknowns_of);
    notes_add_all(&lines, "", &backfill->caveats);
    if (terminal_of(stream).is_tty)
        notes_add(&lines, "Your account and QOS may allow less; \"lml_slurm fit\" tells.");
    if (has_lines(&lines))
        putc('\n', stream);
    paragraph_write_notes(stream, "", &lines);
    notes_release(&lines);
}

void tree_write_backfill_text(FILE *stream, const struct snapshot *snap,
                              const struct backfill *backfill)
{
    struct columns columns = COLUMNS_OF(window_columns, conditions_of(snap, backfill));
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < backfill->partitions.n; i++) {
        struct window_row row = { snap, &backfill->partitions.v[i], &no_window };

        if (row.partition->windows.n == 0)
            columns_add_row(&columns, table, NULL, &row);
        for (int w = 0; w < row.partition->windows.n; w++) {
            row.window = &row.partition->windows.v[w];
            columns_add_row(&columns, table, NULL, &row);
        }
    }
    table_finish(table);
    write_remarks(stream, backfill);
}

static void put_partition(struct jsonout *out, const struct snapshot *snap,
                          const struct partition_windows *partition)
{
    struct columns columns = COLUMNS_OF(window_columns, 0);

    jsonout_open_object(out, NULL, json_pack("{s:o}", "partition", jsonout_text(partition->name)));
    jsonout_open_array(out, "windows");
    for (int i = 0; i < partition->windows.n; i++) {
        struct window_row row = { snap, partition, &partition->windows.v[i] };

        jsonout_put(out, NULL, columns_json(&columns, &row));
    }
    jsonout_close_array(out);
    jsonout_put(out, "may_not_start", jsonout_names(notes_lines(&partition->doubts)));
    jsonout_put(out, "may_have_more", jsonout_names(notes_lines(&partition->unknowns)));
    jsonout_close_object(out);
}

void tree_write_backfill_json(FILE *stream, const struct snapshot *snap,
                              const struct backfill *backfill)
{
    struct jsonout out = jsonout_begin(stream, JSONOUT_INDENTED);

    jsonout_open_array(&out, "partitions");
    for (int i = 0; i < backfill->partitions.n; i++)
        put_partition(&out, snap, &backfill->partitions.v[i]);
    jsonout_close_array(&out);
    jsonout_put(&out, "caveats", jsonout_names(notes_lines(&backfill->caveats)));
    jsonout_end(&out);
}
