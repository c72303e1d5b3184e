/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A record that makes no sense costs only the answers that need such records. */
#include "model/build/builder_private.h"

#include <string.h>

#include "util/bounds.h"
#include "util/text.h"

int builder_put_blank(struct builder *builder, enum kind kind, const char *key, struct error *err)
{
    struct record_table *table = &builder->store->tables[kind];
    int index = record_table_find(table, key);
    union record blank;

    record_init(kind, &blank);
    field_set_text(record_types[kind].fields, &blank, key);
    if (index < 0)
        return builder_insert(builder, kind, &blank, &index, err);
    memcpy(record_table_at(table, index), &blank, table->record_size);
    return 0;
}

void builder_do_without(struct builder *builder, unsigned kinds)
{
    builder->unneeded = kinds;
    builder->given_up &= kinds;
}

static int give_up_kind(struct builder *builder, enum kind kind, const struct error *err)
{
    if (!(builder->given_up & KIND_BIT(kind)))
        builder_warn(builder,
                     "the %s are left out, as they are not needed and not all can be read: %s",
                     record_types[kind].plural, err->text);
    builder->given_up |= KIND_BIT(kind);
    return 0;
}

int builder_add_unreadable(struct builder *builder, enum kind kind, const char *key,
                           struct error *err)
{
    struct pool *pool = builder_pool(builder);
    const char **fault = &builder->store->faults[kind];

    if (builder->unneeded & KIND_BIT(kind))
        return give_up_kind(builder, kind, err);
    if (!record_types[kind].is_dispensable || builder->mentions > MAX_MENTIONS)
        return -1;
    if (!*fault)
        *fault = pool_text(pool, err->text);
    return builder_put_blank(builder, kind, text_or(pool_text(pool, key), "?"), err);
}
