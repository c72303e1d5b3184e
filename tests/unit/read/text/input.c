/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include <iconv.h>

#include "read/text/input.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Replace out by the lines of an input, each followed by "|", or by the error that ends them. */
static const char *lines_of(struct strbuf *out, const char *bytes, size_t len)
{
    struct error err;
    struct input *in = input_from_memory("file", bytes, len, &err);
    int rc = in ? 1 : -1;

    strbuf_truncate(out, 0);
    while (rc > 0) {
        char *line;

        rc = input_line(in, &line, &err);
        if (rc > 0)
            strbuf_printf(out, "%s|", line);
    }
    if (rc < 0) {
        strbuf_truncate(out, 0);
        strbuf_puts(out, err.text);
    }
    input_close(in);
    return strbuf_str(out);
}

static void encode(struct strbuf *out, const char *encoding, const struct strbuf *text)
{
    iconv_t encoder = iconv_open(encoding, "UTF-8");
    char *from = text->data;
    size_t left = text->len;
    size_t room = 4 * text->len;
    char *to;

    strbuf_truncate(out, 0);
    to = strbuf_reserve(out, room);
    ck_assert_uint_eq(iconv(encoder, &from, &left, &to, &room), 0);
    strbuf_truncate(out, (size_t)(to - out->data));
    iconv_close(encoder);
}

START_TEST(lines_come_without_what_saving_and_pasting_added)
{
    static const char *const cases[][2] = {
        { "", "" },
        { "a\n\nb", "a||b|" },
        { "a\r\nb\r\r\n", "a|b|" },
        { "a\rb\r", "a|b|" },
        { "a\rb\n", "a\rb|" },
        { BYTE_ORDER_MARK "a\n" BYTE_ORDER_MARK "b\n", "a|b|" },
        { "```text\na\n``` \n```a b\n", "|a||```a b|" },
        { "\033[01;31m\033[Kx\033[m\xc2\xa0y\xc2\xa9\033[2J", "x y\xc2\xa9\033[2J|" },
    };
    struct strbuf got = { 0 };

    for (int i = 0; i < ARRAY_LEN(cases); i++)
        EXPECT_TEXT(lines_of(&got, cases[i][0], strlen(cases[i][0])), cases[i][1]);
    EXPECT_TEXT(lines_of(&got, "one\nt\0o\n", 8), "file:2: a NUL byte; this is not text");
    strbuf_release(&got);
}
END_TEST

/* Mostly lines that can be taken in runs. */
static void add_random_line(struct strbuf *text)
{
    static const char *const odd[] = { "top", "", " a\r", " \033[1mb", " \xc2\xa0", "```", "\tc" };

    if (rng_below(30) == 0)
        strbuf_puts(text, odd[rng_below(ARRAY_LEN(odd))]);
    else
        strbuf_printf(text, " %0*d", (int)rng_below(150), 7);
    strbuf_putc(text, '\n');
}

START_TEST(indented_lines_are_those_that_would_come_one_by_one)
{
    struct strbuf text = { 0 }, wanted = { 0 }, got = { 0 };
    int line_count = 0, in_runs = 0;
    struct input *in;
    struct error err;
    char *line;

    for (; text.len < 3 << 20; line_count++)
        add_random_line(&text);
    in = input_from_memory("file", text.data, text.len, &err);
    while (input_line(in, &line, &err) > 0) {
        struct input_lines lines;

        strbuf_printf(&got, "%s|", line);
        lines = input_indented_lines(in);
        for (size_t i = 0; i < lines.len; i++)
            strbuf_putc(&got, lines.text[i] == '\n' ? '|' : lines.text[i]);
        in_runs += lines.count;
    }
    EXPECT_TEXT(got.data, lines_of(&wanted, text.data, text.len));
    ck_assert_int_eq(input_line_number(in), line_count);
    ck_assert_int_gt(in_runs, line_count / 2);
    input_close(in);
    strbuf_release(&text);
    strbuf_release(&wanted);
    strbuf_release(&got);
}
END_TEST

/* The text is longer than the head of an input, and in UTF-16 some of its reads end between the
 * two halves of a character. */
START_TEST(utf16_and_utf32_are_read_as_utf8)
{
    static const char *const cases[][2] = {
        { "UTF-16LE", BYTE_ORDER_MARK },
        { "UTF-16BE", BYTE_ORDER_MARK },
        { "UTF-32LE", BYTE_ORDER_MARK },
        { "UTF-32BE", BYTE_ORDER_MARK },
        { "UTF-16LE", "" },
        { "UTF-16BE", "" },
    };
    const char *line = "ab \xe2\x82\xac\xf0\x9f\x98\x80";
    struct strbuf text = { 0 }, wanted = { 0 }, file = { 0 }, got = { 0 };

    for (int i = 0; i < ARRAY_LEN(cases); i++) {
        strbuf_truncate(&text, 0);
        strbuf_truncate(&wanted, 0);
        strbuf_puts(&text, cases[i][1]);
        for (int n = 0; n < 100000; n++) {
            strbuf_printf(&text, "%s\n", line);
            strbuf_printf(&wanted, "%s|", line);
        }
        encode(&file, cases[i][0], &text);
        EXPECT_TEXT(lines_of(&got, file.data, file.len), wanted.data);
        EXPECT_TEXT(lines_of(&got, file.data, file.len - 1),
                    "file: damaged or truncated UTF-16 or UTF-32 text");
    }
    strbuf_release(&text);
    strbuf_release(&wanted);
    strbuf_release(&file);
    strbuf_release(&got);
}
END_TEST

START_TEST(half_a_character_within_utf16_is_refused)
{
    static const char file[] = "a\0b\0\x3d\xd8x\0y\0";
    struct strbuf got = { 0 };

    EXPECT_TEXT(lines_of(&got, file, sizeof file - 1),
                "file: damaged or truncated UTF-16 or UTF-32 text");
    strbuf_release(&got);
}
END_TEST

START_TEST(the_spool_holds_the_bytes_that_are_not_read_yet)
{
    static const char file[] = "first\nthe\0rest\r\n";
    struct error err;
    struct input *in = input_from_memory("file", file, sizeof file - 1, &err);
    char rest[sizeof file];
    char *line;
    FILE *spool;

    ck_assert_int_eq(input_line(in, &line, &err), 1);
    spool = input_spool(in, &err);
    ck_assert_uint_eq(fread(rest, 1, sizeof rest, spool), 10);
    ck_assert_mem_eq(rest, "the\0rest\r\n", 10);
    fclose(spool);
    input_close(in);
}
END_TEST

SUITE("input", lines_come_without_what_saving_and_pasting_added,
      indented_lines_are_those_that_would_come_one_by_one, utf16_and_utf32_are_read_as_utf8,
      half_a_character_within_utf16_is_refused, the_spool_holds_the_bytes_that_are_not_read_yet)
