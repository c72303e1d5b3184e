/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "support/suite.h"

#include <stdio.h>

#include "read/lml/info.h"
#include "util/hostlist.h"

static void set_field(struct draft *draft, struct draft_record *record, char *word)
{
    const struct field *field = field_find(record->kind, strsep(&word, "="));
    const char *value;
    struct error err;

    EXPECT(field && word);
    for (char *bar = word; (bar = strchr(bar, '|'));)
        *bar = ' ';
    value = strtab_intern(&draft->strings, word);
    if (field->type == FIELD_ALLOCATIONS)
        record->alloc[field->resource] = value;
    else
        EXPECT(lml_parse_value(field, &record->as, value, &draft->pool, &err) == 0);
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

static int add_record(struct builder *builder, const struct draft_record *original,
                      struct error *err)
{
    struct pool *pool = builder_pool(builder);
    struct draft_record record = *original;
    struct allocation_groups groups = { 0 };
    int rc = 0;

    FOR_EACH_FIELD (field, record.kind) { /* move resources out of the draft's pool */
        if (field->type == FIELD_AMOUNT || field->type == FIELD_GRES)
            *(const struct resources **)((char *)&record.as + field->offset) =
                resources_copy(pool, field_resources(field, &original->as));
        if (field->type == FIELD_ALLOCATIONS && record.alloc[field->resource] && rc == 0)
            rc = lml_parse_allocations(field, record.alloc[field->resource], &groups, pool, err);
    }
    if (record.kind != KIND_JOB)
        rc = builder_add(builder, record.kind, &record.as, err);
    else if (rc == 0)
        rc = builder_add_job(builder, &record.as.job, &groups, err);
    free(groups.v);
    return rc;
}

struct snapshot *draft_build(const struct draft *draft, struct error *err)
{
    struct builder *builder = builder_create();
    struct snapshot *snap = NULL;
    struct error unexpected;
    int rc = 0;

    for (int i = 0; i < draft->records.n && rc == 0; i++)
        rc = add_record(builder, &draft->records.v[i], err ? err : &unexpected);
    if (rc == 0)
        snap = builder_finish(builder, draft->aliases, err ? err : &unexpected);
    builder_destroy(builder);
    if (!snap && !err)
        ck_abort_msg("seed %d: %s", rng_current_seed(), unexpected.text);
    return snap;
}

void draft_release(struct draft *draft)
{
    free(draft->records.v);
    strtab_release(&draft->strings);
    pool_release(&draft->pool);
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
