/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A builder's cables, and its switches as a whole. */
#include "model/build/builder_private.h"

#include "model/build/link_cables.h"

void builder_add_cable(struct builder *builder, const struct cable *cable)
{
    link_cables_add(builder->store, cable);
}

void builder_drop_switches(struct builder *builder)
{
    builder->store->cables.n = 0;
    record_table_clear(&builder->store->tables[KIND_SWITCH]);
    record_table_clear(&builder->store->tables[KIND_PHYSICAL_SWITCH]);
    builder->switch_totals = (struct switch_totals){ 0 };
    builder_cluster(builder)->fabric_gaps = NULL;
    builder_cluster(builder)->topology = NULL;
    builder_cluster(builder)->block_sizes = NULL;
}

static int take_records(struct builder *builder, const struct builder *from, enum kind kind,
                        struct error *err)
{
    for (int i = 0; i < builder_count(from, kind); i++) {
        if (builder_add(builder, kind, builder_record(from, kind, i), err) < 0)
            return -1;
    }
    return 0;
}

int builder_take_switches(struct builder *builder, const struct builder *from, struct error *err)
{
    const struct cluster *theirs = &from->store->cluster;
    struct cluster *ours = builder_cluster(builder);

    if (take_records(builder, from, KIND_SWITCH, err) < 0)
        return -1;
    if (take_records(builder, from, KIND_PHYSICAL_SWITCH, err) < 0)
        return -1;
    for (int i = 0; i < from->store->cables.n; i++)
        builder_add_cable(builder, &from->store->cables.v[i]);
    notes_add_all(builder_warnings(builder), "", &from->store->warnings);
    ours->fabric_gaps = pool_text(builder_pool(builder), theirs->fabric_gaps);
    ours->topology = pool_text(builder_pool(builder), theirs->topology);
    ours->block_sizes = pool_text(builder_pool(builder), theirs->block_sizes);
    return 0;
}
