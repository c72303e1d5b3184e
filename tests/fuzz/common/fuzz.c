/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

#include "analyse/diff/comparison.h"
#include "analyse/links/links.h"
#include "read/load.h"
#include "util/text.h"
#include "util/xalloc.h"

void fuzz_require(bool holds, const char *claim, const char *detail)
{
    if (holds)
        return;
    fprintf(stderr, "It does not hold that %s: %.400s\n", claim, detail);
    abort();
}

void fuzz_check_error(const struct error *err)
{
    struct strbuf clean = { 0 };

    text_clean(&clean, err->text);
    fuzz_require(*err->text && text_equal(strbuf_str(&clean), err->text),
                 "a refusal is one clean line", err->text);
    strbuf_release(&clean);
}

bool fuzz_may_include(const uint8_t *data, size_t size)
{
    struct strbuf narrow = { 0 };
    bool found;

    for (size_t i = 0; i < size; i++) {
        if (data[i])
            strbuf_putc(&narrow, (char)data[i]);
    }
    found = strcasestr(strbuf_str(&narrow), "include") != NULL;
    strbuf_release(&narrow);
    return found;
}

struct snapshot *fuzz_load(const void *data, size_t size, struct error *err)
{
    struct source source = { .opened = input_from_memory("fuzz", data, size, err),
                             .fabric.name_map = "/dev/null" };
    struct snapshot *snap = source.opened ? load_snapshot(&source, err) : NULL;

    input_close(source.opened);
    if (!snap)
        fuzz_check_error(err);
    return snap;
}

char *fuzz_write(const struct snapshot *snap, enum lml_purpose purpose, const struct view *view)
{
    struct display *display = display_create_shown(snap, NULL);
    char *text = NULL;
    size_t len;
    FILE *stream = xcheck(open_memstream(&text, &len));

    lml_write(stream, snap, display, purpose, view);
    fclose(stream);
    display_destroy(display);
    return text;
}

static void require_same(const char *first, const char *second)
{
    size_t at = 0;

    if (strcmp(first, second) == 0)
        return;
    while (first[at] == second[at])
        at++;
    while (at > 0 && first[at - 1] != '\n')
        at--;
    fprintf(stderr, "Written first: %.400s\n", first + at);
    fuzz_require(false, "a snapshot is written again the same", second + at);
}

/* Only the sanitizers judge this. */
static void analyse_cables(const struct snapshot *snap, const struct snapshot *again)
{
    struct link_problems problems = { 0 };
    struct changes changes = { 0 };

    link_check(&problems, snap);
    diff_cables(&changes, snap, again, &(struct names){ 0 }, &(struct diff_filter){ 0 });
    link_problems_release(&problems);
    changes_release(&changes);
}

void fuzz_round_trip(const struct snapshot *snap)
{
    char *first = fuzz_write(snap, LML_SNAPSHOT, NULL), *second;
    struct error err = { "" };
    struct snapshot *again = fuzz_load(first, strlen(first), &err);

    fuzz_require(again, "we read what we write", err.text);
    second = fuzz_write(again, LML_SNAPSHOT, NULL);
    require_same(first, second);
    analyse_cables(snap, again);
    snapshot_destroy(again);
    free(first);
    free(second);
}

void fuzz_reader(int (*reader)(struct builder *builder, struct input *in, struct error *err),
                 const uint8_t *data, size_t size)
{
    struct error err = { "" };
    struct input *in = input_from_memory("fuzz", data, size, &err);
    struct builder *builder = builder_create();
    struct snapshot *snap = NULL;
    int rc;

    builder_want_limits(builder);
    rc = in ? reader(builder, in, &err) : -1;
    if (rc == 0 && builder_mentions(builder) <= MAX_FUZZED_HOSTS) {
        snap = builder_finish(builder, NULL, &err);
        rc = snap ? 0 : -1;
    }
    if (rc < 0)
        fuzz_check_error(&err);
    if (snap && snap->nodes.n > 0)
        fuzz_round_trip(snap);
    snapshot_destroy(snap);
    builder_destroy(builder);
    input_close(in);
}
