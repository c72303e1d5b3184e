/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/build/builder_private.h"

#include <stdlib.h>

#include "util/xalloc.h"

struct builder *builder_create(void)
{
    struct builder *builder = xcalloc(1, sizeof *builder);

    builder->store = store_create();
    return builder;
}

void builder_destroy(struct builder *builder)
{
    if (!builder)
        return;
    store_destroy(builder->store);
    strtab_release(&builder->gpu_types);
    free(builder->groups.v);
    free(builder->job_groups.v);
    free(builder);
}

struct pool *builder_pool(struct builder *builder)
{
    return &builder->store->pool;
}

struct notes *builder_warnings(struct builder *builder)
{
    return &builder->store->warnings;
}

int builder_count(const struct builder *builder, enum kind kind)
{
    return store_count(builder->store, kind);
}

const void *builder_record(const struct builder *builder, enum kind kind, int index)
{
    return record_table_at(&builder->store->tables[kind], index);
}

int64_t builder_mentions(const struct builder *builder)
{
    return builder->mentions;
}

struct cluster *builder_cluster(struct builder *builder)
{
    return &builder->store->cluster;
}

void builder_set_audience(struct builder *builder, struct audience audience)
{
    builder->audience = audience;
}
