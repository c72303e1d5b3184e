/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/anonymize.h"

#include <stdlib.h>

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

static const char *alias_of(struct pool *pool, struct aliases *aliases, const char *stem,
                            const char *text)
{
    char *original = xasprintf("%s %s", stem, text);
    int index = strtab_add(&aliases->originals, original);
    char *alias;
    const char *pooled;

    if (index == aliases->numbers.n)
        vec_push(&aliases->numbers, next_number(aliases, stem));
    alias = xasprintf("%s%d", stem, aliases->numbers.v[index]);
    pooled = pool_text(pool, alias);
    free(alias);
    free(original);
    return pooled;
}

static bool is_harmless(enum kind kind, const struct field *field, const char *text)
{
    if (kind != KIND_JOB || field->offset != offsetof(struct job, reason))
        return false;
    return text_in_list(HARMLESS_REASONS, ' ', text);
}

static void replace_fields(struct store *store, struct aliases *aliases, enum kind kind)
{
    for (int i = 0; i < store_count(store, kind); i++) {
        void *record = record_table_at(&store->tables[kind], i);

        FOR_EACH_FIELD (field, kind) {
            const char *text = field->alias ? field_text(field, record) : NULL;

            if (text && !is_harmless(kind, field, text))
                field_set_text(field, record, alias_of(&store->pool, aliases, field->alias, text));
        }
    }
}

void anonymize(struct store *store, struct aliases *aliases)
{
    replace_fields(store, aliases, KIND_JOB); /* first, so that user1 owns the first job */
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (kind != KIND_JOB)
            replace_fields(store, aliases, kind);
    }
}
