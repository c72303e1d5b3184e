/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/anonymize.h"

#include <stdlib.h>
#include <string.h>

#include "model/fields.h"
#include "model/store.h"
#include "util/text.h"
#include "util/xalloc.h"

/* Slurm's commonest reasons for waiting identify nobody, and a bug report needs them. */
#define HARMLESS_REASONS                                                                           \
    "Priority Resources Dependency BeginTime JobHeldUser JobHeldAdmin JobArrayTaskLimit "          \
    "PartitionDown Reservation"

void aliases_release(struct aliases *aliases)
{
    strtab_release(&aliases->originals);
    strtab_release(&aliases->stems);
    free(aliases->numbers.v);
    free(aliases->counts.v);
}

static int next_number(struct aliases *aliases, const char *stem)
{
    int index = strtab_add(&aliases->stems, stem);

    if (index == aliases->counts.n)
        vec_push(&aliases->counts, 0);
    aliases->counts.v[index]++;
    return aliases->counts.v[index];
}

/* Append the alias of the first len bytes of text. */
static void append_alias(struct strbuf *out, struct aliases *aliases, const char *stem,
                         const char *text, size_t len)
{
    char *original = xasprintf("%s %.*s", stem, (int)len, text);
    int index = strtab_add(&aliases->originals, original);

    if (index == aliases->numbers.n)
        vec_push(&aliases->numbers, next_number(aliases, stem));
    strbuf_printf(out, "%s%d", stem, aliases->numbers.v[index]);
    free(original);
}

/* "-bob,matlab:2" keeps its sign, its separators and its count. */
static void append_aliases(struct strbuf *out, struct aliases *aliases, const char *stem,
                           const char *list)
{
    while (*list) {
        size_t len = strspn(list, "-,;|");

        strbuf_add(out, list, len);
        list += len;
        len = strcspn(list, ",;|:=");
        if (len > 0)
            append_alias(out, aliases, stem, list, len);
        list += len;
        len = strspn(list, ":=0123456789");
        strbuf_add(out, list, len);
        list += len;
    }
}

static bool is_harmless(enum kind kind, const struct field *field, const char *text)
{
    if (kind != KIND_JOB || field->offset != offsetof(struct job, reason))
        return false;
    return text_in_list(HARMLESS_REASONS, ' ', text);
}

static int version_of(enum kind kind, const struct field *field)
{
    return MAX(MAX(record_types[kind].since, field->since), 1);
}

static void replace_fields(struct store *store, struct aliases *aliases, enum kind kind,
                           int version)
{
    struct strbuf alias = { 0 };

    for (int i = 0; i < store_count(store, kind); i++) {
        void *record = record_table_at(&store->tables[kind], i);

        FOR_EACH_FIELD (field, kind) {
            const char *text = field->alias ? field_text(field, record) : NULL;

            if (!text || version_of(kind, field) != version || is_harmless(kind, field, text))
                continue;
            strbuf_truncate(&alias, 0);
            if (field->flags & FIELD_NAMES)
                append_aliases(&alias, aliases, field->alias, text);
            else
                append_alias(&alias, aliases, field->alias, text, strlen(text));
            field_set_text(field, record, pool_text(&store->pool, alias.data));
        }
    }
    strbuf_release(&alias);
}

/* The keys of each format version in turn, so that a new key never renumbers the old ones. */
void anonymize(struct store *store, struct aliases *aliases)
{
    for (int version = 1; version <= FORMAT_VERSION; version++) {
        /* Jobs come first, so that user1 owns the first job. */
        replace_fields(store, aliases, KIND_JOB, version);
        for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
            if (kind != KIND_JOB)
                replace_fields(store, aliases, kind, version);
        }
    }
    store_rekey(store, KIND_RESERVATION);
    store_rekey(store, KIND_LICENSE);
}
