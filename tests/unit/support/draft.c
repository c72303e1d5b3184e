/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include <stdio.h>

#include "util/hostlist.h"

static void set_field(struct draft *draft, struct draft_record *record, char *word)
{
    const struct field *field = field_find(record->kind, strsep(&word, "="));
    struct error err;

    EXPECT(field && word);
    for (char *bar = word; (bar = strchr(bar, '|'));)
        *bar = ' ';
    EXPECT(field_parse(field, &record->as, strtab_intern(&draft->strings, word), &err) == 0);
}

static void add_line(struct draft *draft, char *line)
{
    const char *noun = strtok_r(line, " ", &line), *names = strtok_r(NULL, " ", &line);
    struct draft_record record = { .kind = 0 };
    struct hostlist_walk walk;

    if (!noun)
        return;
    while (record.kind < KIND_COUNT && !text_equal(record_types[record.kind].noun, noun))
        record.kind++;
    EXPECT(record.kind < KIND_COUNT);
    record_init(record.kind, &record.as);
    for (char *word; (word = strtok_r(NULL, " ", &line));)
        set_field(draft, &record, word);
    hostlist_begin(&walk, names);
    for (const char *name; (name = hostlist_next(&walk));) {
        field_set_text(record_types[record.kind].fields, &record.as, draft_text(draft, "%s", name));
        vec_push(&draft->records, record);
    }
}

PRINTF_LIKE(2, 0) static const char *keep(struct draft *draft, const char *format, va_list args)
{
    const char *kept;
    char *text;

    EXPECT(vasprintf(&text, format, args) >= 0);
    kept = strtab_intern(&draft->strings, text);
    free(text);
    return kept;
}

const char *draft_text(struct draft *draft, const char *format, ...)
{
    const char *text;
    va_list args;

    va_start(args, format);
    text = keep(draft, format, args);
    va_end(args);
    return text;
}

static void add_lines(struct draft *draft, const char *lines)
{
    char *copy = xstrdup(lines);

    for (char *rest = copy; rest;)
        add_line(draft, strsep(&rest, ";"));
    free(copy);
}

union record *draft_add(struct draft *draft, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    add_lines(draft, keep(draft, format, args));
    va_end(args);
    return &draft->records.v[draft->records.n - 1].as;
}

void draft_shuffle(struct draft *draft)
{
    for (int i = draft->records.n - 1; i > 0; i--) {
        int other = rng_below(i + 1);
        struct draft_record record = draft->records.v[other];

        draft->records.v[other] = draft->records.v[i];
        draft->records.v[i] = record;
    }
}

struct snapshot *draft_build(const struct draft *draft, struct error *err)
{
    struct snapshot *snap = snapshot_create();
    struct error unexpected;
    int rc = 0;

    for (int i = 0; i < draft->records.n && rc == 0; i++)
        rc = snapshot_add(snap, draft->records.v[i].kind, &draft->records.v[i].as,
                          err ? err : &unexpected);
    if (rc == 0 && snapshot_finish(snap, err ? err : &unexpected) == 0)
        return snap;
    snapshot_destroy(snap);
    ck_assert_msg(err, "seed %d: %s", rng_current_seed(), unexpected.text);
    return NULL;
}

void draft_release(struct draft *draft)
{
    free(draft->records.v);
    strtab_release(&draft->strings);
}

struct snapshot *draft_snapshot(const char *format, ...)
{
    struct draft draft = { 0 };
    struct snapshot *snap;
    va_list args;

    va_start(args, format);
    add_lines(&draft, keep(&draft, format, args));
    va_end(args);
    snap = draft_build(&draft, NULL);
    draft_release(&draft);
    return snap;
}
