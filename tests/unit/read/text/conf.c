/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "read/text/conf.h"

/* Append the entry and a "|" to the strbuf at arg. An entry "bad" is refused. */
static int collect_entry(void *arg, struct input *in, char *line, int depth, struct error *err)
{
    struct strbuf entry = { 0 };
    int rc = conf_join(&entry, in, line, err);
    const char *included = conf_included_name(entry.data);

    if (rc == 0 && included) {
        rc = conf_include(in, included, depth, collect_entry, arg, err);
    } else if (text_equal(entry.data, "bad")) {
        error_format(err, "refused");
        rc = input_fail(in, err);
    } else {
        strbuf_printf(arg, "%s|", entry.data);
    }
    strbuf_release(&entry);
    return rc;
}

static void write_gzipped(const char *path, const char *text, int times)
{
    gzFile file = gzopen(path, "w");

    for (int i = 0; i < times; i++)
        gzputs(file, text);
    ck_assert_int_eq(gzclose(file), Z_OK);
}

static void cut_last_byte(const char *path)
{
    struct stat st;

    ck_assert_int_eq(stat(path, &st), 0);
    ck_assert_int_eq(truncate(path, st.st_size - 1), 0);
}

/* Enter a new directory, whose "top" holds text. dir is a template for mkdtemp(). */
static void enter_directory(char *dir, const char *text)
{
    ck_assert_ptr_nonnull(mkdtemp(dir));
    ck_assert_int_eq(chdir(dir), 0);
    write_gzipped("top", text, 1);
}

static void remove_directory(const char *dir)
{
    unlink("top");
    unlink("part");
    ck_assert_int_eq(rmdir(dir), 0);
}

static void expect_refusal(const char *message)
{
    struct strbuf entries = { 0 };
    struct error err;

    ck_assert_int_eq(conf_each("top", 0, collect_entry, &entries, &err), -1);
    EXPECT_TEXT(err.text, message);
    strbuf_release(&entries);
}

START_TEST(entries_come_joined_and_without_comments)
{
    char dir[] = P_tmpdir "/lml_slurm.XXXXXX";
    struct strbuf entries = { 0 };
    struct error err;

    enter_directory(dir, " # title\n\na=1 \\ # why\n\nb=\\#2\ninclude \"part\" # quoted\nd=4\\");
    write_gzipped("part", "c=3\n", 1);
    ck_assert_int_eq(conf_each("top", 0, collect_entry, &entries, &err), 0);
    EXPECT_TEXT(entries.data, "a=1 b=#2|c=3|d=4|");
    strbuf_release(&entries);
    remove_directory(dir);
}
END_TEST

START_TEST(a_fault_names_its_own_line_or_else_that_of_the_include)
{
    char dir[] = P_tmpdir "/lml_slurm.XXXXXX";

    enter_directory(dir, "a=1\nInclude part\n");
    expect_refusal("top:2: part: No such file or directory");

    write_gzipped("part", "b=2\nc=3\nbad\n", 1);
    expect_refusal("part:3: refused");

    write_gzipped("part", "Include missing\n", 1);
    expect_refusal("part:1: missing: No such file or directory");

    /* So long that the damage shows only after many lines have been read. */
    write_gzipped("part", "# a comment\n", 200000);
    cut_last_byte("part");
    expect_refusal("top:2: part: damaged or truncated gzip data");
    remove_directory(dir);
}
END_TEST

SUITE("conf", entries_come_joined_and_without_comments,
      a_fault_names_its_own_line_or_else_that_of_the_include)
