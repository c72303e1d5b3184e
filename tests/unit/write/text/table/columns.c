/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include "write/text/table/columns.h"

enum {
    WITH_GPUS = 1 << 0,
    VERBOSE = 1 << 1
};

struct row {
    const char *name;
    int counts[RESOURCE_KIND_COUNT];
};

static struct cell name_cell(const void *data)
{
    const struct row *row = data;

    return cell_text(row->name);
}

static struct cell count_cell(const void *data, enum resource_kind kind)
{
    const struct row *row = data;

    return cell_number(row->counts[kind]);
}

static const struct column list[] = {
    { "CPUS", "has.cpus", COLUMN_NUMBER, .amount = { count_cell, RESOURCE_CPU } },
    { .key = "name", .value = name_cell, .when = VERBOSE },
    { "GPUS", "has.gpus", COLUMN_NUMBER, .amount = { count_cell, RESOURCE_GPU },
      .text_when = WITH_GPUS },
    { "NAME", NULL, COLUMN_TEXT, .value = name_cell, .if_empty = "(none)" },
};

static const struct row rows[] = {
    { "a", { [RESOURCE_CPU] = 8, [RESOURCE_GPU] = 2 } },
    { "", { [RESOURCE_CPU] = 16 } },
    { NULL, { [RESOURCE_CPU] = 4 } },
};

static void expect_table(unsigned conditions, const char *wanted)
{
    struct columns columns = COLUMNS_OF(list, conditions);
    char *got;
    size_t len;
    FILE *stream = open_memstream(&got, &len);
    struct table *table = columns_create_table(&columns, stream);

    for (int i = 0; i < ARRAY_LEN(rows); i++)
        columns_add_row(&columns, table, NULL, &rows[i]);
    table_finish(table);
    fclose(stream);
    EXPECT_TEXT(got, wanted);
    free(got);
}

static void expect_json(unsigned conditions, const struct row *row, const char *wanted)
{
    struct columns columns = COLUMNS_OF(list, conditions);
    json_t *object = columns_json(&columns, row);
    char *got = json_dumps(object, JSON_COMPACT);

    EXPECT_TEXT(got, wanted);
    free(got);
    json_decref(object);
}

START_TEST(the_text_has_the_headings_whose_conditions_hold)
{
    expect_table(VERBOSE, "CPUS NAME\n"
                          "   8 a\n"
                          "  16 (none)\n"
                          "   4 -\n");
    expect_table(WITH_GPUS, "CPUS GPUS NAME\n"
                            "   8    2 a\n"
                            "  16    0 (none)\n"
                            "   4    0 -\n");
}
END_TEST

START_TEST(the_json_nests_keys_where_they_first_occur)
{
    expect_json(0, &rows[0], "{\"has\":{\"cpus\":8,\"gpus\":2}}");
    expect_json(VERBOSE, &rows[1], "{\"has\":{\"cpus\":16,\"gpus\":0},\"name\":\"\"}");
    expect_json(VERBOSE, &rows[2], "{\"has\":{\"cpus\":4,\"gpus\":0},\"name\":null}");
}
END_TEST

SUITE("columns", the_text_has_the_headings_whose_conditions_hold,
      the_json_nests_keys_where_they_first_occur)
