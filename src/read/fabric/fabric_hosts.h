/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which host each adapter of a fabric belongs to. "Hosts" in doc/fabric.md gives the rule. */
#ifndef LML_READ_FABRIC_FABRIC_HOSTS_H
#define LML_READ_FABRIC_FABRIC_HOSTS_H

#include "model/build/builder.h"
#include "read/fabric/fabric.h"

/* A device other than a switch. */
struct adapter {
    int host;              /* -1 unless the device counts as a host's adapter */
    const char *host_name; /* also of a host that is no node; NULL if the label names no host */
    const char *name;      /* the rest of the label, such as "mlx5_0"; never NULL */
    bool is_ignored;       /* a part of a switch, or not matched by --adapter */
};

struct fabric_hosts {
    struct strtab names;      /* a host is known by its number in here */
    struct adapter *adapters; /* numbered like the devices */

    /* For each host, its nodes: seldom more than one. The host has the name of its first node. */
    struct VEC_OF(struct names) nodes;

    struct strtab strings; /* private */
};

/* Fill the zeroed hosts, which borrow from fabric.
 *
 * If builder has nodes, only the hosts of those nodes count. Otherwise every host counts, and a
 * host keeps its domain only if known_hosts, a host list or NULL, names the host with the domain.
 * If there are adapter_patterns, only adapters that match a pattern count. Skipped devices and
 * hosts are reported in the warnings of builder. */
void fabric_hosts_match(struct fabric_hosts *hosts, const struct fabric *fabric,
                        const struct names *adapter_patterns, const char *known_hosts,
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
