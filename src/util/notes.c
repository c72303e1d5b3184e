/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "util/notes.h"

#include <stdlib.h>

#include "util/hostlist.h"
#include "util/natsort.h"
#include "util/text.h"

enum {
    MAX_LIST_BYTES = 120
};

void notes_release(struct notes *notes)
{
    strtab_release(&notes->lines);
}

void notes_add(struct notes *notes, const char *format, ...)
{
    struct error line;
    va_list args;

    va_start(args, format);
    error_vformat(&line, format, args);
    va_end(args);
    strtab_add(&notes->lines, line.text);
}

void notes_add_all(struct notes *notes, const char *prefix, const struct notes *from)
{
    const struct names *lines = notes_lines(from);

    for (int i = 0; i < lines->n; i++)
        notes_add(notes, "%s%s", prefix, lines->v[i]);
}

static const char *plural_ending(const char *noun, int count)
{
    if (count == 1)
        return "";
    return text_equal(noun, "switch") ? "es" : "s";
}

/* The caller frees the array. */
static struct names sorted_copy(const struct names *names)
{
    struct names sorted = { 0 };

    for (int i = 0; i < names->n; i++)
        vec_push(&sorted, names->v[i]);
    vec_sort(&sorted, natsort_compare_first);
    return sorted;
}

void notes_add_names(struct notes *notes, const struct names *names, const char *noun,
                     const char *what)
{
    struct names sorted = sorted_copy(names);
    struct strbuf list = { 0 };

    if (names->n == 0)
        return;
    hostlist_format(&list, &sorted);
    notes_add(notes, "%d %s%s %s: %.*s%s", names->n, noun, plural_ending(noun, names->n), what,
              MAX_LIST_BYTES, list.data, list.len > MAX_LIST_BYTES ? "..." : "");
    strbuf_release(&list);
    free(sorted.v);
}

void notes_add_whole_names(struct notes *notes, const struct names *names, const char *noun,
                           const char *what)
{
    struct names sorted = sorted_copy(names);
    struct strbuf list = { 0 };
    int listed = 0;

    if (names->n == 0)
        return;
    for (; listed < sorted.n && list.len < MAX_LIST_BYTES; listed++) {
        strbuf_separate(&list, ", ");
        strbuf_puts(&list, sorted.v[listed]);
    }
    notes_add(notes, "%d %s%s %s: %s%s", names->n, noun, plural_ending(noun, names->n), what,
              strbuf_str(&list), listed < sorted.n ? ", ..." : "");
    strbuf_release(&list);
    free(sorted.v);
}

const struct names *notes_lines(const struct notes *notes)
{
    return &notes->lines.strings;
}
