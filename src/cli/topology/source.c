/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The switches that "topology" writes, or compares a file with. */
#include "cli/topology/topology.h"

#include <stdlib.h>

#include "util/hostlist.h"

static void format_all_nodes(const struct snapshot *snap, struct strbuf *list)
{
    struct ints nodes = { 0 };

    for (int node = 0; node < snap->nodes.n; node++)
        vec_push(&nodes, node);
    snapshot_format(snap, KIND_NODE, &nodes, list);
    free(nodes.v);
}

/* Without --allow-partial, an incomplete scan or dump is refused. A stored snapshot of an
 * incomplete fabric may still be looked at, but must not replace a file. */
static int check_gaps(const struct run *run, const struct topology_options *options,
                      struct error *err)
{
    const struct cluster *cluster = &run->snap->cluster;
    bool replaces_file = options->update || run->shared->output;

    if (!cluster->fabric_gaps || options->allow_partial)
        return 0;
    if (!cluster->fabric_is_fresh && !replaces_file)
        return 0;
    return error_set(err,
                     "the source lacks part of the fabric (%s); --allow-partial takes the rest",
                     cluster->fabric_gaps);
}

int topology_source_load(struct run *run, const struct topology_options *options,
                         const struct snapshot *file, struct error *err)
{
    const char *hosts = run->shared->filter.hosts;
    int host_count = hostlist_count(hosts, err);
    struct source source = run->source;
    struct strbuf listed_hosts = { 0 };
    int rc;

    if (host_count < 0)
        return -1;
    if (file)
        format_all_nodes(file, &listed_hosts);
    source.switches_suffice = true;
    /* An update asks the controller which hosts are nodes, unless -w names the nodes. */
    source.tries_controller = options->update && host_count == 0;
    source.fabric.hosts = host_count > 0 ? hosts : listed_hosts.data;
    rc = run_load_from(run, &source, err);
    strbuf_release(&listed_hosts);
    if (rc < 0)
        return -1;
    if (run->snap->network.switches.n == 0 && run->snap->fabric.switches.n > 0)
        return error_set(err, NO_HOST_MATCHES);
    if (run->snap->network.switches.n == 0)
        return error_set(err,
                         "the source has no switches; use --fabric, or -t FILE for a saved dump");
    return check_gaps(run, options, err);
}

int topology_source_select(const struct run *run, const struct snapshot *snap,
                           struct selection *selection, struct error *err)
{
    struct filter filter = { .hosts = run->shared->filter.hosts, .hosts_may_be_absent = true };

    if (hostlist_count(filter.hosts, err) == 0) /* an empty -w leaves nothing out */
        filter.hosts = NULL;
    return filter_apply(&filter, snap, selection, err);
}
