/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Documents that are written piece by piece, against jansson's text of the whole. */
#include "support/suite.h"

#include "write/text/table/json.h"

static json_t *random_value(int depth);

static json_t *random_object(int depth)
{
    json_t *object = json_object();

    for (int i = rng_below(4); i > 0; i--)
        json_object_set_new(object, RNG_PICK("a", "b", "c", "d_e"), random_value(depth + 1));
    return object;
}

static json_t *random_value(int depth)
{
    json_t *array;

    if (depth > 4 || rng_chance(30))
        return jsonout_text(RNG_PICK(NULL, "", "two\nlines", "\"\\", "caf\xc3\xa9"));
    if (rng_chance(50))
        return random_object(depth);
    array = json_array();
    for (int i = rng_below(4); i > 0; i--)
        json_array_append_new(array, random_value(depth + 1));
    return array;
}

/* Chance decides which objects and arrays are written whole. */
static void write_in_pieces(struct jsonout *out, const char *key, json_t *value)
{
    const char *name;
    json_t *inner;

    if (json_is_array(value) && rng_chance(70)) {
        jsonout_open_array(out, key);
        for (size_t i = 0; i < json_array_size(value); i++)
            write_in_pieces(out, NULL, json_array_get(value, i));
        jsonout_close_array(out);
    } else if (json_is_object(value) && rng_chance(50)) {
        jsonout_open_object(out, key, json_object());
        json_object_foreach (value, name, inner)
            write_in_pieces(out, name, inner);
        jsonout_close_object(out);
    } else if (json_is_object(value) && rng_chance(50)) {
        jsonout_open_object(out, key, json_incref(value));
        jsonout_close_object(out);
    } else {
        jsonout_put(out, key, json_incref(value));
    }
}

/* The caller frees the result. */
static char *text_in_pieces(json_t *document, enum jsonout_layout layout)
{
    char *text;
    size_t len;
    FILE *stream = xcheck(open_memstream(&text, &len));
    struct jsonout out = jsonout_begin(stream, layout);
    const char *name;
    json_t *value;

    json_object_foreach (document, name, value)
        write_in_pieces(&out, name, value);
    jsonout_end(&out);
    fclose(stream);
    return text;
}

START_TEST(an_indented_document_has_the_bytes_that_jansson_writes)
{
    while (rng_next_seed(500)) {
        json_t *document = random_object(0);
        char *whole = json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII);
        char *wanted = xasprintf("%s\n", whole);
        char *got = text_in_pieces(document, JSONOUT_INDENTED);

        EXPECT_TEXT(got, wanted);
        free(got);
        free(wanted);
        free(whole);
        json_decref(document);
    }
}
END_TEST

START_TEST(a_document_in_lines_reads_back_the_same)
{
    while (rng_next_seed(500)) {
        json_t *document = random_object(0);
        char *text = text_in_pieces(document, JSONOUT_LINES);
        json_t *read_back = json_loads(text, 0, NULL);

        EXPECT(json_equal(read_back, document));
        json_decref(read_back);
        free(text);
        json_decref(document);
    }
}
END_TEST

SUITE("jsonout", an_indented_document_has_the_bytes_that_jansson_writes,
      a_document_in_lines_reads_back_the_same)
