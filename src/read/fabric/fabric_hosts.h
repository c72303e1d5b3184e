/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which host each adapter of a fabric belongs to. "Hosts" in doc/topology.md gives the rule. */
#ifndef LML_READ_FABRIC_FABRIC_HOSTS_H
#define LML_READ_FABRIC_FABRIC_HOSTS_H

#include "model/builder.h"
#include "read/fabric/fabric.h"

struct fabric_hosts {
    struct strtab names; /* a host is known by its number in here */
    int *host_of_device; /* -1 for a switch, and for an adapter that does not count */
};

/* Fill the zeroed hosts.
 *
 * If builder has nodes, only those count. If it has none, every host counts, and spelt_as, a host
 * list or NULL, says which names keep their domains. If there are adapter_patterns, only adapters
 * that match one count. What is skipped goes into the warnings of builder. */
void fabric_hosts_match(struct fabric_hosts *hosts, const struct fabric *fabric,
                        const struct names *adapter_patterns, const char *spelt_as,
                        struct builder *builder);

void fabric_hosts_release(struct fabric_hosts *hosts);

static inline int fabric_hosts_count(const struct fabric_hosts *hosts)
{
    return hosts->names.strings.n;
}

static inline const char *fabric_hosts_name(const struct fabric_hosts *hosts, int host)
{
    return hosts->names.strings.v[host];
}

#endif
