/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include <jansson.h>

#define MARK "\xef\xbf\xbd"

static const char *clean(struct strbuf *out, const char *text)
{
    strbuf_truncate(out, 0);
    text_clean(out, text);
    return strbuf_str(out);
}

/* jansson has its own idea of UTF-8. */
static bool is_utf8(const char *text)
{
    json_t *string = json_string(text);

    json_decref(string);
    return string != NULL;
}

START_TEST(cleaning_replaces_only_what_is_unsafe)
{
    static const char *const cases[][2] = {
        { " <a> & \xc3\xa9\xf0\x9f\x98\x80", " <a> & \xc3\xa9\xf0\x9f\x98\x80" },
        { "a\tb\r\nc \n", "a b  c" },
        { "\033[0m\x7f", MARK "[0m" MARK },
        { "\xc2\x9b", MARK },                        /* CSI */
        { "\xe2\x80\xa8", MARK },                    /* line separator */
        { "\xc0\xaf", MARK MARK },                   /* overlong */
        { "\xed\xa0\x80", MARK MARK MARK },          /* surrogate */
        { "\xf4\x90\x80\x80", MARK MARK MARK MARK }, /* past U+10FFFF */
        { "caf\xe9", "caf" MARK },
    };
    struct strbuf out = { 0 };

    for (int i = 0; i < ARRAY_LEN(cases); i++)
        EXPECT_TEXT(clean(&out, cases[i][0]), cases[i][1]);
    strbuf_release(&out);
}
END_TEST

START_TEST(clean_text_is_utf8_without_controls_and_stays_so)
{
    struct strbuf raw = { 0 }, once = { 0 }, twice = { 0 };

    while (rng_next_seed(20000)) {
        rng_odd_bytes(&raw);
        EXPECT(is_utf8(clean(&once, raw.data)));
        for (size_t i = 0; i < once.len; i++)
            EXPECT((unsigned char)once.data[i] >= ' ' && once.data[i] != 0x7f);
        EXPECT_TEXT(clean(&twice, strbuf_str(&once)), strbuf_str(&once));
        EXPECT(!text_is_plain(raw.data) || text_equal(raw.data, strbuf_str(&once)));
    }
    strbuf_release(&raw);
    strbuf_release(&once);
    strbuf_release(&twice);
}
END_TEST

START_TEST(an_error_is_one_line_of_utf8_at_any_length)
{
    struct strbuf text = { 0 };
    struct error err;

    for (int i = 0; i < 600; i++) {
        strbuf_puts(&text, i % 7 ? "\xe2\x82\xac" : "\n\xff");
        error_format(&err, "%s", text.data);
        error_prepend(&err, "file:%d", i);
        EXPECT(is_utf8(err.text) && !strchr(err.text, '\n') && text_after(err.text, "file:"));
    }
    strbuf_release(&text);
}
END_TEST

START_TEST(hundredths_have_at_most_two_decimals)
{
    ck_assert_int_eq(text_hundredths("12"), 1200);
    ck_assert_int_eq(text_hundredths("0.5"), 50);
    ck_assert_int_eq(text_hundredths("1.05"), 105);
    ck_assert_int_eq(text_hundredths("1.055"), -1);
    ck_assert_int_eq(text_hundredths("1."), -1);
    ck_assert_int_eq(text_hundredths("1,5"), -1);
    ck_assert_int_eq(text_hundredths(NULL), -1);
}
END_TEST

SUITE("text", cleaning_replaces_only_what_is_unsafe,
      clean_text_is_utf8_without_controls_and_stays_so, an_error_is_one_line_of_utf8_at_any_length,
      hundredths_have_at_most_two_decimals)
