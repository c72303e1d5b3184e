/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "read/fabric/fabric_topology.h"

#include "read/fabric/cable_records.h"
#include "read/fabric/fabric_hosts.h"
#include "read/fabric/fabric_shape.h"
#include "read/fabric/name_map.h"
#include "read/fabric/namesakes.h"
#include "read/fabric/switch_names.h"
#include "read/fabric/switch_records.h"
#include "read/fabric/switch_tree.h"
#include "read/fabric/tree_leaves.h"
#include "read/fabric/tree_parents.h"

static int refuse_without_hosts(const struct fabric *fabric, const struct fabric_options *options,
                                struct error *err)
{
    if (fabric->scan_error)
        return error_set(err, "no nodes: the fabric is incomplete: %.200s", fabric->scan_error);
    if (fabric->cables.n == 0)
        return error_set(err, "no nodes: the fabric has no cables: the adapter's link is down, "
                              "or the dump is truncated");
    return error_set(err, "no nodes: no switch of the fabric has an adapter with a host name%s",
                     options->adapters.n > 0 ? " that --adapter matches"
                                             : "; --node-name-map can give them names");
}

int fabric_topology_add(struct builder *builder, struct fabric *fabric,
                        const struct fabric_options *options, struct error *err)
{
    struct fabric_hosts hosts = { 0 };
    struct switch_names names = { 0 };
    struct fabric_shape shape = { 0 };
    struct switch_tree tree = { 0 };
    struct error gaps;
    int rc;

    if (name_map_apply_file(fabric, options->name_map, err) < 0)
        return -1;
    if (fabric_is_incomplete(fabric, &gaps))
        builder_cluster(builder)->fabric_gaps = pool_text(builder_pool(builder), gaps.text);

    fabric_hosts_match(&hosts, fabric, &options->adapters, options->hosts, builder);
    namesakes_warn(fabric, &hosts, builder_warnings(builder));
    fabric_shape_find(&shape, fabric, &hosts, &names);
    tree_leaves_add(&tree, &shape, &names, builder_warnings(builder));
    tree_parents_add(&tree, &shape, &names);
    cable_records_add(builder, fabric, &shape.switches, &hosts);

    if (tree.n == 0)
        builder_warn(builder, NO_HOST_MATCHES);
    if (tree.n == 0 && builder_count(builder, KIND_NODE) == 0)
        rc = refuse_without_hosts(fabric, options, err);
    else
        rc = switch_records_add(builder, &tree, &shape.switches, &hosts, err);

    switch_tree_release(&tree);
    fabric_shape_release(&shape);
    switch_names_release(&names);
    fabric_hosts_release(&hosts);
    return rc;
}
