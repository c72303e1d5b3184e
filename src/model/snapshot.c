/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "model/snapshot.h"

#include <stdlib.h>

#include "model/store.h"
#include "util/natsort.h"
#include "util/text.h"
#include "util/xalloc.h"

#define VIEW(store, kind)                                                                          \
    {                                                                                              \
        (store)->tables[kind].records, (store)->tables[kind].n                                     \
    }

struct snapshot *snapshot_create(struct store *store)
{
    struct snapshot *snap = xcalloc(1, sizeof *snap);

    *snap = (struct snapshot){
        .cluster = store->cluster,
        .nodes = VIEW(store, KIND_NODE),
        .jobs = VIEW(store, KIND_JOB),
        .partitions = VIEW(store, KIND_PARTITION),
        .qos = VIEW(store, KIND_QOS),
        .reservations = VIEW(store, KIND_RESERVATION),
        .licenses = VIEW(store, KIND_LICENSE),
        .associations = VIEW(store, KIND_ASSOCIATION),
        .qos_limits = VIEW(store, KIND_QOS_LIMITS),
        .network = store_network(store, KIND_SWITCH),
        .fabric = store_network(store, KIND_PHYSICAL_SWITCH),
        .cables = { store->cables.v, store->cables.n },
        .stray_hosts = &store->stray_hosts.strings,
        .warnings = &store->warnings,
        .store = store,
    };
    return snap;
}

void snapshot_destroy(struct snapshot *snap)
{
    if (!snap)
        return;
    store_destroy(snap->store);
    free(snap);
}

const char *snapshot_title(const struct snapshot *snap)
{
    return text_or(snap->cluster.name, "cluster");
}

static bool has_format(const struct snapshot *snap, int version)
{
    return snap->cluster.state_format == NONE || snap->cluster.state_format >= version;
}

bool snapshot_knows_kind(const struct snapshot *snap, enum kind kind)
{
    return has_format(snap, record_types[kind].since);
}

bool snapshot_knows_field(const struct snapshot *snap, const struct field *field)
{
    return has_format(snap, field->since);
}

bool snapshot_lists(const struct snapshot *snap, enum kind kind)
{
    enum listing listing = record_types[kind].listing;

    return !listing || (snap->cluster.listings & listing);
}

bool snapshot_may_be_since(const struct snapshot *snap, const char *release)
{
    const char *version = snap->cluster.slurm_version;

    return !version || natsort_compare(version, release) >= 0;
}

bool snapshot_is_since(const struct snapshot *snap, const char *release)
{
    return snap->cluster.slurm_version && snapshot_may_be_since(snap, release);
}

bool snapshot_has_select_linear(const struct snapshot *snap)
{
    return text_equal(snap->cluster.select_type, "linear");
}

int snapshot_require(const struct snapshot *snap, enum kind kind, struct error *err)
{
    const char *fault = snap->store->faults[kind];

    if (fault)
        return error_set(err, "the answer depends on the %s, and not all can be read: %s",
                         record_types[kind].plural, fault);
    return 0;
}

bool snapshot_is_unreadable(const struct snapshot *snap, enum kind kind, const char *key)
{
    const void *record;

    if (!snap->store->faults[kind])
        return false;
    record = snapshot_lookup(snap, kind, key);
    return !record || record_is_blank(kind, record);
}

int snapshot_count(const struct snapshot *snap, enum kind kind)
{
    return kind == KIND_CLUSTER ? 1 : store_count(snap->store, kind);
}

const void *snapshot_record(const struct snapshot *snap, enum kind kind, int index)
{
    if (kind == KIND_CLUSTER)
        return &snap->cluster;
    return record_table_at(&snap->store->tables[kind], index);
}

int snapshot_find(const struct snapshot *snap, enum kind kind, const char *key)
{
    return record_table_find(&snap->store->tables[kind], key);
}

const void *snapshot_lookup(const struct snapshot *snap, enum kind kind, const char *key)
{
    int index = snapshot_find(snap, kind, key);

    return index < 0 ? NULL : snapshot_record(snap, kind, index);
}

bool snapshot_find_hosts(const struct snapshot *snap, const char *list, struct ints *nodes,
                         struct strtab *unknown)
{
    return record_table_find_list(&snap->store->tables[KIND_NODE], list, nodes, unknown);
}

void snapshot_format(const struct snapshot *snap, enum kind kind, const struct ints *indices,
                     struct strbuf *out)
{
    record_table_format_list(&snap->store->tables[kind], indices, out);
}

const struct network *snapshot_cabling(const struct snapshot *snap)
{
    return snap->fabric.switches.n ? &snap->fabric : &snap->network;
}

int64_t snapshot_run_time_s(const struct snapshot *snap, const struct job *job)
{
    return job_run_time_s(job, snap->cluster.time);
}

int snapshot_count_nodes_with_hidden_jobs(const struct snapshot *snap)
{
    int count = 0;

    for (int i = 0; i < snap->nodes.n; i++)
        count += node_has_hidden_jobs(&snap->nodes.v[i]);
    return count;
}

/* The partition's own record knows best. Without that record, each node names its partitions. */
void snapshot_partition_nodes(const struct snapshot *snap, const char *name, struct ints *nodes)
{
    const struct partition *partition = snapshot_lookup(snap, KIND_PARTITION, name);
    const char *nodelist = partition ? partition->nodelist : NULL;
    bool has_all = text_equal(nodelist, "ALL");

    nodes->n = 0;
    if (nodelist && !has_all) {
        snapshot_find_hosts(snap, nodelist, nodes, NULL);
        ints_sort_unique(nodes);
        return;
    }
    for (int i = 0; i < snap->nodes.n; i++) {
        if (has_all || text_in_list(snap->nodes.v[i].partitions, ',', name))
            vec_push(nodes, i);
    }
}

bool *snapshot_partition_members(const struct snapshot *snap, const char *name)
{
    bool *members = xcalloc((size_t)snap->nodes.n, sizeof *members);
    struct ints nodes = { 0 };

    snapshot_partition_nodes(snap, name, &nodes);
    for (int i = 0; i < nodes.n; i++)
        members[nodes.v[i]] = true;
    free(nodes.v);
    return members;
}
